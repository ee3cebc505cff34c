//! Plain code on a whole board: where the paths that spell a word go.

use crate::error::Result;
use crate::support::memory::filled;
use crate::support::size::Position;
use crate::tools::grid::Grid;

/// The cells at which paths arrive while they spell a word.
pub(super) struct Trace {
    /// How many of its letters they spell.
    pub(super) spelled: usize,
    pub(super) tied: Grid<bool>,
    /// The topmost path that spells those.
    pub(super) path: Path,
}

/// A path from the top left cell: its row on each anti-diagonal.
pub(super) struct Path(Vec<u32>);

impl Path {
    pub(super) fn cell(&self, step: usize) -> Option<Position> {
        let row = *self.0.get(step)? as usize;
        Some(Position::new(row, step - row))
    }

    pub(super) fn contains(&self, at: Position) -> bool {
        self.cell(at.row + at.column) == Some(at)
    }
}

impl Trace {
    /// Follows `word`, which has a path's length, for as long as any path spells it.
    pub(super) fn of(board: &Grid, word: &[u8]) -> Result<Self> {
        let size = board.size();
        let mut tied = Grid::filled(size, false)?;
        // The topmost cell of the furthest anti-diagonal.
        let (mut spelled, mut end) = (0, Position::new(0, 0));
        // Row by row, since walking the anti-diagonals would miss the cache at every cell.
        for row in 0..size.rows {
            let mut from_left = row == 0;
            for (column, (&cell, &letter)) in board.row(row).iter().zip(&word[row..]).enumerate() {
                let from_above = row > 0 && tied[Position::new(row - 1, column)];
                from_left = (from_left || from_above) && cell == u32::from(letter);
                tied[Position::new(row, column)] = from_left;
                if from_left && row + column >= spelled {
                    (spelled, end) = (row + column + 1, Position::new(row, column));
                }
            }
        }

        let mut rows = filled(spelled, 0)?;
        for row in rows.iter_mut().skip(1).rev() {
            *row = end.row as u32;
            if end.row > 0 && tied[Position::new(end.row - 1, end.column)] {
                end.row -= 1;
            } else {
                end.column -= 1;
            }
        }
        Ok(Self {
            spelled,
            tied,
            path: Path(rows),
        })
    }
}
