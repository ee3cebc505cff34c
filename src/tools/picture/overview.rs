//! Scales down a grid that is too large to draw cell by cell. Each block stands for many cells.

use super::{Mark, Panel};
use crate::support::size::Size;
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
        self.cells.positions().for_each(|at| {
            let row = at.row * self.blocks.rows / self.cells.rows;
            let column = at.column * self.blocks.columns / self.cells.columns;
            let mark = &mut marks[row][column];
            *mark = (panel.spot)(at).mark.max(*mark);
        });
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
