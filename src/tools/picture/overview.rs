//! Scales down a grid that is too large to draw cell by cell. Each block stands for many cells.

use super::{Mark, Panel};
use crate::support::size::{Position, Size};
use crate::support::text::grouped;

pub(super) struct Overview {
    cells: Size,
    pub(super) blocks: Size,
}

impl Overview {
    /// Fits a grid of size `cells` into `room` blocks. The proportions are kept, except that the
    /// short side of a thin grid stays wide enough to see.
    pub(super) fn new(cells: Size, room: Size) -> Self {
        const FEWEST_BLOCKS: usize = 6;
        let room = Size::new(room.rows.max(1), room.columns.max(1));
        let scale = usize::max(
            cells.rows.div_ceil(room.rows),
            cells.columns.div_ceil(room.columns),
        );
        let blocks_along = |side: usize, room: usize| {
            let fewest = FEWEST_BLOCKS.min(side).min(room);
            side.div_ceil(scale).max(fewest)
        };
        let blocks = Size::new(
            blocks_along(cells.rows, room.rows),
            blocks_along(cells.columns, room.columns),
        );
        Self { cells, blocks }
    }

    /// Returns the blocks' marks, row by row. A block takes the greatest mark among its cells, so
    /// a path that is one cell wide stays visible.
    pub(super) fn marks(&self, panel: &Panel) -> Vec<Vec<Mark>> {
        let mut marks = vec![vec![Mark::Plain; self.blocks.columns]; self.blocks.rows];
        for row in 0..self.cells.rows {
            let row_of_blocks = &mut marks[row * self.blocks.rows / self.cells.rows];
            for (block, mark) in row_of_blocks.iter_mut().enumerate() {
                let first_column =
                    |block: usize| (block * self.cells.columns).div_ceil(self.blocks.columns);
                for column in first_column(block)..first_column(block + 1) {
                    *mark = (panel.spot)(Position::new(row, column)).mark.max(*mark);
                }
            }
        }
        marks
    }

    pub(super) fn note(&self) -> String {
        let rows = grouped(self.cells.rows.div_ceil(self.blocks.rows));
        let columns = grouped(self.cells.columns.div_ceil(self.blocks.columns));
        let block = if self.blocks == self.cells {
            "one cell".to_owned()
        } else {
            format!("up to {rows}×{columns} cells")
        };
        format!("overview of {}: a block stands for {block}", self.cells)
    }
}
