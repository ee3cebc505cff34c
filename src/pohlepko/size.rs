//! The size line: `N M`, or one number whose meaning depends on the first row.
//!
//! `4` over a row of 4 letters is a square, as CSES writes it. `45` over a row of 5 letters is 4×5,
//! as it comes out when a copied sample loses its space.

use super::LONGEST_SIDE;
use super::likely_causes::OTHER_PUZZLE;
use crate::error::{Error, ErrorKind, Location, Result};
use crate::input::{Cell, Cells, Line, number};
use crate::support::size::Size;
use crate::support::text::{counted, quoted};

/// A single number is cut to this many digits. What is left is still far past the limit.
const MOST_DIGITS: usize = 40;

pub(super) struct SizeLine {
    pub(super) location: Location,
    numbers: Numbers,
}

enum Numbers {
    Two(Size),
    /// The digits of the only number, without leading zeros.
    One(String),
}

impl SizeLine {
    /// Reads the numbers at the start of `line`, and also returns the cells that follow them.
    pub(super) fn read(line: Line<'_>) -> Result<(Self, Cells<'_>)> {
        let mut rest = line.cells();
        let mut cells: Vec<Cell> = Vec::new();
        while let Some(cell) = rest.clone().next().transpose()? {
            if !cells.is_empty() && cell.text[0].is_ascii_alphabetic() {
                break;
            }
            number::size_digits(line, cell)?;
            if cells.len() == 2 {
                return Err(too_many_numbers(line, cell));
            }
            cells.push(cell);
            rest.next();
        }
        let location = line.location(0..cells.last().map_or(0, |last| last.span().end));
        let numbers = if let [rows, columns] = cells[..] {
            let rows = number::side(line, rows, LONGEST_SIDE)?;
            let columns = number::side(line, columns, LONGEST_SIDE)?;
            Numbers::Two(Size::new(rows, columns))
        } else {
            let digits = cells
                .iter()
                .flat_map(|cell| cell.text)
                .map(|&digit| char::from(digit));
            Numbers::One(
                digits
                    .skip_while(|&digit| digit == '0')
                    .take(MOST_DIGITS)
                    .collect(),
            )
        };
        Ok((Self { location, numbers }, rest))
    }

    pub(super) fn only_number(&self) -> Option<&str> {
        match &self.numbers {
            Numbers::One(digits) => Some(digits),
            Numbers::Two(_) => None,
        }
    }

    /// Every size that the line could mean. For `123`, those are 123×123, 1×23 and 12×3.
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

    /// The board's size, given that its first row has `width` letters.
    pub(super) fn size_for(&self, width: usize) -> Result<Size> {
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

fn too_many_numbers(line: Line, third: Cell) -> Error {
    Error::new(ErrorKind::Size, "the size line has more than two numbers")
        .at(line.location(third.span()))
        .with_hint("write it as `N M`")
        .with_likely_cause(line.is_all(u8::is_ascii_digit).then_some(OTHER_PUZZLE))
}
