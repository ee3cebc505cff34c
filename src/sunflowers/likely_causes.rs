//! The likely causes of a table that cannot be read.

use crate::error::LikelyCause;
use crate::input::{Cell, Line};
use crate::support::text::quoted;

pub(super) const OTHER_PUZZLE: LikelyCause = LikelyCause::new(
    "this looks like input for `gridpuzzles pohlepko`",
    "give it to that command",
);
pub(super) const SEVERAL_TABLES: LikelyCause = LikelyCause::new(
    "the file seems to hold several tables, and only one is read",
    "give each table a file of its own, with no count of tables",
);
pub(super) const COUNT_OF_TABLES: LikelyCause = LikelyCause::new(
    "the first number may be a count of tables",
    "delete the count",
);

pub(super) fn is_row_of_letters(line: Line) -> bool {
    line.is_all(u8::is_ascii_alphabetic)
        && (line.cells().count() == 1 || !line.cells().flatten().any(is_word))
}

pub(super) fn is_word(cell: Cell) -> bool {
    cell.text.len() > 1 && cell.text.iter().all(u8::is_ascii_alphabetic)
}

/// Whether two cells of `line` could be one number with its thousands set apart.
pub(super) fn thousands(line: Line) -> Option<LikelyCause> {
    // Every table's first line comes here, so most must leave at once.
    memchr::memchr3(b',', 0xA0, 0xAF, line.text)?;
    let cells = line.cells().flatten().take(1000);
    let (first, second) = cells.clone().zip(cells.skip(1)).find(|(first, second)| {
        let between = &line.text[first.span().end..second.start];
        let separates = [",", "\u{a0}", "\u{202f}"]
            .map(str::as_bytes)
            .contains(&between);
        separates && first.text.len() <= 3 && second.text.len() == 3
    })?;
    let number = quoted(&line.text[first.start..second.span().end]);
    Some(LikelyCause::owned(
        format!("{number} may have a thousands separator"),
        "write each height with only its digits, and make the rows a square",
    ))
}
