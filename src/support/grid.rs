//! Rectangles of cells.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use crate::error::OutOfMemory;
use crate::support::memory::{filled, reserve};
use crate::support::text::grouped;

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

    /// Row by row.
    pub(crate) fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Position::new(row, column)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}×{}", self.rows, self.columns)
    }
}

/// A cell's place. It counts from 0 and prints from 1.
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
        let (row, column) = (grouped(self.row + 1), grouped(self.column + 1));
        write!(formatter, "row {row}, column {column}")
    }
}

/// A whole grid in memory. A puzzle's cell is a height, or a letter's ASCII code.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Grid<T = u32> {
    columns: usize,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A grid with no rows yet.
    pub(crate) fn with_columns(columns: usize) -> Self {
        let cells = Vec::new();
        Self { columns, cells }
    }

    pub(crate) fn filled(size: Size, value: T) -> Result<Self, OutOfMemory> {
        let (columns, cells) = (size.columns, filled(size.cells(), value)?);
        Ok(Self { columns, cells })
    }

    /// Asks for the cells row by row.
    pub(crate) fn from_fn(
        size: Size,
        cell: impl FnMut(Position) -> T,
    ) -> Result<Self, OutOfMemory> {
        let mut grid = Self::with_columns(size.columns);
        reserve(&mut grid.cells, size.cells())?;
        size.positions()
            .map(cell)
            .for_each(|cell| grid.cells.push(cell));
        Ok(grid)
    }

    pub(crate) fn push_row(&mut self, row: impl Iterator<Item = T>) -> Result<(), OutOfMemory> {
        reserve(&mut self.cells, self.columns)?;
        self.cells.extend(row);
        Ok(())
    }

    pub(crate) fn size(&self) -> Size {
        Size::new(self.cells.len() / self.columns, self.columns)
    }

    /// Row by row.
    pub(crate) fn cells(&self) -> &[T] {
        &self.cells
    }

    pub(crate) fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.columns..][..self.columns]
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        self.cropped(self.size())
    }

    /// The top left part.
    pub(crate) fn cropped(&self, size: Size) -> Result<Self, OutOfMemory> {
        Self::from_fn(size, |at| self[at])
    }

    pub(crate) fn without(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Result<Self, OutOfMemory> {
        let size = Size::new(self.size().rows - rows.len(), self.columns - columns.len());
        let skip = |at: usize, gap: &Range<usize>| if at < gap.start { at } else { at + gap.len() };
        Self::from_fn(size, |at| {
            self[Position::new(skip(at.row, &rows), skip(at.column, &columns))]
        })
    }
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    fn index(&self, at: Position) -> &T {
        &self.cells[at.row * self.columns + at.column]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    fn index_mut(&mut self, at: Position) -> &mut T {
        &mut self.cells[at.row * self.columns + at.column]
    }
}
