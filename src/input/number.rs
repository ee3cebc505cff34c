//! Reads a cell as a number. The value comes from the digits, and never passes through a float.

use super::{Cell, Line};
use crate::error::{Error, ErrorKind, Result};
use crate::support::text::quoted;

/// The value of a number in a size line, which must be plain digits. It saturates.
pub(crate) fn size_digits(line: Line, cell: Cell) -> Result<u64> {
    match first_non_digit(cell) {
        Some(at) => Err(not_a_number(line, cell, at, ErrorKind::Size)),
        None => Ok(value(cell.text)),
    }
}

/// The value of a number in a size line, which must be from 1 to `longest`.
pub(crate) fn side(line: Line, cell: Cell, longest: usize) -> Result<usize> {
    let error = match usize::try_from(size_digits(line, cell)?) {
        Ok(0) => Error::new(ErrorKind::Size, "the size must be at least 1"),
        Ok(side) if side <= longest => return Ok(side),
        _ => Error::past_limit("size", cell.text, longest),
    };
    Err(error.at(line.location(cell.span())))
}

/// Reads the whole numbers of one line, be they written as `4000`, `4000.0`, `4E+03` or `"4,000"`.
pub(crate) struct WholeNumbers<'a> {
    line: Line<'a>,
    /// Whether a comma inside a cell marks thousands. This is worked out once, when first needed.
    commas_mark_thousands: Option<bool>,
}

impl<'a> WholeNumbers<'a> {
    pub(crate) fn of(line: Line<'a>) -> Self {
        Self {
            line,
            commas_mark_thousands: None,
        }
    }

    /// The value of one of the line's cells. It saturates.
    pub(crate) fn read(&mut self, cell: Cell) -> Result<u64> {
        let line = self.line;
        let Some(at) = first_non_digit(cell) else {
            return Ok(value(cell.text));
        };
        let refuse = |fault, hint| Err(bad_number(line, cell, at, ErrorKind::Cell, fault, hint));
        // `4.000` is four in English, and four thousand in German.
        if is_grouped(cell.text, b'.') {
            let hint = "delete the point if it marks thousands, and else write a whole number";
            return refuse("may have a thousands separator or a decimal point", hint);
        }

        let (mantissa, exponent) = split(cell.text, b"eE");
        let (whole, fraction) = split(mantissa, b".");
        let fraction = fraction.unwrap_or_default();
        let has_thousands = is_grouped(whole, b',')
            && *self
                .commas_mark_thousands
                .get_or_insert_with(|| is_comma_separated(line));
        let is_decimal = (is_digits(whole) || has_thousands)
            && is_digits(fraction)
            && whole.len() + fraction.len() > 0;
        let Some(exponent) = exponent
            .map_or(Some(0), parse_exponent)
            .filter(|_| is_decimal)
        else {
            return Err(not_a_number(line, cell, at, ErrorKind::Cell));
        };

        // The number is its significant digits times a power of ten, which must not be negative.
        let digits = whole.iter().chain(fraction).filter(|&&byte| byte != b',');
        let trailing_zeros = digits
            .clone()
            .rev()
            .take_while(|&&digit| digit == b'0')
            .count();
        let significant = value(digits.clone().take(digits.count() - trailing_zeros));
        match u32::try_from(exponent + trailing_zeros as i64 - fraction.len() as i64) {
            _ if significant == 0 => Ok(0),
            Ok(power) => Ok(significant.saturating_mul(10_u64.saturating_pow(power))),
            Err(_) => refuse("is not a whole number", "round it"),
        }
    }
}

/// Whether commas separate the cells of `line`, or it has only one cell. A spreadsheet that writes
/// decimal commas separates its cells with something else, usually semicolons.
fn is_comma_separated(line: Line) -> bool {
    let mut outside_quotes = line.text.split(|&byte| byte == b'"').step_by(2);
    let has_comma = outside_quotes.any(|part| part.contains(&b','));
    !line.text.contains(&b';') && (has_comma || line.cells().nth(1).is_none())
}

/// The error for a cell whose byte `at` is its first that is not a digit.
#[cold]
fn not_a_number(line: Line, cell: Cell, at: usize, kind: ErrorKind) -> Error {
    const ONLY_DIGITS: &str = "write only the digits of a whole number";
    let digit_follows = cell.text.get(at + 1).is_some_and(u8::is_ascii_digit);
    let (fault, hint) = match cell.text[at] {
        b'-' if at == 0 && digit_follows => ("is negative", "write a number from 0 up"),
        b'+' if at == 0 && digit_follows => ("has a sign", "delete the plus"),
        b'.' if kind == ErrorKind::Size => ("has a decimal point", ONLY_DIGITS),
        b',' | b'\'' | b'_' if at > 0 && digit_follows => {
            ("has a thousands separator or a decimal comma", ONLY_DIGITS)
        }
        b'.' | b'e' | b'E' if at > 0 => ("is not a whole number in digits", ONLY_DIGITS),
        byte => {
            let error = line.unexpected_character(cell.start + at, kind, "a digit");
            let is_typo = cell.text.len() == 1 || cell.text.iter().any(u8::is_ascii_digit);
            return match byte {
                b'O' | b'o' if is_typo => error.with_hint("did you mean the digit 0?"),
                b'I' | b'l' if is_typo => error.with_hint("did you mean the digit 1?"),
                _ => error,
            };
        }
    };
    bad_number(line, cell, at, kind, fault, hint)
}

#[cold]
fn bad_number(
    line: Line,
    cell: Cell,
    at: usize,
    kind: ErrorKind,
    fault: &str,
    hint: &str,
) -> Error {
    Error::new(kind, format!("{} {fault}", quoted(cell.text)))
        .at(line.location(cell.start + at..cell.start + at + 1))
        .with_hint(hint)
}

fn first_non_digit(cell: Cell) -> Option<usize> {
    cell.text.iter().position(|byte| !byte.is_ascii_digit())
}

fn is_digits(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_digit)
}

fn value<'a>(digits: impl IntoIterator<Item = &'a u8>) -> u64 {
    let append = |value: u64, digit: &u8| {
        value
            .saturating_mul(10)
            .saturating_add(u64::from(digit - b'0'))
    };
    digits.into_iter().fold(0, append)
}

/// A huge exponent is clamped. That changes no result, since no line has 2³⁰ digits to offset it.
fn parse_exponent(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let is_number = !digits.is_empty() && is_digits(digits);
    is_number.then(|| sign * value(digits).min(1 << 30) as i64)
}

/// Splits `text` at its first byte that is one of `marks`, if it has one.
fn split<'a>(text: &'a [u8], marks: &[u8]) -> (&'a [u8], Option<&'a [u8]>) {
    let mut parts = text.splitn(2, |byte| marks.contains(byte));
    (parts.next().unwrap_or_default(), parts.next())
}

/// Whether `text` is a number with `mark` between its groups of three digits, as in `12,345`.
fn is_grouped(text: &[u8], mark: u8) -> bool {
    let (head, groups) = text.as_rchunks::<4>();
    let is_group = |group: &[u8; 4]| group[0] == mark && is_digits(&group[1..]);
    matches!(head, [b'1'..=b'9', ..])
        && is_digits(head)
        && !groups.is_empty()
        && groups.iter().all(is_group)
}
