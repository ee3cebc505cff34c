//! Reads the heights of one line: with SIMD if it has the usual format, and otherwise plainly.

use fearless_simd::Level;

use super::parse_simd::take_heights;
use super::table::Table;
use crate::error::{Error, Result};
use crate::input::number::WholeNumbers;
use crate::input::{Line, RowFormat};
use crate::support::memory::reserve;

pub(super) struct HeightReader {
    simd: Option<Level>,
    /// The format of the previous line.
    format: RowFormat,
    /// The heights that have been read, and are not in the table yet.
    pub(super) heights: Vec<u32>,
    /// Whether a comma or a semicolon has separated two heights.
    pub(super) has_seen_delimiter: bool,
}

impl HeightReader {
    pub(super) fn new(simd: Option<Level>) -> Self {
        Self {
            simd,
            format: RowFormat::default(),
            heights: Vec::new(),
            has_seen_delimiter: false,
        }
    }

    /// Appends the heights of `line` to [`Self::heights`].
    pub(super) fn read(&mut self, line: Line) -> Result<()> {
        reserve(&mut self.heights, line.text.len().div_ceil(2))?;
        if let Some(level) = self.simd
            && self.read_with_simd(level, line.unpadded())
        {
            return Ok(());
        }
        self.read_plainly(line)
    }

    /// Moves as many whole rows as the heights make into `table`.
    pub(super) fn move_rows_into(&mut self, table: &mut Table) -> Result<()> {
        let side = table.side;
        for row in self.heights.chunks_exact(side) {
            table.push(row)?;
        }
        self.heights.drain(..self.heights.len() / side * side);
        Ok(())
    }

    /// Tries the previous line's format, and then this line's own. Returns false if neither works.
    fn read_with_simd(&mut self, level: Level, text: &[u8]) -> bool {
        let before = self.heights.len();
        if !take_heights(level, &self.format, text, &mut self.heights) {
            self.format = RowFormat::of(text).unwrap_or_default();
            if !take_heights(level, &self.format, text, &mut self.heights) {
                return false;
            }
        }
        let has_several = self.heights.len() > before + 1;
        self.has_seen_delimiter |= self.format.is_delimited && has_several;
        true
    }

    fn read_plainly(&mut self, line: Line) -> Result<()> {
        let mut numbers = WholeNumbers::of(line);
        let mut cells = line.cells();
        for cell in &mut cells {
            let cell = cell?;
            let Ok(height) = u32::try_from(numbers.read(cell)?) else {
                let error = Error::past_limit("height", cell.text, u32::MAX);
                return Err(error.at(line.location(cell.span())));
            };
            self.heights.push(height);
        }
        self.has_seen_delimiter |= cells.is_delimited();
        Ok(())
    }
}
