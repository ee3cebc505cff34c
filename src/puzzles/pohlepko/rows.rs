//! Where the parser puts the rows.

use fearless_simd::Simd;

use crate::error::Result;
use crate::grid::Grid;

/// Takes the rows of a board, as they are read.
pub(super) trait Rows: Sized {
    /// Adds a row of the right width, all ASCII letters in any case.
    fn push(&mut self, row: &[u8]) -> Result<()>;

    /// The same, inside a loop that has chosen its instructions already.
    #[inline(always)]
    fn push_with<S: Simd>(&mut self, _simd: S, row: &[u8]) -> Result<()> {
        self.push(row)
    }
}

impl Rows for Grid {
    fn push(&mut self, row: &[u8]) -> Result<()> {
        Ok(self.push_row(row.iter().map(|&letter| letter.into()))?)
    }
}
