//! Where the parser puts the rows.

use crate::error::Result;
use crate::input::StridedRows;
use crate::support::grid::Grid;

/// Takes the rows of a board, as they are read.
pub(super) trait RowSink {
    /// Adds rows of the right width, all ASCII letters in any case.
    fn push(&mut self, rows: StridedRows) -> Result<()>;
}

impl RowSink for Grid {
    fn push(&mut self, rows: StridedRows) -> Result<()> {
        for row in rows.iter() {
            self.push_row(row.iter().map(|&letter| letter.into()))?;
        }
        Ok(())
    }
}
