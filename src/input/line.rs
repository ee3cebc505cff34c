//! One line of the input, and the errors that point into it.

use std::ops::Range;

use super::{Cell, Cells, likely_causes};
use crate::error::{Error, ErrorKind, Location, Result};
use crate::support::text::{first_character, grouped, name_character};

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Counted from 1, with blank lines included.
    pub(crate) number: u64,
    /// The line without its line end.
    pub(crate) text: &'a [u8],
}

impl<'a> Line<'a> {
    pub(crate) fn cells(self) -> Cells<'a> {
        Cells::new(self)
    }

    /// Whether the line has no cells. A spreadsheet's empty row, such as `,,`, is blank too.
    pub(super) fn is_blank(self) -> bool {
        !self.text.first().is_some_and(u8::is_ascii_alphanumeric) && self.cells().next().is_none()
    }

    /// Whether the line has cells, and `allowed` accepts every byte of them.
    pub(crate) fn is_all(self, allowed: fn(&u8) -> bool) -> bool {
        let fits = |cell: Result<Cell>| cell.is_ok_and(|cell| cell.text.iter().all(allowed));
        !self.is_blank() && self.cells().all(fits)
    }

    pub(crate) fn location(self, span: Range<usize>) -> Location {
        Location::new(self.number, self.text, span)
    }

    /// The text without the spaces and tabs at its ends.
    pub(crate) fn trimmed(self) -> &'a [u8] {
        let mut text = self.text;
        while let [b' ' | b'\t', rest @ ..] | [rest @ .., b' ' | b'\t'] = text {
            text = rest;
        }
        text
    }

    /// The text without its indent, and without the blanks and empty cells at its end.
    pub(crate) fn unpadded(self) -> &'a [u8] {
        let mut text = self.text;
        while let [b' ' | b'\t', rest @ ..] | [rest @ .., b' ' | b'\t' | b',' | b';'] = text {
            text = rest;
        }
        text
    }

    /// The error for the character at byte `at`, which is not what is `wanted`, such as "a letter".
    pub(crate) fn unexpected_character(self, at: usize, kind: ErrorKind, wanted: &str) -> Error {
        let rest = &self.text[at..];
        let name = name_character(rest);
        let character = first_character(rest);
        let badly_encoded = |message: String| {
            Error::new(ErrorKind::Encoding, message)
                .with_hint("save the file as plain text in UTF-8")
        };
        let error = match character {
            None => badly_encoded(format!("{name} is not valid UTF-8")),
            Some('\0') => badly_encoded(format!(
                "found {name}: this is a binary file, or UTF-16 without a byte-order mark"
            )),
            Some(char::REPLACEMENT_CHARACTER) => badly_encoded(format!(
                "{name} stands for a character that was badly encoded"
            )),
            Some(' ' | '\t' | ',' | ';') => {
                Error::new(kind, format!("{name} inside quotes is not {wanted}"))
                    .with_hint("take the quotes off, or quote each cell by itself")
            }
            Some('!'..='~') => Error::new(kind, format!("{name} is not {wanted}")),
            Some(_) => Error::new(kind, format!("{name} is not {wanted}")).with_hint(
                "delete or retype it; such characters often come along with pasted text",
            ),
        };
        error
            .at(self.location(at..at + character.map_or(1, char::len_utf8)))
            .with_likely_cause(likely_causes::markup(self.text))
    }

    /// The error for this line, if it follows the last of so many `rows`.
    pub(crate) fn after_last_row(self, rows: usize) -> Error {
        let message = format!("text after the last row, which is row {}", grouped(rows));
        Error::new(ErrorKind::Rows, message)
            .at(self.location(0..self.text.len()))
            .with_hint("delete it, or correct the size if it is a row")
            .with_likely_cause(likely_causes::markup(self.text))
    }
}
