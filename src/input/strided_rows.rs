//! Rows of one width at even distances in memory, so that a loop can run down them.

/// The size of a batch of narrow rows. Code that reads a batch prefetches this far ahead, because
/// the line ends of the next batch are looked at before anything else in it.
pub(crate) const BATCH_BYTES: usize = 8 << 10;

/// The text `abc\r\ndef\r\n` holds 2 rows with a width of 3 and a stride of 5.
#[derive(Clone, Copy)]
pub(crate) struct StridedRows<'a> {
    /// The bytes from the start of the first row on. They may go on after the last row.
    pub(crate) bytes: &'a [u8],
    pub(crate) width: usize,
    /// The distance from the start of one row to the start of the next.
    pub(crate) stride: usize,
    pub(crate) count: usize,
}

impl<'a> StridedRows<'a> {
    /// Rows with nothing between them. `width` must be at least 1.
    pub(crate) fn packed(bytes: &'a [u8], width: usize) -> Self {
        Self {
            bytes,
            width,
            stride: width,
            count: bytes.len() / width,
        }
    }

    /// One row, which must not be empty.
    pub(crate) fn single(row: &'a [u8]) -> Self {
        Self::packed(row, row.len())
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.count).map(move |index| &self.bytes[index * self.stride..][..self.width])
    }

    /// Byte `at` of each row.
    #[inline(always)]
    pub(crate) fn column(self, at: usize) -> impl Iterator<Item = u8> {
        (0..self.count).map(move |index| self.bytes[index * self.stride + at])
    }

    /// The bytes from the start of the first row to the end of the last. There must be a row.
    pub(crate) fn span(self) -> &'a [u8] {
        &self.bytes[..(self.count - 1) * self.stride + self.width]
    }

    /// Drops the first row that does not have `text` at byte `start`, and all the rows after it.
    pub(super) fn keep_while_equal(&mut self, start: usize, text: &[u8]) {
        for (at, &wanted) in (start..).zip(text) {
            self.count = self
                .column(at)
                .position(|byte| byte != wanted)
                .unwrap_or(self.count);
        }
    }
}
