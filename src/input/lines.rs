//! A cursor over the lines of an input that are not blank.

use std::ops::Range;

use memchr::memchr2;

use super::padding::next_batch;
use super::{BATCH_BYTES, InputBuffer, Line, StridedRows};
use crate::error::{Error, ErrorKind, Location, Result};

const LONGEST_LINE: usize = 64 << 20;
/// The most blank bytes in a row, so that an endless stream of them comes to an end.
pub(crate) const MOST_BLANKS: usize = 64 << 20;
/// Old DOS editors end a file with this byte.
const CTRL_Z: u8 = 0x1A;

pub(crate) struct Lines<'a> {
    buffer: InputBuffer<'a>,
    /// Where the current line's text is in the buffer.
    current: Range<usize>,
    number: u64,
    /// Where the current line starts and ends in the input, if lines were only read one by one.
    offsets: Range<u64>,
    is_closed: bool,
    /// What the user should be told about forms that were accepted, but might be mistakes.
    pub(crate) notes: Vec<String>,
    /// Room for the rows of a batch that have to be copied.
    scratch: Vec<u8>,
}

impl<'a> Lines<'a> {
    /// Starts before the first line of an input, which may have a byte-order mark.
    pub(crate) fn new(buffer: InputBuffer<'a>) -> Result<Self> {
        buffer.decoded().map(Self::of_utf8).map_err(Error::io)
    }

    pub(crate) fn of_bytes(bytes: &'a [u8]) -> Result<Self> {
        Self::new(InputBuffer::of_bytes(bytes))
    }

    /// Starts before the first line of some text, in which a byte-order mark means nothing.
    pub(crate) fn of_utf8(buffer: InputBuffer<'a>) -> Self {
        Self {
            buffer,
            current: 0..0,
            number: 0,
            offsets: 0..0,
            is_closed: false,
            notes: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// The line that [`Self::advance`] last moved to.
    #[inline]
    pub(crate) fn current(&self) -> Line<'_> {
        Line {
            number: self.number,
            text: self.buffer.get(self.current.clone()),
        }
    }

    /// Moves to the next line that is not blank. Returns false at the end of the input.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        let start = self.offsets.end;
        while self.advance_one()? {
            if !self.current().is_blank() {
                return Ok(true);
            }
            if self.offsets.end - start > MOST_BLANKS as u64 {
                let message = "the blank lines up to here are longer than the limit of 64 MiB";
                return Err(Error::new(ErrorKind::Limit, message).at(self.current().location(0..0)));
            }
        }
        Ok(false)
    }

    /// Offers up to `most` rows to `take`, in batches, for as long as each has `width` bytes within
    /// its padding. `take` says how many rows of a batch it takes, and must refuse a row that has a
    /// line end inside. Returns how many rows were taken in all.
    pub(crate) fn take_batches(
        &mut self,
        width: usize,
        most: usize,
        mut take: impl FnMut(StridedRows) -> Result<usize>,
    ) -> Result<usize> {
        let mut taken = 0;
        while taken < most && width + BATCH_BYTES <= LONGEST_LINE {
            let unread = self.buffer.peek(width + "\r\n".len()).map_err(Error::io)?;
            // Batches grow as they are taken, so that a row that is refused wastes little work.
            let wanted = (taken + 1).min(most - taken);
            let Some(batch) = next_batch(unread, width, wanted, &mut self.scratch) else {
                break;
            };
            let count = take(batch.rows)?;
            let Some(last) = batch.last_of(count) else {
                break;
            };
            self.skip(last.line_end, last.lines);
            taken += count;
        }
        Ok(taken)
    }

    /// Everything after the current line, if the whole input is in memory.
    pub(crate) fn unread(&self) -> Option<&'a [u8]> {
        self.buffer.rest()
    }

    /// A copy of the current line and of up to 256 KiB after it, from which an error's cause can be
    /// guessed. No line is passed over, but [`Self::current`] is no longer valid.
    pub(crate) fn look_ahead(&mut self) -> Vec<u8> {
        const MOST: usize = 256 << 10;
        let current = self.current().text;
        let current = current[..current.len().min(MOST)].to_vec();
        let unread = self.buffer.peek(MOST).unwrap_or_default();
        [&current, &b"\n"[..], &unread[..unread.len().min(MOST)]].concat()
    }

    /// Passes over so many `lines`, which take up so many `bytes`, because they were read elsewhere.
    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        self.buffer.consume(bytes);
        self.number += lines;
    }

    /// Ends the input at the current line.
    pub(super) fn close(&mut self) -> Result<()> {
        self.is_closed = true;
        // The rest is still read. Otherwise what is left of a paste would go to the user's shell,
        // and a program that writes into our pipe would fail.
        self.buffer.discard(LONGEST_LINE).map_err(Error::io)
    }

    /// Whether the input ended at a closing line, such as a code fence.
    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(super) fn bytes_before_current(&self) -> u64 {
        self.offsets.start
    }

    pub(crate) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// Moves to the next line, blank or not.
    fn advance_one(&mut self) -> Result<bool> {
        let length = self.next_length()?;
        // Three more bytes show whether the line ends in CRLF, and whether anything follows that.
        let unread = self.buffer.peek(length + 3).map_err(Error::io)?;
        let (text, after) = unread.split_at(length);
        let line_end = if after.starts_with(b"\r\n") {
            2
        } else {
            after.len().min(1)
        };
        let ctrl_z = usize::from(after.len() == line_end && text.last() == Some(&CTRL_Z));
        let start = self.buffer.consume(length + line_end);
        self.current = start..start + length - ctrl_z;
        self.number += 1;
        self.offsets = self.offsets.end..self.offsets.end + (length + line_end) as u64;
        Ok(length + line_end > 0)
    }

    /// Reads until the whole next line is in the buffer, and returns its length.
    fn next_length(&mut self) -> Result<usize> {
        let mut searched = 0;
        loop {
            let unread = self.buffer.peek(searched + 1).map_err(Error::io)?;
            let text = &unread[..unread.len().min(LONGEST_LINE + 1)];
            if let Some(at) = memchr2(b'\n', b'\r', &text[searched..]) {
                return Ok(searched + at);
            }
            if text.len() == searched {
                return Ok(searched);
            }
            if text.len() > LONGEST_LINE {
                let location = Location::new(self.number + 1, text, 0..0);
                let message = "this line is longer than the limit of 64 MiB";
                return Err(Error::new(ErrorKind::Limit, message).at(location));
            }
            searched = text.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_be_exactly_64_mib_whether_mapped_or_read() {
        let bytes = vec![b'7'; LONGEST_LINE + 1];
        for (bytes, expected) in [(&bytes[1..], Ok(true)), (&bytes[..], Err(ErrorKind::Limit))] {
            for buffer in [InputBuffer::of_bytes(bytes), InputBuffer::of_stream(bytes)] {
                assert_eq!(
                    Lines::new(buffer)
                        .unwrap()
                        .advance()
                        .map_err(|error| error.kind),
                    expected
                );
            }
        }
    }
}
