//! A cell as a number, which is decided from its digits and never through a float.

use super::{Cell, Line};
use crate::error::{Error, ErrorKind, Result};
use crate::support::text::quoted;

impl Line<'_> {
    /// The value of a cell of plain digits. It saturates.
    pub(crate) fn digits(self, cell: Cell, kind: ErrorKind) -> Result<u64> {
        match cell.text.iter().position(|byte| !byte.is_ascii_digit()) {
            Some(at) => Err(self.not_a_number(cell, at, kind)),
            None => Ok(value(cell.text)),
        }
    }

    /// A cell's value as the length of a grid's side.
    pub(crate) fn side(self, cell: Cell, longest: usize) -> Result<usize> {
        let error = match usize::try_from(self.digits(cell, ErrorKind::Size)?) {
            Ok(0) => Error::new(ErrorKind::Size, "the size must be at least 1"),
            Ok(side) if side <= longest => return Ok(side),
            _ => Error::past_limit("size", cell.text, longest),
        };
        Err(error.at(self.location(cell.span())))
    }

    /// The value of a cell that is whole, be it written as `4000`, `4000.0`, `4E+03` or `"4,000"`.
    /// It saturates. `groups` remembers whether this line's commas can mark thousands.
    pub(crate) fn whole_number(self, cell: Cell, groups: &mut Option<bool>) -> Result<u64> {
        let Some(at) = cell.text.iter().position(|byte| !byte.is_ascii_digit()) else {
            return Ok(value(cell.text));
        };
        let fault = |fault, hint| Err(self.bad_number(cell, at, ErrorKind::Cell, fault, hint));
        if is_grouped(cell.text, b'.') {
            let hint = "delete the point if it marks thousands, and else write a whole number";
            return fault("may have a thousands separator or a decimal point", hint);
        }
        let (mantissa, exponent) = split(cell.text, b"eE");
        let (whole, fraction) = split(mantissa, b".");
        let fraction = fraction.unwrap_or_default();
        let is_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
        let is_grouped =
            is_grouped(whole, b',') && *groups.get_or_insert_with(|| self.is_comma_separated());
        let is_decimal = (is_digits(whole) || is_grouped)
            && is_digits(fraction)
            && whole.len() + fraction.len() > 0;
        let Some(exponent) = exponent.map_or(Some(0), signed).filter(|_| is_decimal) else {
            return Err(self.not_a_number(cell, at, ErrorKind::Cell));
        };

        let digits = whole.iter().chain(fraction).filter(|&&byte| byte != b',');
        let zeros = digits
            .clone()
            .rev()
            .take_while(|&&digit| digit == b'0')
            .count();
        let significant = value(digits.clone().take(digits.count() - zeros));
        match u32::try_from(exponent + zeros as i64 - fraction.len() as i64) {
            _ if significant == 0 => Ok(0),
            Ok(power) => Ok(significant.saturating_mul(10_u64.saturating_pow(power))),
            Err(_) => fault("is not a whole number", "round it"),
        }
    }

    /// Byte `at` of the cell is its first that is no digit.
    #[cold]
    fn not_a_number(self, cell: Cell, at: usize, kind: ErrorKind) -> Error {
        let digit_follows = cell.text.get(at + 1).is_some_and(u8::is_ascii_digit);
        let (fault, hint) = match cell.text[at] {
            b'-' if at == 0 && digit_follows => ("is negative", "write a number from 0 up"),
            b'+' if at == 0 && digit_follows => ("has a sign", "delete the plus"),
            b'.' if kind == ErrorKind::Size => (
                "has a decimal point",
                "write only the digits of a whole number",
            ),
            b',' | b'\'' | b'_' if at > 0 && digit_follows => (
                "has a thousands separator or a decimal comma",
                "write only the digits of a whole number",
            ),
            b'.' | b'e' | b'E' if at > 0 => (
                "is not a whole number in digits",
                "write only the digits of a whole number",
            ),
            byte => {
                let error = self.stray(cell.start + at, kind, "a digit");
                let is_typo = cell.text.len() == 1 || cell.text.iter().any(u8::is_ascii_digit);
                return match byte {
                    b'O' | b'o' if is_typo => error.with_hint("did you mean the digit 0?"),
                    b'I' | b'l' if is_typo => error.with_hint("did you mean the digit 1?"),
                    _ => error,
                };
            }
        };
        self.bad_number(cell, at, kind, fault, hint)
    }

    #[cold]
    fn bad_number(self, cell: Cell, at: usize, kind: ErrorKind, fault: &str, hint: &str) -> Error {
        Error::new(kind, format!("{} {fault}", quoted(cell.text)))
            .at(self.location(cell.start + at..cell.start + at + 1))
            .with_hint(hint)
    }
}

fn value<'a>(digits: impl IntoIterator<Item = &'a u8>) -> u64 {
    let append = |value: u64, digit: &u8| {
        value
            .saturating_mul(10)
            .saturating_add(u64::from(digit - b'0'))
    };
    digits.into_iter().fold(0, append)
}

/// An exponent, held within bounds that no line's digits can make up for.
fn signed(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    is_number.then(|| sign * value(digits).min(1 << 30) as i64)
}

/// What stands before the first of `marks`, and after it.
fn split<'a>(text: &'a [u8], marks: &[u8]) -> (&'a [u8], Option<&'a [u8]>) {
    let mut parts = text.splitn(2, |byte| marks.contains(byte));
    (parts.next().unwrap_or_default(), parts.next())
}

/// Whether `text` is a number with `mark` between its groups of three.
fn is_grouped(text: &[u8], mark: u8) -> bool {
    let (head, groups) = text.as_rchunks::<4>();
    let is_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
    let is_group = |group: &[u8; 4]| group[0] == mark && is_digits(&group[1..]);
    matches!(head, [b'1'..=b'9', ..])
        && is_digits(head)
        && !groups.is_empty()
        && groups.iter().all(is_group)
}
