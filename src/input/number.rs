//! A cell as a number.

use super::{Cell, Line};
use crate::error::{Error, Kind, Result};
use crate::wording::quoted;

impl Line<'_> {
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
            _ => Error::past_limit("size", cell.text, longest),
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
