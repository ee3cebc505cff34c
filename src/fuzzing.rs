//! The grids as the plain paths read them, for the fuzz targets to compare the SIMD paths with.

use crate::error::Result;
use crate::input::{Lines, ParseOptions, StridedRows};
use crate::pohlepko::{self, RowSink};
use crate::sunflowers;

const PLAIN: ParseOptions = ParseOptions {
    simd: None,
    most_cells: usize::MAX,
};

/// The rows of a board, as they were given.
pub fn plain_board(input: &[u8]) -> Result<Vec<Vec<u32>>> {
    let board = pohlepko::parse(&mut Lines::of_bytes(input)?, PLAIN, |_| Ok(Vec::new()))?;
    Ok(board.sink)
}

/// The rows of a table that some turn puts in order, as they were given.
pub fn plain_table(input: &[u8]) -> Result<Vec<Vec<u32>>> {
    let solution = sunflowers::solve(&mut Lines::of_bytes(input)?, PLAIN)?;
    Ok(solution.given.rows().map(<[u32]>::to_vec).collect())
}

impl RowSink for Vec<Vec<u32>> {
    fn push(&mut self, rows: StridedRows) -> Result<()> {
        let widened = |row: &[u8]| row.iter().copied().map(u32::from).collect();
        self.extend(rows.iter().map(widened));
        Ok(())
    }
}
