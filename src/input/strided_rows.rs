//! Lines or rows of one width, evenly spaced, so that a loop can run down them.

/// The most in a batch of several lines. Whoever reads one prefetches this far ahead, since the
/// line ends of the next are looked at first.
pub(crate) const BATCH_BYTES: usize = 8 << 10;

#[derive(Clone, Copy)]
pub(crate) struct StridedRows<'a> {
    /// From the start of the first on. It may go on after the last.
    pub(crate) bytes: &'a [u8],
    pub(crate) width: usize,
    /// From the start of one to the start of the next.
    pub(crate) stride: usize,
    pub(crate) count: usize,
}

impl<'a> StridedRows<'a> {
    /// `bytes` cut into pieces of `width`, which is at least 1.
    pub(crate) fn packed(bytes: &'a [u8], width: usize) -> Self {
        let (stride, count) = (width, bytes.len() / width);
        Self {
            bytes,
            width,
            stride,
            count,
        }
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.count).map(move |index| &self.bytes[index * self.stride..][..self.width])
    }

    /// Byte `at` of each.
    #[inline(always)]
    pub(crate) fn column(self, at: usize) -> impl Iterator<Item = u8> {
        (0..self.count).map(move |index| self.bytes[index * self.stride + at])
    }

    /// From the start of the first to the end of the last, of which there must be one.
    pub(crate) fn span(self) -> &'a [u8] {
        &self.bytes[..(self.count - 1) * self.stride + self.width]
    }

    /// Ends the batch before the first that does not have `text` at `start`.
    pub(super) fn keep_while(&mut self, start: usize, text: &[u8]) {
        for (at, &wanted) in (start..).zip(text) {
            self.count = self
                .column(at)
                .position(|byte| byte != wanted)
                .unwrap_or(self.count);
        }
    }
}
