//! Finds the paths that spell a given word, for drawings and diagnoses.
//!
//! Unlike the solver, this code needs the whole board in memory and uses no SIMD.

use crate::error::Result;
use crate::support::memory::filled;
use crate::support::size::Position;
use crate::tools::grid::Grid;

/// How far a word can be followed on a board, and through which cells.
pub(super) struct Trace {
    /// The length of the longest prefix of the word that some path spells.
    pub(super) spelled: usize,
    /// Whether a path reaches each cell while spelling a prefix of the word.
    pub(super) tied: Grid<bool>,
    /// The topmost path that spells the longest prefix.
    pub(super) path: Path,
}

/// A path from the top left cell, stored as its row after each step. Right, down, right is
/// `[0, 0, 1, 1]`.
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
        let mut spelled = 0;
        // This is the topmost cell reached on the furthest anti-diagonal.
        let mut end = Position::new(0, 0);
        // The loop goes row by row, because walking the anti-diagonals would miss the cache at
        // every cell.
        for row in 0..size.rows {
            let mut from_left = row == 0;
            for (column, (&cell, &letter)) in board.row(row).iter().zip(&word[row..]).enumerate() {
                let from_above = row > 0 && tied[Position::new(row - 1, column)];
                from_left = (from_left || from_above) && cell == u32::from(letter);
                tied[Position::new(row, column)] = from_left;
                if from_left && row + column >= spelled {
                    spelled = row + column + 1;
                    end = Position::new(row, column);
                }
            }
        }

        // Walk back from the end. Going up wherever possible gives the topmost path.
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
