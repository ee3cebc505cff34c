//! Sunflowers (CCC 2018, J4/S2): turn a rotated table back.
//!
//! The heights in a square table increase along every row and down every column. Someone has
//! rotated the table by a multiple of 90°. What was it before?
//!
//! ```text
//! given      answer
//! 4 3 1      1 2 3
//! 6 5 2      3 5 7
//! 9 7 3      4 6 9
//! ```
//!
//! Each of the four turns leaves its own trace in the directions in which the heights grow. Above,
//! they fall to the right and grow downwards, which only a quarter turn clockwise can cause. So
//! comparing the top left cell with its two neighbours finds the turn. Every other pair of neighbours
//! must agree with that, and none may be equal; `table.rs` checks this as the rows are read.
//!
//! The time goes into reading and writing N² numbers. The table is stored once, as it was given,
//! and is turned back a few rows at a time while the answer is written. Time and memory are O(N²).

mod header;
mod heights;
mod likely_causes;
mod parse;
mod parse_simd;
mod second_thread;
pub(crate) mod table;
#[cfg(test)]
pub(crate) mod tests;
mod wrapped;

use self::table::Directions;
use crate::error::Result;
use crate::input::{Lines, ParseOptions};
use crate::support::memory::prefetch;
use crate::support::row_store::RowStore;

pub(crate) const LONGEST_SIDE: usize = 20_000;
/// What to type, for someone who enters an input at a terminal.
#[cfg(feature = "cli")]
pub(crate) const INPUT_FORM: &str = "`N`, then N rows of N heights";

/// How far a table was turned clockwise. Each value is the angle in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    None = 0,
    Quarter = 90,
    Half = 180,
    ThreeQuarters = 270,
}

pub(crate) struct Solution {
    /// The rows as they were in the input.
    pub(crate) given: RowStore<u32>,
    pub(crate) turn: Turn,
}

/// Reads a table and finds how far it was turned. It fails if no turn puts the table in order.
pub(crate) fn solve(lines: &mut Lines, options: ParseOptions) -> Result<Solution> {
    let table = parse::parse(lines, options)?;
    let Directions {
        grows_right,
        grows_down,
    } = table.directions()?;
    let turn = match (grows_right, grows_down) {
        (true, true) => Turn::None,
        (false, true) => Turn::Quarter,
        (false, false) => Turn::Half,
        (true, false) => Turn::ThreeQuarters,
    };
    Ok(Solution {
        given: table.rows,
        turn,
    })
}

impl Solution {
    pub(crate) fn side(&self) -> usize {
        self.given.len()
    }

    /// Fills `band` with whole rows of the answer, starting at `first_row`.
    pub(crate) fn restore(&self, first_row: usize, band: &mut [u32]) {
        let side = self.side();
        let count = band.len() / side;
        match self.turn {
            Turn::None => {
                for (row, restored) in (first_row..).zip(band.chunks_exact_mut(side)) {
                    restored.copy_from_slice(self.given.row(row));
                }
            }
            // The answer's first row is the given last row, read from right to left.
            Turn::Half => {
                for (row, restored) in (first_row..).zip(band.chunks_exact_mut(side)) {
                    let given = self.given.row(side - 1 - row);
                    for (to, from) in restored.iter_mut().zip(given.iter().rev()) {
                        *to = *from;
                    }
                }
            }
            // The answer's first row is the given last column, read from top to bottom.
            Turn::Quarter => {
                self.walk_down_columns(side - first_row - count, count, |row, heights| {
                    for (restored, &height) in band.chunks_exact_mut(side).zip(heights.iter().rev())
                    {
                        restored[row] = height;
                    }
                })
            }
            // The answer's first row is the given first column, read from bottom to top.
            Turn::ThreeQuarters => self.walk_down_columns(first_row, count, |row, heights| {
                for (restored, &height) in band.chunks_exact_mut(side).zip(heights) {
                    restored[side - 1 - row] = height;
                }
            }),
        }
    }

    /// Calls `visit` for each given row, with its index and its `count` heights from `first_column`
    /// on. Neighbouring columns share their cache lines, so they are cheaper to walk together.
    fn walk_down_columns(
        &self,
        first_column: usize,
        count: usize,
        mut visit: impl FnMut(usize, &[u32]),
    ) {
        const ROWS_AHEAD: usize = 16;
        let ahead = ROWS_AHEAD * self.side();
        self.given.rows().enumerate().for_each(|(row, given)| {
            let heights = &given[first_column..][..count];
            // The same columns of a later row may lie in two cache lines, so both their ends are
            // prefetched. A prefetch is only a hint, and is harmless past the end of the table.
            prefetch(heights, ahead);
            prefetch(heights, ahead + count - 1);
            visit(row, heights);
        });
    }
}
