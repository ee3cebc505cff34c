//! Finds rows of a known width among the padding around them, without searching for line ends.
//!
//! Padding is what never changes a row's cells: blank lines, an indent, the blanks, commas and
//! semicolons at the end of a line, and the line end. It may differ from line to line.

use super::{BATCH_BYTES, StridedRows};

/// A shorter run of rows with the same padding is not worth a batch of its own.
const SHORTEST_RUN: usize = 32;

/// Where a row lies in the unread bytes.
#[derive(Clone, Copy)]
pub(super) struct PaddedRow {
    start: usize,
    /// The offset just past its line end.
    pub(super) line_end: usize,
    /// The number of lines up to there, blank ones included.
    pub(super) lines: u64,
}

/// Some rows from the start of the unread bytes.
pub(super) struct Batch<'a> {
    pub(super) rows: StridedRows<'a>,
    unread: &'a [u8],
    last: PaddedRow,
}

/// Finds up to `most` rows of `width` bytes at the start of `unread`. Rows that all have the same
/// padding stay where they are. Otherwise they are copied into `scratch`, without their padding.
#[inline]
pub(super) fn next_batch<'a>(
    unread: &'a [u8],
    width: usize,
    most: usize,
    scratch: &'a mut Vec<u8>,
) -> Option<Batch<'a>> {
    let near = &unread[..unread.len().min(width + BATCH_BYTES)];
    let first = padded_rows(near, width).next()?;
    let most = most.min(near.len() / first.line_end);

    let mut rows = run_of_equal_padding(unread, width, first, most);
    let mut last = PaddedRow {
        start: first.start + (rows.count - 1) * rows.stride,
        line_end: first.line_end * rows.count,
        lines: first.lines * rows.count as u64,
    };
    if rows.count < most.min(SHORTEST_RUN) {
        scratch.clear();
        for row in padded_rows(near, width).take(most) {
            scratch.extend_from_slice(&near[row.start..][..width]);
            last = row;
        }
        rows = StridedRows::packed(scratch, width);
    }
    Some(Batch { rows, unread, last })
}

impl Batch<'_> {
    /// The last of the first `count` rows, unless `count` is 0.
    pub(super) fn last_of(&self, count: usize) -> Option<PaddedRow> {
        if count == self.rows.count {
            return Some(self.last);
        }
        padded_rows(self.unread, self.rows.width).take(count).last()
    }
}

/// The `first` row of `bytes` and those after it that have the very same padding, up to `most`.
fn run_of_equal_padding(
    bytes: &[u8],
    width: usize,
    first: PaddedRow,
    most: usize,
) -> StridedRows<'_> {
    let stride = first.line_end;
    let mut lines = StridedRows {
        bytes,
        width: stride,
        stride,
        // If the lines end in a lone CR, the last one's could be the first half of a CRLF.
        count: if bytes[stride - 1] == b'\n' { most } else { 1 },
    };
    let end = first.start + width;
    lines.keep_while_equal(0, &bytes[..first.start]);
    lines.keep_while_equal(end, &bytes[end..stride]);
    StridedRows {
        bytes: &bytes[first.start..],
        width,
        ..lines
    }
}

/// The rows at the start of `bytes`, for as long as each has `width` bytes within its padding.
/// Those bytes are not looked at.
#[inline(always)]
fn padded_rows(bytes: &[u8], width: usize) -> impl Iterator<Item = PaddedRow> {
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
