//! The size of a grid, and a position in one.

use std::fmt;

use super::text::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Size {
    pub(crate) const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    pub(crate) const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    pub(crate) fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    pub(crate) fn longest_side(self) -> usize {
        self.rows.max(self.columns)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}×{}", self.rows, self.columns)
    }
}

/// A cell's row and column. They count from 0, and are printed counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Position {
    pub(crate) const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let row = grouped(self.row + 1);
        let column = grouped(self.column + 1);
        write!(formatter, "row {row}, column {column}")
    }
}
