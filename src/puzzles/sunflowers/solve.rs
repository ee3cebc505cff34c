//! Finding the turn is trivial; the work is the text. The table is kept as it was given, at four
//! bytes a cell, and is turned back a few rows at a time while the answer is written.

use fearless_simd::Level;

use super::parse::parse;
use super::turn::Turn;
use crate::input::{Lines, Result};
use crate::memory::RowStore;

pub(super) struct Solution {
    given: RowStore<u32>,
    pub(super) turn: Turn,
}

pub(super) fn solve(lines: &mut Lines, level: Level) -> Result<Solution> {
    let given = parse(lines, Some(level), |_| Ok(()))?;
    let turn = Turn::of(&given, level)?;
    Ok(Solution { given, turn })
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
            // The band's rows are neighbouring columns, so each given row is visited only once.
            Turn::Quarter => {
                for (column, given) in self.given.rows().enumerate() {
                    let heights = given[side - first - count..side - first].iter().rev();
                    band[column..]
                        .iter_mut()
                        .step_by(side)
                        .zip(heights)
                        .for_each(|(to, from)| *to = *from);
                }
            }
            Turn::ThreeQuarters => {
                for (column, given) in self.given.rows().rev().enumerate() {
                    let heights = &given[first..first + count];
                    band[column..]
                        .iter_mut()
                        .step_by(side)
                        .zip(heights)
                        .for_each(|(to, from)| *to = *from);
                }
            }
        }
    }
}
