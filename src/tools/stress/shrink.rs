//! Makes a failing grid smaller and simpler, for as long as it keeps failing.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;

use crate::support::size::Size;
use crate::tools::grid::Grid;
use crate::tools::judge_rules::{JudgeRules, SizeForm};

/// Up to this many cells, every row, column and cell is tried. Above it, only a few.
const SMALL: usize = 2048;

/// Says whether a candidate is valid, and fails as the original did. An error ends the shrinking.
type Test<'a> = &'a mut dyn FnMut(&Grid) -> Result<bool>;

/// Offers ever smaller and simpler grids to `fails`. The last one that it confirms is the smallest.
pub(super) fn shrink(grid: Grid, judge: &JudgeRules, fails: Test) -> Result<()> {
    Shrinker { grid, judge, fails }.run()
}

struct Shrinker<'a, 'b> {
    grid: Grid,
    judge: &'a JudgeRules,
    fails: Test<'b>,
}

impl Shrinker<'_, '_> {
    /// The loop ends, because every step that is kept takes cells away or lowers them.
    fn run(&mut self) -> Result<()> {
        // Many faults depend only on the size. Once all cells are equal, it no longer matters where
        // a block is cut out, which saves hundreds of runs.
        let least = *self.judge.cells.start();
        self.rewrite(|_, _| least)?;
        loop {
            let before = self.grid.try_clone()?;
            for block in halvings(self.grid.size().longest_side() / 2) {
                while self.drop_block(block)? {}
            }
            self.simplify()?;
            if self.grid == before {
                return Ok(());
            }
        }
    }

    fn attempt(&mut self, candidate: Grid) -> Result<bool> {
        let adopted = candidate != self.grid && (self.fails)(&candidate)?;
        if adopted {
            self.grid = candidate;
        }
        Ok(adopted)
    }

    /// Tries to drop `block` neighbouring rows, columns or both. Returns whether that worked anywhere.
    fn drop_block(&mut self, block: usize) -> Result<bool> {
        for (rows, columns) in cuts(self.grid.size(), block, self.judge) {
            if self.attempt(self.grid.without(rows, columns)?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lowers cells, in large steps first.
    fn simplify(&mut self) -> Result<()> {
        let least = *self.judge.cells.start();
        let count = self.grid.cells().len();

        // Replace each cell by its rank, which keeps their order: 7 90 7 becomes 1 2 1.
        let values = self.values();
        self.rewrite(|_, cell| least + values.partition_point(|&value| value < cell) as u32)?;

        // Set runs of cells to the least value: all of them, then each half, and so on.
        let blocks = halvings(count).take_while(|block| count <= SMALL || *block >= count / 8);
        for block in blocks.filter(|&block| block > 1) {
            for part in 0..count.div_ceil(block) {
                self.rewrite(|at, cell| if at / block == part { least } else { cell })?;
            }
        }
        if count > SMALL {
            return Ok(());
        }
        // Equal cells are lowered together before singly, because a fault may need them to tie.
        for value in self.values() {
            self.lower(value, |_, cell| cell == value)?;
        }
        self.close_gaps()?;
        (0..count).try_for_each(|index| self.lower(self.grid.cells()[index], |at, _| at == index))
    }

    /// Lowers all the cells above a gap in the values by the same amount, because a fault may need
    /// the differences among them: 1 900 902 becomes 1 2 4.
    fn close_gaps(&mut self) -> Result<()> {
        for pair in self.values().windows(2).rev() {
            let below = pair[0];
            let gap = (pair[1] - below - 1) as usize;
            for amount in halvings(gap).take(3).filter(|_| gap > 0) {
                let lowered = |_, cell| {
                    if cell > below {
                        cell - amount as u32
                    } else {
                        cell
                    }
                };
                if self.rewrite(lowered)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Sets the `chosen` cells, which all hold `value`, to the simplest value that keeps the fault.
    fn lower(&mut self, value: u32, chosen: impl Fn(usize, u32) -> bool) -> Result<()> {
        let least = *self.judge.cells.start();
        let round = (1..10).map(|power| least + (10_u32.pow(power) - 1));
        let simpler = (least..least + 4)
            .chain(round)
            .chain([least.midpoint(value)]);
        for lower in simpler.filter(|&lower| lower < value) {
            if self.rewrite(|at, cell| if chosen(at, cell) { lower } else { cell })? {
                break;
            }
        }
        Ok(())
    }

    /// Tries the grid in which `change` has replaced each cell, given its index and its value.
    fn rewrite(&mut self, change: impl Fn(usize, u32) -> u32) -> Result<bool> {
        let mut candidate = self.grid.try_clone()?;
        for (at, cell) in candidate.cells_mut().iter_mut().enumerate() {
            *cell = change(at, *cell);
        }
        self.attempt(candidate)
    }

    /// The distinct values of the cells, in ascending order.
    fn values(&self) -> Vec<u32> {
        let mut values = BTreeSet::new();
        values.extend(self.grid.cells().iter().copied());
        values.into_iter().collect()
    }
}

/// `from`, half of it, and so on down to 1.
fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from.max(1)), |&block| {
        (block > 1).then(|| block.div_ceil(2))
    })
}

/// The rows and columns to try dropping, `block` of them at a time.
fn cuts(size: Size, block: usize, judge: &JudgeRules) -> Vec<(Range<usize>, Range<usize>)> {
    let is_small = size.cells() <= SMALL;
    let blocks = |side: usize| -> Vec<Range<usize>> {
        if side < block + judge.sides.start() {
            return Vec::new();
        }
        // The blocks are spread evenly over the side, and tried from the last to the first.
        let gaps = (side.div_ceil(block) - 1).min(if is_small { 48 } else { 3 });
        (0..=gaps)
            .rev()
            .map(|at| (side - block) * at / gaps)
            .map(|start| start..start + block)
            .collect()
    };
    let rows = blocks(size.rows);
    let columns = blocks(size.columns);

    let mut cuts = Vec::new();
    if judge.size_form == SizeForm::RowsAndColumns {
        cuts.extend(rows.iter().map(|rows| (rows.clone(), 0..0)));
        cuts.extend(columns.iter().map(|columns| (0..0, columns.clone())));
    }
    // Dropping rows and columns together keeps a square square. Most pairs are left out for speed.
    for (i, row_block) in rows.iter().enumerate() {
        for (j, column_block) in columns.iter().enumerate() {
            let on_a_diagonal = i == j || i + j + 1 == columns.len();
            if on_a_diagonal || (is_small && rows.len() * columns.len() <= 64) {
                cuts.push((row_block.clone(), column_block.clone()));
            }
        }
    }
    cuts
}
