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
            error.with_likely_cause(of_bad_first_row(lines, size_line))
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
            let is_size_line = SizeLine::read(line).is_ok();
            line.after_last_row(rows)
                .with_likely_cause(is_size_line.then_some(SEVERAL_BOARDS))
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

fn of_bad_first_row(lines: &mut Lines, size_line: &SizeLine) -> Option<LikelyCause> {
    let line = lines.current();
    // If this line starts with a size, then the number above it was a count of boards.
    let count_of_boards = size_line.only_number().map(|count| match count {
        "1" => COUNT_OF_BOARDS,
        _ => SEVERAL_BOARDS,
    });
    if line.is_all(u8::is_ascii_digit) {
        // `1 / 2 2 / ab / cd` goes on with letters, and `2 / 1 3 / 2 9` does not.
        let letters_follow =
            lines.advance() == Ok(true) && lines.current().is_all(u8::is_ascii_alphabetic);
        return if letters_follow {
            count_of_boards
        } else {
            Some(OTHER_PUZZLE)
        };
    }
    // `1 / 2 2 ab cd`
    let is_number = |word: &&[u8]| word.iter().all(u8::is_ascii_digit);
    if words(line.text).take_while(is_number).count() == 2 {
        return count_of_boards;
    }
    // `2 2 / 1,a,b / 2,c,d`
    let mut cells = words(line.text).peekable();
    let starts_with_label = cells.next()?.last()?.is_ascii_digit() && cells.peek().is_some();
    let is_letters = |word: &[u8]| word.iter().all(u8::is_ascii_alphabetic);
    (starts_with_label && cells.all(is_letters)).then_some(ROW_LABELS)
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
