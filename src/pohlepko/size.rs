//! The size line: `N M`, or one number whose meaning the first row decides.

use super::LONGEST_SIDE;
use super::likely_causes::OTHER_PUZZLE;
use crate::error::{Error, ErrorKind, Location, Result};
use crate::input::{Cell, Cells, Line};
use crate::support::size::Size;
use crate::support::text::{counted, quoted};

pub(super) struct SizeLine {
    pub(super) location: Location,
    numbers: Numbers,
}

enum Numbers {
    Two(Size),
    /// The digits of a square's side, or of `N M` without its space.
    One(String),
}

impl SizeLine {
    /// Reads the numbers that start `line`, and returns the cells after them too.
    pub(super) fn read(line: Line<'_>) -> Result<(Self, Cells<'_>)> {
        let mut rest = line.cells();
        let mut numbers: Vec<Cell> = Vec::new();
        while let Some(cell) = rest.clone().next().transpose()? {
            if !numbers.is_empty() && cell.text[0].is_ascii_alphabetic() {
                break;
            }
            line.digits(cell, ErrorKind::Size)?;
            if numbers.len() == 2 {
                let error = Error::new(ErrorKind::Size, "the size line has more than two numbers");
                let error = error
                    .at(line.location(cell.span()))
                    .with_hint("write it as `N M`");
                return Err(error
                    .with_likely_cause(line.is_all(u8::is_ascii_digit).then_some(OTHER_PUZZLE)));
            }
            numbers.push(cell);
            rest.next();
        }
        let location = line.location(0..numbers.last().map_or(0, |last| last.span().end));
        let numbers = match numbers[..] {
            [rows, columns] => Numbers::Two(Size::new(
                line.side(rows, LONGEST_SIDE)?,
                line.side(columns, LONGEST_SIDE)?,
            )),
            _ => {
                let digits = numbers
                    .iter()
                    .flat_map(|cell| cell.text)
                    .skip_while(|&&d| d == b'0');
                // Far more than two sides have, so that a longer number is still past the limit.
                Numbers::One(digits.take(40).map(|&digit| char::from(digit)).collect())
            }
        };
        Ok((Self { location, numbers }, rest))
    }

    pub(super) fn only_number(&self) -> Option<&str> {
        match &self.numbers {
            Numbers::One(digits) => Some(digits),
            Numbers::Two(_) => None,
        }
    }

    /// Every size that the line could mean.
    pub(super) fn readings(&self) -> Vec<Size> {
        let digits = match &self.numbers {
            Numbers::Two(size) => return vec![*size],
            Numbers::One(digits) if digits.is_empty() => return Vec::new(),
            Numbers::One(digits) => digits,
        };
        let side = |digits: &str| digits.parse().unwrap_or(usize::MAX);
        let splits = (1..digits.len()).map(|at| digits.split_at(at));
        let splits = splits.filter(|(_, columns)| !columns.starts_with('0'));
        let splits = splits.map(|(rows, columns)| Size::new(side(rows), side(columns)));
        std::iter::once(Size::square(side(digits)))
            .chain(splits)
            .collect()
    }

    /// The size, now that the first row is known to be `width` letters long.
    pub(super) fn decide(&self, width: usize) -> Result<Size> {
        let digits = match &self.numbers {
            Numbers::Two(size) => return Ok(*size),
            Numbers::One(digits) => digits,
        };
        let readings = self.readings();
        let within_limit = |size: &Size| size.longest_side() <= LONGEST_SIDE;
        let fitting = readings.iter().find(|size| size.columns == width);
        let number = quoted(digits.as_bytes());
        let error = match fitting {
            Some(size) if within_limit(size) => return Ok(*size),
            _ if readings.is_empty() => Error::new(ErrorKind::Size, "the size must be at least 1"),
            None if readings.iter().any(within_limit) => {
                let row = counted(width, "letter");
                let message = format!("size {number} does not fit a first row of {row}");
                let hint = "write the size as `N M`: the number of rows, then of letters in a row";
                Error::new(ErrorKind::Size, message).with_hint(hint)
            }
            _ => Error::past_limit("size", digits.as_bytes(), LONGEST_SIDE),
        };
        Err(error.at(self.location.clone()))
    }
}
