//! Writes the error message for a board that cannot be read, and guesses at its cause.
//!
//! In the examples, `/` stands for a line end.

use super::letters::LetterReader;
use super::parse::{Fault, advance};
use super::size::SizeLine;
use crate::error::{Error, LikelyCause};
use crate::input::likely_causes::{ROW_LABELS, empty_last_cell, words};
use crate::input::{Line, Lines};
use crate::support::size::Size;

pub(super) const OTHER_PUZZLE: LikelyCause = LikelyCause::new(
    "this looks like input for `gridpuzzles sunflowers`",
    "give it to that command",
);
const SEVERAL_BOARDS: LikelyCause = LikelyCause::new(
    "the file seems to hold several boards, and only one is read",
    "give each board a file of its own, with no count of boards",
);
const COUNT_OF_BOARDS: LikelyCause = LikelyCause::new(
    "the line above seems to be a count of boards",
    "delete the count",
);

/// The error for a `fault` at the current line. Some guesses read further lines.
pub(super) fn explain(
    fault: Fault,
    lines: &mut Lines,
    size_line: &SizeLine,
    reader: &mut LetterReader,
) -> Error {
    let line = lines.current();
    match fault {
        Fault::FirstRowUnreadable(error) => {
            error.with_likely_cause(of_bad_first_row(lines, size_line, reader))
        }
        Fault::SizeDoesNotFit(error) => error.with_likely_cause(empty_last_cell(line.text)),
        Fault::WrongWidth { row, width, size } => {
            let error = wrong_width(line, row, width, size.columns);
            if row == 1 && width == size.rows && has_sides_swapped(lines, size, reader) {
                let advice = format!("the size line should be `{} {}`", size.columns, size.rows);
                return error.with_likely_cause(LikelyCause::owned("N and M are swapped", advice));
            }
            error
        }
        Fault::TextAfterLastRow { rows } => {
            let error = line.after_last_row(rows);
            error.with_likely_cause(start_of_board(lines, reader).map(|_| SEVERAL_BOARDS))
        }
        Fault::Other(error) => error,
    }
}

/// The error points at the extra letters, or else at where the missing ones should be.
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

fn of_bad_first_row(
    lines: &mut Lines,
    size_line: &SizeLine,
    reader: &mut LetterReader,
) -> Option<LikelyCause> {
    let line = lines.current();
    let is_all_numbers = line.is_all(u8::is_ascii_digit);
    let row_labels = is_labelled_row(line).then_some(ROW_LABELS);
    // In `1 / 2 2 / ab / cd` and `1 / 2 2 ab cd`, the first number is a count of boards.
    if row_labels.is_none()
        && let Some(rows_left) = start_of_board(lines, reader)
    {
        // A first line of two numbers is no count, and then the cause is unknown.
        size_line.only_number()?;
        let has_more_lines = (0..=rows_left).all(|_| lines.advance() == Ok(true));
        let has_second_board = has_more_lines && start_of_board(lines, reader).is_some();
        return Some(if has_second_board {
            SEVERAL_BOARDS
        } else {
            COUNT_OF_BOARDS
        });
    }
    // `2 / 1 3 / 2 9` does not go on with letters.
    let is_table = is_all_numbers && !lines.current().is_all(u8::is_ascii_alphabetic);
    is_table.then_some(OTHER_PUZZLE).or(row_labels)
}

/// Recognises `1,a,b`.
fn is_labelled_row(line: Line) -> bool {
    let mut cells = words(line.text).peekable();
    let has_label = cells
        .next()
        .is_some_and(|label| label.last().is_some_and(u8::is_ascii_digit));
    has_label && cells.peek().is_some() && cells.flatten().all(u8::is_ascii_alphabetic)
}

/// If the current line is a size, and a row that fits it follows, moves to that row. Returns how many
/// lines of the board are then left.
fn start_of_board(lines: &mut Lines, reader: &mut LetterReader) -> Option<usize> {
    let (size_line, mut after_size) = SizeLine::read(lines.current()).ok()?;
    if let Some(first_row) = after_size.next() {
        let width = first_row.ok()?.text.len();
        return (size_line.size_for(width).ok()?.columns == width).then_some(0);
    }
    if lines.advance() != Ok(true) {
        return None;
    }
    let width = reader.read_row(lines.current()).ok()?.width;
    let size = size_line.size_for(width).ok()?;
    (size.columns == width).then(|| size.rows - 1)
}

/// Given that the first row has N letters, reads on to see whether the board is M rows of N.
fn has_sides_swapped(lines: &mut Lines, size: Size, reader: &mut LetterReader) -> bool {
    let width = size.rows;
    let next_is_row = |_| {
        advance(lines, width) == Ok(true)
            && reader
                .read_row(lines.current())
                .is_ok_and(|row| row.width == width)
    };
    (1..size.columns).all(next_is_row) && advance(lines, width) == Ok(false)
}
