//! The likely causes of a board that cannot be read.

use crate::error::{Error, LikelyCause};
use crate::input::likely_causes::{ROW_LABELS, empty_last_cell, words};
use crate::input::{Line, Lines};

pub(super) const OTHER_PUZZLE: LikelyCause = LikelyCause::new(
    "this looks like input for `gridpuzzles sunflowers`",
    "give it to that command",
);
pub(super) const SEVERAL_BOARDS: LikelyCause = LikelyCause::new(
    "the file seems to hold several boards, and only one is read",
    "give each board a file of its own, with no count of boards",
);
const COUNT_OF_BOARDS: LikelyCause = LikelyCause::new(
    "the line above seems to be a count of boards",
    "delete the count",
);

/// The first row is not letters. `count` is the line above it, if that is one number.
pub(super) fn bad_first_row(lines: &mut Lines, count: Option<&str>) -> Option<LikelyCause> {
    let line = lines.current();
    let is_letters = |word: &[u8]| word.iter().all(u8::is_ascii_alphabetic);
    let is_number = |word: &&[u8]| word.iter().all(u8::is_ascii_digit);
    if line.is_all(u8::is_ascii_digit) {
        if lines.advance() != Ok(true) || !lines.current().is_all(u8::is_ascii_alphabetic) {
            return Some(OTHER_PUZZLE);
        }
    } else if words(line.text).take_while(is_number).count() != 2 {
        let mut cells = words(line.text).peekable();
        let is_label = cells.next()?.last()?.is_ascii_digit() && cells.peek().is_some();
        return (is_label && cells.all(is_letters)).then_some(ROW_LABELS);
    }
    // This line starts with a size.
    Some(if count? == "1" {
        COUNT_OF_BOARDS
    } else {
        SEVERAL_BOARDS
    })
}

pub(super) fn wrong_width(line: Line, row: usize, width: usize, expected: usize) -> Error {
    let mut letters = (0..line.text.len()).filter(|&at| line.text[at].is_ascii_alphabetic());
    let end = letters.next_back().map_or(0, |last| last + 1);
    let start = if width > expected {
        letters.nth(expected).unwrap_or(end - 1)
    } else {
        end
    };
    Error::wrong_width(row, width, "letter", expected)
        .at(line.location(start..end))
        .with_likely_cause(empty_last_cell(line.text).filter(|_| width < expected))
}
