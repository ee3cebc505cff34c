//! One line of the input, and the errors that point into it.

use std::ops::Range;

use super::{Cell, Cells, Error, Kind, Place, Result};
use crate::wording::{first_character, grouped, name_character, quoted};

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) number: u64,
    pub(crate) text: &'a [u8],
}

impl<'a> Line<'a> {
    pub(crate) fn cells(self) -> Cells<'a> {
        Cells::new(self)
    }

    pub(crate) fn place(self, span: Range<usize>) -> Place {
        Place::new(self.number, self.text, span)
    }

    /// The text without the spaces and tabs at its ends.
    pub(crate) fn trimmed(self) -> &'a [u8] {
        let mut text = self.text;
        while let [b' ' | b'\t', rest @ ..] | [rest @ .., b' ' | b'\t'] = text {
            text = rest;
        }
        text
    }

    /// Whether the line has cells, all made of bytes that `allowed` accepts.
    pub(crate) fn is_all(self, allowed: fn(&u8) -> bool) -> bool {
        let fits = |cell: Result<Cell>| cell.is_ok_and(|cell| cell.text.iter().all(allowed));
        !self.is_blank() && self.cells().all(fits)
    }

    pub(super) fn is_blank(self) -> bool {
        !self.text.first().is_some_and(u8::is_ascii_alphanumeric) && self.cells().next().is_none()
    }

    /// A bad number counts too: `-1` must be an error, not a title.
    pub(super) fn starts_with_number(self) -> bool {
        let hides_a_start = |c: char| {
            c.is_whitespace()
                || c.is_control()
                || matches!(
                    c,
                    ',' | ';' | '"' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
                )
        };
        let text = self
            .text
            .utf8_chunks()
            .next()
            .map_or("", |chunk| chunk.valid());
        let text = text.trim_start_matches(hides_a_start);
        let text = text.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(text);
        text.strip_prefix('.')
            .unwrap_or(text)
            .starts_with(char::is_numeric)
    }

    /// The character at byte `at` is not `wanted`, such as "a letter".
    pub(crate) fn stray(self, at: usize, kind: Kind, wanted: &str) -> Error {
        let rest = &self.text[at..];
        let (name, character) = (name_character(rest), first_character(rest));
        let badly_encoded = |message: String| {
            Error::new(Kind::Encoding, message).hint("save the file as plain text in UTF-8")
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
                    .hint("quotes hold one cell; take them off, or quote each cell by itself")
            }
            Some('!'..='~') => Error::new(kind, format!("{name} is not {wanted}")),
            Some(_) => Error::new(kind, format!("{name} is not {wanted}"))
                .hint("delete or retype it; such characters often come along with pasted text"),
        };
        error.at(self.place(at..at + character.map_or(1, char::len_utf8)))
    }

    /// Something follows the last row.
    pub(crate) fn after_last_row(self, rows: usize) -> Error {
        let message = format!("text after the last row, which is row {}", grouped(rows));
        Error::new(Kind::Shape, message)
            .at(self.place(0..self.text.len()))
            .hint("delete it, or correct the size if it is a row")
    }

    /// A cell's value as a whole number, which saturates.
    pub(crate) fn whole_number(self, cell: Cell, kind: Kind) -> Result<u64> {
        let mut value = 0_u64;
        for (at, &byte) in cell.text.iter().enumerate() {
            if !byte.is_ascii_digit() {
                return Err(self.not_a_number(cell, at, kind));
            }
            value = value
                .saturating_mul(10)
                .saturating_add(u64::from(byte - b'0'));
        }
        Ok(value)
    }

    /// A cell's value as the length of a grid's side.
    pub(crate) fn side(self, cell: Cell, longest: usize) -> Result<usize> {
        let error = match usize::try_from(self.whole_number(cell, Kind::Size)?) {
            Ok(0) => Error::new(Kind::Size, "the size must be at least 1"),
            Ok(side) if side <= longest => return Ok(side),
            _ => Error::new(
                Kind::Limit,
                format!(
                    "size {} is past the limit of {}",
                    quoted(cell.text),
                    grouped(longest)
                ),
            ),
        };
        Err(error.at(self.place(cell.span())))
    }

    #[cold]
    fn not_a_number(self, cell: Cell, at: usize, kind: Kind) -> Error {
        let digit_follows = cell.text.get(at + 1).is_some_and(u8::is_ascii_digit);
        let (fault, hint) = match cell.text[at] {
            b'-' if at == 0 && digit_follows => ("is negative", "numbers have no sign"),
            b'+' if at == 0 && digit_follows => ("has a sign", "delete the plus"),
            b'.' => (
                "has a decimal point",
                "write whole numbers, without decimals or thousands separators",
            ),
            b',' | b'\'' | b'_' if at > 0 && digit_follows => (
                "has a thousands separator or a decimal comma",
                "write only the digits",
            ),
            b'e' | b'E' if at > 0 && at + 1 < cell.text.len() => (
                "is not a whole number in digits",
                "write it out, without an exponent",
            ),
            byte => {
                let error = self.stray(cell.start + at, kind, "a digit");
                return match byte {
                    b'O' | b'o' => error.hint("did you mean the digit 0?"),
                    b'I' | b'l' => error.hint("did you mean the digit 1?"),
                    _ => error,
                };
            }
        };
        Error::new(kind, format!("{} {fault}", quoted(cell.text)))
            .at(self.place(cell.start + at..cell.start + at + 1))
            .hint(hint)
    }
}
