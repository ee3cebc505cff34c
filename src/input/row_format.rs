//! What a file puts around and between its cells. It keeps that from line to line, so the vector
//! paths bet on it, and need to know no form themselves.

use super::{Line, StridedRows};

/// Anything longer is left to the plain path.
const LONGEST_MARGIN: usize = 256;
/// The first separator is looked for this far, which is past any height or single letter.
const LONGEST_CELL: usize = 16;

/// The plain path reads any letters and digits in this frame as just those cells.
#[derive(Default)]
pub(crate) struct RowFormat {
    before: Vec<u8>,
    /// Empty if the line is one cell.
    pub(crate) between: Vec<u8>,
    after: Vec<u8>,
    /// Whether `between` has a comma or a semicolon.
    pub(crate) is_delimited: bool,
}

impl RowFormat {
    /// Guesses from the ends of `line` and its first separator.
    pub(crate) fn of(line: &[u8]) -> Option<Self> {
        let in_cell = u8::is_ascii_alphanumeric;
        let start = line.iter().take(LONGEST_MARGIN).position(in_cell)?;
        let end = line.len() - line.iter().rev().take(LONGEST_MARGIN).position(in_cell)?;
        let (before, cells, after) = (&line[..start], &line[start..end], &line[end..]);
        let between = match cells
            .iter()
            .take(LONGEST_CELL)
            .position(|byte| !in_cell(byte))
        {
            Some(gap) => {
                &cells[gap..][..cells[gap..].iter().take(LONGEST_MARGIN).position(in_cell)?]
            }
            None => &[],
        };

        // Three cells in the same frame show whether the plain path agrees. Any more only repeat
        // them, unless a lone quote makes every other cell a quoted one.
        if between.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
            return None;
        }
        let text = &[before, b"0", between, b"0", between, b"0", after].concat();
        let mut probe = Line { number: 0, text }.cells();
        let expected: &[&[u8]] = if between.is_empty() {
            &[b"000"]
        } else {
            &[b"0", b"0", b"0"]
        };
        let found = probe.by_ref().map(|cell| cell.ok().map(|cell| cell.text));
        found.eq(expected.iter().copied().map(Some)).then(|| Self {
            before: before.to_vec(),
            between: between.to_vec(),
            after: after.to_vec(),
            is_delimited: probe.delimited(),
        })
    }

    /// The length of a line of `count` cells of one byte, or of one cell of `count` bytes.
    pub(crate) fn line_width(&self, count: usize) -> usize {
        self.before.len() + count + (count - 1) * self.between.len() + self.after.len()
    }

    /// What is within the margins of `lines`, as far as they have them and hold something.
    pub(crate) fn unframe<'a>(&self, mut lines: StridedRows<'a>) -> Option<StridedRows<'a>> {
        let width = lines
            .width
            .checked_sub(self.before.len() + self.after.len())?;
        lines.keep_while(0, &self.before);
        lines.keep_while(self.before.len() + width, &self.after);
        let bytes = &lines.bytes[self.before.len()..];
        (width > 0 && lines.count > 0).then_some(StridedRows {
            bytes,
            width,
            ..lines
        })
    }
}
