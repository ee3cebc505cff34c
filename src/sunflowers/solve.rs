//! Finding the turn is trivial; the work is the text. The table is kept as it was given, at four
//! bytes a cell, and is turned back a few rows at a time while the answer is written.

use fearless_simd::Level;

use super::parse::parse;
use super::turn::Turn;
use crate::error::Result;
use crate::input::Lines;
use crate::support::memory::prefetch;
use crate::support::row_store::RowStore;
use crate::tools::puzzle::Admit;

pub(super) struct Solution {
    given: RowStore<u32>,
    pub(super) turn: Turn,
}

pub(super) fn solve(lines: &mut Lines, level: Level, admit: Admit) -> Result<Solution> {
    let table = parse(lines, Some(level), admit)?;
    Ok(Solution {
        turn: table.turn()?,
        given: table.rows,
    })
}

impl Solution {
    pub(super) fn side(&self) -> usize {
        self.given.len()
    }

    /// Fills `band` with whole rows of the original table, from row `first` on.
    pub(super) fn restore(&self, first: usize, band: &mut [u32]) {
        let side = self.side();
        let count = band.len() / side;
        match self.turn {
            Turn::None => {
                for (row, heights) in (first..).zip(band.chunks_exact_mut(side)) {
                    heights.copy_from_slice(self.given.row(row));
                }
            }
            Turn::Half => {
                for (row, heights) in (first..).zip(band.chunks_exact_mut(side)) {
                    let given = self.given.row(side - 1 - row).iter().rev();
                    heights
                        .iter_mut()
                        .zip(given)
                        .for_each(|(to, from)| *to = *from);
                }
            }
            Turn::Quarter => {
                self.for_each_row_of_strip(side - first - count, count, |row, heights| {
                    let cells = band.chunks_exact_mut(side).zip(heights.iter().rev());
                    cells.for_each(|(to, &height)| to[row] = height);
                });
            }
            Turn::ThreeQuarters => {
                self.for_each_row_of_strip(first, count, |row, heights| {
                    let cells = band.chunks_exact_mut(side).zip(heights);
                    cells.for_each(|(to, &height)| to[side - 1 - row] = height);
                });
            }
        }
    }

    /// Walks down `count` neighbouring columns, which share their cache lines.
    fn for_each_row_of_strip(
        &self,
        first: usize,
        count: usize,
        mut visit: impl FnMut(usize, &[u32]),
    ) {
        const ROWS_AHEAD: usize = 16;
        let ahead = ROWS_AHEAD * self.side();
        self.given.rows().enumerate().for_each(|(row, given)| {
            let heights = &given[first..first + count];
            prefetch(heights, ahead);
            prefetch(heights, ahead + count - 1);
            visit(row, heights);
        });
    }
}
