//! Reads the letters of rows: with SIMD if they have the usual format, and otherwise plainly.

use fearless_simd::Level;

use super::RowSink;
use super::parse_simd::{LetterCases, take_rows};
use crate::error::{Error, ErrorKind, Result};
use crate::input::{Cells, Line, Lines, RowFormat, StridedRows};
use crate::support::memory::append;

pub(super) struct LetterReader {
    simd: Option<Level>,
    /// The format of the previous row.
    format: RowFormat,
    /// The cases of all the letters so far.
    pub(super) cases: LetterCases,
    /// The letters of the latest rows, if they had to be copied out from between separators.
    pub(super) letters: Vec<u8>,
}

impl LetterReader {
    pub(super) fn new(simd: Option<Level>) -> Self {
        Self {
            simd,
            format: RowFormat::default(),
            cases: LetterCases::default(),
            letters: Vec::new(),
        }
    }

    /// Pushes up to `most` rows into `sink`, for as long as they have the previous row's format and
    /// the right number of `columns`. Returns how many that were.
    pub(super) fn read_batches(
        &mut self,
        lines: &mut Lines,
        columns: usize,
        most: usize,
        sink: &mut impl RowSink,
    ) -> Result<usize> {
        let Some(level) = self.simd else {
            return Ok(0);
        };
        lines.take_batches(self.format.row_length(columns), most, |batch| {
            let Some(rows) = self.read_with_simd(level, batch)? else {
                return Ok(0);
            };
            sink.push(rows)?;
            Ok(rows.count)
        })
    }

    /// Reads one line as a row of any width. It tries the previous row's format, then the line's own,
    /// and then the plain path.
    pub(super) fn read_row<'a>(&'a mut self, line: Line<'a>) -> Result<StridedRows<'a>> {
        let Some(level) = self.simd else {
            return self.read_plainly(line);
        };
        let text = StridedRows::single(line.unpadded());
        if self.read_with_simd(level, text)?.is_none() {
            self.format = RowFormat::of(text.bytes).unwrap_or_default();
            if self.read_with_simd(level, text)?.is_none() {
                return self.read_plainly(line);
            }
        }
        // The borrow checker does not allow returning the row from above, so it is found again.
        match self.format.strip_margins(text) {
            Some(in_place) if self.format.between.is_empty() => Ok(in_place),
            _ => Ok(StridedRows::single(&self.letters)),
        }
    }

    /// Puts the letters of `cells` into [`Self::letters`], and returns the number of cells.
    pub(super) fn read_cells(&mut self, line: Line, cells: Cells) -> Result<usize> {
        self.letters.clear();
        let mut count = 0;
        for cell in cells {
            let cell = cell?;
            if let Some(at) = cell
                .text
                .iter()
                .position(|byte| !byte.is_ascii_alphabetic())
            {
                let wanted = "a letter from a to z";
                return Err(line.unexpected_character(cell.start + at, ErrorKind::Cell, wanted));
            }
            self.cases.has_lowercase |= cell.text.iter().any(u8::is_ascii_lowercase);
            self.cases.has_uppercase |= cell.text.iter().any(u8::is_ascii_uppercase);
            append(&mut self.letters, cell.text)?;
            count += 1;
        }
        Ok(count)
    }

    fn read_with_simd<'a>(
        &'a mut self,
        level: Level,
        text: StridedRows<'a>,
    ) -> Result<Option<StridedRows<'a>>> {
        take_rows(
            level,
            &self.format,
            text,
            &mut self.cases,
            &mut self.letters,
        )
    }

    /// A row is one run of letters, as in `abc`, or all single letters, as in `a,b,c`.
    fn read_plainly(&mut self, line: Line) -> Result<StridedRows<'_>> {
        let cell_count = self.read_cells(line, line.cells())?;
        if cell_count != 1
            && cell_count != self.letters.len()
            && let Some(Ok(second)) = line.cells().nth(1)
        {
            let error = Error::new(ErrorKind::Rows, "this row is split into several words");
            let hint = "give each row a line, as one run of letters or with all of them separated";
            return Err(error.at(line.location(second.span())).with_hint(hint));
        }
        Ok(StridedRows::single(&self.letters))
    }
}
