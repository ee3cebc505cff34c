//! A grid too large to read, reduced to blocks.

use super::{Mark, Panel};
use crate::support::size::Size;
use crate::support::text::grouped;

pub(super) struct Overview {
    cells: Size,
    pub(super) blocks: Size,
}

impl Overview {
    /// Keeps the proportions of `cells` within `room`, but lets no side shrink to a sliver.
    pub(super) fn new(cells: Size, room: Size) -> Self {
        const SLIVER: usize = 6;
        let room = Size::new(room.rows.max(1), room.columns.max(1));
        let step = cells.rows.div_ceil(room.rows);
        let step = step.max(cells.columns.div_ceil(room.columns));
        let count = |side: usize, room| side.div_ceil(step).max(SLIVER.min(side).min(room));
        let (rows, columns) = (
            count(cells.rows, room.rows),
            count(cells.columns, room.columns),
        );
        let blocks = Size::new(rows, columns);
        Self { cells, blocks }
    }

    /// For each row of blocks, the strongest mark in each block, so that no path is lost.
    pub(super) fn marks(&self, panel: &Panel) -> Vec<Vec<Mark>> {
        let mut marks = vec![vec![Mark::Plain; self.blocks.columns]; self.blocks.rows];
        self.cells.positions().for_each(|at| {
            let row = at.row * self.blocks.rows / self.cells.rows;
            let mark = &mut marks[row][at.column * self.blocks.columns / self.cells.columns];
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
