//! Recognises forms of input that are not accepted, such as a Markdown table, so that an error can
//! name its likely cause. These guesses serve both puzzles, and never decide how an input is read.

use memchr::memmem;

use crate::error::LikelyCause;
use crate::support::text::quoted;

pub(crate) const ROW_LABELS: LikelyCause = LikelyCause::new(
    "the first column may be row labels, such as a data frame's index",
    "delete the column of labels, and any line of column names",
);

pub(crate) const COLUMN_NUMBERS: LikelyCause = LikelyCause::new(
    "the first line may be column numbers",
    "delete them, or else make the rows a square",
);

/// Recognises the first bytes of an archive or a document.
pub(crate) fn other_format(start: &[u8]) -> Option<LikelyCause> {
    const ARCHIVES: [&[u8]; 5] = [
        b"PK\x03\x04",
        b"\x1f\x8b",
        b"7z\xbc\xaf",
        b"Rar!\x1a",
        b"\xfd7zXZ",
    ];
    let (cause, advice) = if ARCHIVES.iter().any(|archive| start.starts_with(archive)) {
        ("this is a zip file or another archive", "unpack it first")
    } else if start.starts_with(b"%PDF-") {
        (
            "this is a PDF file",
            "copy the input out of it, and save that as plain text",
        )
    } else if start.starts_with(br"{\rtf") {
        (
            "this is rich text (RTF)",
            "save the input as plain text; in TextEdit, choose Format > Make Plain Text",
        )
    } else {
        return None;
    };
    Some(LikelyCause::new(cause, advice))
}

/// Recognises a line of a web page, a Markdown table or a program's list.
pub(super) fn markup(line: &[u8]) -> Option<LikelyCause> {
    let line = line.trim_ascii();
    let has = |part: &str| memmem::find(line, part.as_bytes()).is_some();
    let has_items = || line.iter().any(|byte| b"0123456789,'\"".contains(byte));
    let has_short_cells = || {
        line.split(|&byte| byte == b'|')
            .all(|cell| !cell.trim_ascii().contains(&b' '))
    };
    let (cause, advice) = if has("&nbsp") {
        (
            "`&nbsp;` is HTML for a space",
            "replace each `&nbsp;` by a space",
        )
    } else if has("[[") || line.starts_with(b"]") || (line.starts_with(b"[") && has_items()) {
        (
            "this looks like a list in brackets",
            "write the size and then each row on a line of its own, without brackets or quotes",
        )
    } else if line.starts_with(b"|") || (has("|") && has_short_cells()) {
        (
            "this looks like a Markdown table",
            "put the size in place of its header and its dashes, and delete the bars",
        )
    } else {
        return None;
    };
    Some(LikelyCause::new(cause, advice))
}

/// Recognises a comment mark or a label before a line's numbers, as in `// 4 3` or `Ana,4,3`. The
/// caller knows that the line does not start with a number.
pub(crate) fn prefixed_row(line: &[u8]) -> Option<LikelyCause> {
    const COMMENT_MARKS: [&str; 5] = ["//", "#", "--", "%", "*"];
    let line = line.trim_ascii();
    let starts_line = |mark: &&str| line.starts_with(mark.as_bytes());
    let Some(mark) = COMMENT_MARKS.into_iter().find(starts_line) else {
        return labelled_row(line);
    };
    // A heading such as `# 1. example` has more than numbers.
    let text = str::from_utf8(line)
        .ok()?
        .trim_start_matches(|c| mark.contains(c));
    let mut cells = words(text.as_bytes()).peekable();
    (cells.peek().is_some() && cells.flatten().all(u8::is_ascii_digit)).then(|| {
        LikelyCause::owned(
            format!("the lines that start with `{mark}` are comments"),
            format!("delete the `{mark}` before each line of the input"),
        )
    })
}

fn labelled_row(line: &[u8]) -> Option<LikelyCause> {
    let label = words(line).next()?;
    let is_number = |word: &&[u8]| word[0].is_ascii_digit();
    (words(line).rev().take(2).filter(is_number).count() == 2).then(|| {
        let cause = format!("{} may be a row label", quoted(label));
        LikelyCause::owned(
            cause,
            "delete the column of labels, or else correct that cell",
        )
    })
}

/// Recognises `,0,1`, which a data frame writes above its labelled rows.
pub(super) fn empty_corner(line: &[u8]) -> Option<LikelyCause> {
    numbers_the_columns(line).then_some(ROW_LABELS)
}

/// Recognises a row such as `4,3,`, which may be too short because its last cell is empty.
pub(crate) fn empty_last_cell(line: &[u8]) -> Option<LikelyCause> {
    let is_empty = matches!(line.trim_ascii_end(), [.., b',' | b';'] | [.., b'"', b'"']);
    is_empty.then_some(LikelyCause::new(
        "the last column is empty",
        "fill the empty cells",
    ))
}

/// Whether `numbers` are 0, 1, 2 and so on, or 1, 2, 3.
pub(crate) fn count_up(numbers: impl Iterator<Item = u32> + Clone) -> bool {
    let from = |first| {
        numbers
            .clone()
            .zip(first..)
            .all(|(number, count)| number == count)
    };
    numbers.clone().next().is_some() && (from(0) || from(1))
}

/// Whether the cells of `line` number the columns, as in `0 1 2` or `id,1,2,3`.
pub(crate) fn numbers_the_columns(line: &[u8]) -> bool {
    let numbers = words(line).map(|word| str::from_utf8(word).ok()?.parse().ok());
    count_up(
        numbers
            .skip_while(Option::is_none)
            .map(|number| number.unwrap_or(u32::MAX)),
    )
}

/// A rough split into cells, which also works on a line that is too broken for `Line::cells`.
pub(crate) fn words(line: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    line.split(|byte| b" \t,;\"".contains(byte))
        .filter(|word| !word.is_empty())
}
