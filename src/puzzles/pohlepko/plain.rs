//! The plain solver: it walks the anti-diagonals of a whole board, and keeps the cells that tie.
//!
//! It knows more than the fast one, which the tests hold against it.

use crate::error::Result;
use crate::grid::{Grid, Position};
use crate::memory::{filled, reserve};

/// The cells at which paths arrive while they spell a word.
pub(super) struct Trace {
    /// The letters that could be spelled.
    pub(super) word: Vec<u8>,
    pub(super) tied: Grid<bool>,
    /// The topmost path that spells `word`.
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
    pub(super) fn of_best_word(board: &Grid) -> Result<Self> {
        Self::follow(board, |_, least| least)
    }

    /// Follows `word`, which has a path's length, for as long as any path spells it.
    pub(super) fn of_word(board: &Grid, word: &[u8]) -> Result<Self> {
        Self::follow(board, |step, _| word[step].into())
    }

    /// `choose` picks the letter of each step, knowing the least within reach.
    fn follow(board: &Grid, choose: impl Fn(usize, u32) -> u32) -> Result<Self> {
        let size = board.size();
        let mut tied = Grid::filled(size, false)?;
        let mut word = Vec::new();
        reserve(&mut word, size.rows + size.columns)?;
        let mut end = Position::new(0, 0);
        // The cells of one anti-diagonal, from the top down.
        let (mut reached, mut next) = (vec![end], Vec::new());
        while let Some(least) = reached.iter().map(|&at| board[at]).min() {
            let letter = choose(word.len(), least);
            reached.retain(|&at| board[at] == letter);
            let Some(&topmost) = reached.first() else {
                break;
            };
            end = topmost;
            word.push(letter as u8);
            for at in reached.drain(..) {
                tied[at] = true;
                let (right, down) = (
                    Position::new(at.row, at.column + 1),
                    Position::new(at.row + 1, at.column),
                );
                if right.column < size.columns && next.last() != Some(&right) {
                    next.push(right);
                }
                if down.row < size.rows {
                    next.push(down);
                }
            }
            std::mem::swap(&mut reached, &mut next);
        }

        let mut rows = filled(word.len(), 0)?;
        for row in rows.iter_mut().skip(1).rev() {
            *row = end.row as u32;
            if end.row > 0 && tied[Position::new(end.row - 1, end.column)] {
                end.row -= 1;
            } else {
                end.column -= 1;
            }
        }
        Ok(Self {
            word,
            tied,
            path: Path(rows),
        })
    }
}
