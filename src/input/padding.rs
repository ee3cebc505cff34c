//! Finds rows of a known width among the padding around them, without searching for line ends.
//!
//! Padding is what never changes a row's cells: blank lines, an indent, and the blanks, commas and
//! semicolons at the end of a line. It may differ from line to line.

use super::StridedRows;

/// Where a row lies in some bytes.
#[derive(Clone, Copy)]
pub(super) struct PaddedRow {
    pub(super) start: usize,
    /// Just past its line end.
    pub(super) line_end: usize,
    /// The number of lines up to there, blank ones included.
    pub(super) lines: u64,
}

/// The rows at the start of `bytes`, for as long as each has `width` bytes within its padding.
/// Those bytes are not looked at.
#[inline(always)]
pub(super) fn padded_rows(bytes: &[u8], width: usize) -> impl Iterator<Item = PaddedRow> {
    let mut at = 0;
    let mut lines = 0;
    std::iter::from_fn(move || {
        loop {
            match bytes.get(at..)? {
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => {}
                [b'\n' | b'\r', ..] => lines += 1,
                _ => break,
            }
            at += 1;
        }
        let start = at;
        at += width;
        loop {
            match bytes.get(at..)? {
                // A CR is a line end only if the next byte shows that it starts no CRLF.
                [b' ' | b'\t' | b',' | b';', ..] | [b'\r', b'\n', ..] => at += 1,
                [b'\n', ..] | [b'\r', _, ..] => break,
                _ => return None,
            }
        }
        at += 1;
        lines += 1;
        Some(PaddedRow {
            start,
            line_end: at,
            lines,
        })
    })
}

impl PaddedRow {
    /// This first row of `bytes` and those that follow it with the very same padding, up to `most`.
    pub(super) fn and_its_like(self, bytes: &[u8], width: usize, most: usize) -> StridedRows<'_> {
        let stride = self.line_end;
        let mut lines = StridedRows {
            bytes,
            width: stride,
            stride,
            // After a lone CR, the last of several rows could end in half a CRLF.
            count: if bytes[stride - 1] == b'\n' { most } else { 1 },
        };
        let end = self.start + width;
        lines.keep_while(0, &bytes[..self.start]);
        lines.keep_while(end, &bytes[end..stride]);
        StridedRows {
            bytes: &bytes[self.start..],
            width,
            ..lines
        }
    }
}
