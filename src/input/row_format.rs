//! The text around and between a row's cells.
//!
//! In the row `"a","b"`, a quote stands before and after, and `","` between. Most files use one
//! format throughout, so the SIMD parsers assume the previous row's, and fall back if it differs.

use super::{Line, StridedRows};

/// A longer margin or separator is left to the plain path.
const LONGEST_MARGIN: usize = 256;
/// The first separator is looked for within this many bytes, which is more than any height has.
const LONGEST_CELL: usize = 16;

/// A format in which the plain path reads any letters or digits as just those cells. The default is
/// one bare cell.
#[derive(Default)]
pub(crate) struct RowFormat {
    before: Vec<u8>,
    /// This is empty if the row is one cell.
    pub(crate) between: Vec<u8>,
    after: Vec<u8>,
    /// Whether `between` has a comma or a semicolon.
    pub(crate) is_delimited: bool,
}

impl RowFormat {
    /// Guesses the format from the two ends of `row` and its first separator.
    pub(crate) fn of(row: &[u8]) -> Option<Self> {
        let start = margin(row.iter())?;
        let end = row.len() - margin(row.iter().rev())?;
        let cells = &row[start..end];
        let mut first_cell = cells.iter().take(LONGEST_CELL);
        let between = match first_cell.position(|byte| !byte.is_ascii_alphanumeric()) {
            Some(gap) => &cells[gap..][..margin(cells[gap..].iter())?],
            None => &[],
        };
        Self::confirmed(&row[..start], between, &row[end..])
    }

    /// Lets the plain path read three cells in this format, to see that it agrees.
    fn confirmed(before: &[u8], between: &[u8], after: &[u8]) -> Option<Self> {
        // Three cells stand for any number, unless a lone quote puts every other cell in quotes.
        if between.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
            return None;
        }
        let text = &[before, b"0", between, b"0", between, b"0", after].concat();
        let expected: &[&[u8]] = if between.is_empty() {
            &[b"000"]
        } else {
            &[b"0", b"0", b"0"]
        };
        let mut cells = Line { number: 0, text }.cells();
        let found = cells.by_ref().map(|cell| cell.ok().map(|cell| cell.text));
        found.eq(expected.iter().copied().map(Some)).then(|| Self {
            before: before.to_vec(),
            between: between.to_vec(),
            after: after.to_vec(),
            is_delimited: cells.is_delimited(),
        })
    }

    /// The length of a row of `count` letters in this format.
    pub(crate) fn row_length(&self, count: usize) -> usize {
        self.before.len() + count + (count - 1) * self.between.len() + self.after.len()
    }

    /// Takes the text before and after the cells off `rows`, and drops the rows from the first that
    /// lacks it. Returns `None` if nothing is left.
    pub(crate) fn strip_margins<'a>(&self, mut rows: StridedRows<'a>) -> Option<StridedRows<'a>> {
        let width = rows
            .width
            .checked_sub(self.before.len() + self.after.len())?;
        rows.keep_while_equal(0, &self.before);
        rows.keep_while_equal(self.before.len() + width, &self.after);
        let bytes = &rows.bytes[self.before.len()..];
        (width > 0 && rows.count > 0).then_some(StridedRows {
            bytes,
            width,
            ..rows
        })
    }
}

/// The number of `bytes` before the first letter or digit, unless there are too many.
fn margin<'a>(bytes: impl Iterator<Item = &'a u8>) -> Option<usize> {
    bytes
        .take(LONGEST_MARGIN)
        .position(u8::is_ascii_alphanumeric)
}
