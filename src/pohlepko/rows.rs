//! Where the parser puts the rows.

use crate::error::Result;
use crate::input::Batch;
use crate::support::grid::Grid;

/// Takes the rows of a board, as they are read.
pub(super) trait Rows {
    /// Adds rows of the right width, all ASCII letters in any case.
    fn push(&mut self, rows: Batch) -> Result<()>;
}

impl Rows for Grid {
    fn push(&mut self, rows: Batch) -> Result<()> {
        for row in rows.iter() {
            self.push_row(row.iter().map(|&letter| letter.into()))?;
        }
        Ok(())
    }
}
