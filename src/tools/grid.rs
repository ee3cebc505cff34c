//! A grid that is held in memory as a whole. The tools need one, but the solvers avoid it.

use std::ops::{Index, IndexMut, Range};

use crate::support::memory::{OutOfMemory, filled, reserve};
use crate::support::size::{Position, Size};

impl Size {
    /// Every position in a grid of this size, row by row.
    pub(crate) fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Position::new(row, column)))
    }
}

/// The cells are stored in row-major order. A puzzle's cell is a height or a letter's ASCII code.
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
        let columns = size.columns;
        let cells = filled(size.cells(), value)?;
        Ok(Self { columns, cells })
    }

    /// Calls `cell` for each position in row-major order, which the generators rely on.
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

    /// All cells, in row-major order.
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

    /// Copies the top left part that has the given size.
    pub(crate) fn cropped(&self, size: Size) -> Result<Self, OutOfMemory> {
        Self::from_fn(size, |at| self[at])
    }

    /// Copies the grid, leaving out the given rows and columns.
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
