//! A cursor over the lines that hold something.

use std::ops::Range;

use memchr::memchr2;

use super::padding::padded_rows;
use super::{BATCH_BYTES, InputBuffer, Line, StridedRows, likely_causes};
use crate::error::{Error, ErrorKind, Location, Result};
use crate::support::text::{counted, grouped, quoted};

const LONGEST_LINE: usize = 64 << 20;
/// The most bytes in a row that hold nothing, so that an endless stream of them ends.
pub(crate) const MOST_BLANKS: usize = 64 << 20;
/// A title must end within this many bytes.
const TITLE_BYTES: u64 = 4 << 10;
/// Fewer rows with the same padding are not worth a batch of their own.
const SHORTEST_RUN: usize = 32;
const CTRL_Z: u8 = 0x1A;

pub(crate) struct Lines<'a> {
    buffer: InputBuffer<'a>,
    current: Range<usize>,
    number: u64,
    /// How many bytes came before the current line, and before the next, without batches.
    offsets: Range<u64>,
    was_closed: bool,
    /// What the user should be told about forms that were accepted, but might be mistakes.
    pub(crate) notes: Vec<String>,
    /// The last batch whose rows had to be copied.
    packed: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    pub(crate) unread: usize,
    lines: u64,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(buffer: InputBuffer<'a>) -> Result<Self> {
        buffer.decoded().map(Self::undecoded).map_err(Error::io)
    }

    pub(crate) fn of_bytes(bytes: &'a [u8]) -> Result<Self> {
        Self::new(InputBuffer::of_bytes(bytes))
    }

    fn undecoded(buffer: InputBuffer<'a>) -> Self {
        Self {
            buffer,
            current: 0..0,
            number: 0,
            offsets: 0..0,
            was_closed: false,
            notes: Vec::new(),
            packed: Vec::new(),
        }
    }

    /// The line that [`Self::advance`] last moved to, without its line end.
    #[inline]
    pub(crate) fn current(&self) -> Line<'_> {
        Line {
            number: self.number,
            text: self.buffer.get(self.current.clone()),
        }
    }

    /// Tells the user about a form that was accepted but might be a mistake.
    pub(crate) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// Moves past the title, if any, to the first line that starts with a number.
    /// Returns the title's last line.
    pub(crate) fn skip_title(&mut self) -> Result<Option<Vec<u8>>> {
        const MOST_QUOTED: usize = 3;
        let (mut first, mut title, mut likely_cause) = (None, Vec::new(), None);
        while self.advance()? {
            let line = self.current();
            if line.starts_with_number() {
                if !title.is_empty() {
                    let quote = |text: &Vec<u8>| quoted(text);
                    let mut quotes = Vec::from_iter(title.iter().take(MOST_QUOTED).map(quote));
                    quotes.extend((title.len() > MOST_QUOTED).then(|| "...".to_owned()));
                    let skipped = counted(title.len(), "title line");
                    self.note(format!("skipped {skipped}: {}", quotes.join(", ")));
                }
                return Ok(title.pop());
            }
            if let Some(at) = memchr::memchr(0, line.text) {
                return Err(line.stray(at, ErrorKind::Encoding, "text"));
            }
            first.get_or_insert_with(|| line.location(0..line.text.len()));
            let looks =
                likely_causes::markup(line.text).or_else(|| likely_causes::labelled_row(line.text));
            likely_cause = looks.or(likely_cause);
            if self.offsets.start + line.text.len() as u64 > TITLE_BYTES {
                break;
            }
            title.push(line.trimmed().to_vec());
        }
        let Some(first) = first else {
            return Err(Error::new(ErrorKind::Empty, "the input is empty"));
        };
        let message = "the size line is missing: no line in the first 4 KiB starts with a number";
        let hint = "put the size on a line just above the rows, and delete any long title";
        Err(Error::new(ErrorKind::Size, message)
            .at(first)
            .with_hint(hint)
            .with_likely_cause(likely_cause))
    }

    /// Like [`Self::advance`], but a line that ends a pasted sample is the end of the input, unless
    /// it `could_be_row`.
    pub(crate) fn advance_in_sample(
        &mut self,
        could_be_row: impl Fn(Line) -> bool,
    ) -> Result<bool> {
        let more = self.advance()?;
        let line = self.current();
        if !more || !line.ends_sample() || could_be_row(line) {
            return Ok(more);
        }
        let (number, text) = (grouped(line.number), quoted(line.trimmed()));
        self.note(format!("skipped line {number} and all after it: {text}"));
        self.was_closed = true;
        // What is left of a paste would go to the shell, and a pipe's writer would fail.
        self.buffer.discard(LONGEST_LINE).map_err(Error::io)?;
        Ok(false)
    }

    /// Whether [`Self::advance_in_sample`] has met the line that ends a sample.
    pub(crate) fn was_closed(&self) -> bool {
        self.was_closed
    }

    /// Moves to the next line that holds something. Returns false at the end of the input.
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

    /// A second cursor, on a line near the middle of what is unread, if that is all in memory and
    /// has at least `least` bytes. It counts its lines from there.
    pub(crate) fn fork(&self, least: usize) -> Option<Self> {
        let rest = self.buffer.rest().filter(|rest| rest.len() >= least)?;
        let half = &rest[rest.len() / 2..];
        let mut fork = Self::undecoded(InputBuffer::of_bytes(
            &half[memchr::memchr(b'\n', half)? + 1..],
        ));
        let is_on_line = fork.advance().ok()?;
        fork.number = 0;
        is_on_line.then_some(fork)
    }

    /// Where this cursor stands, for comparing it with a fork.
    pub(crate) fn bookmark(&self) -> Bookmark {
        let unread = self.buffer.rest().map_or(0, <[u8]>::len);
        Bookmark {
            unread,
            lines: self.number,
        }
    }

    /// Goes on to `end`, from the line on which its fork began.
    pub(crate) fn jump(&mut self, end: Bookmark) {
        self.buffer.consume(self.bookmark().unread - end.unread);
        self.number += end.lines;
    }

    /// Offers up to `most` rows to `take`, in batches, for as long as each has `width` bytes within
    /// its padding. `take` says how many of a batch it takes, and must refuse a row that has a line
    /// end inside. Returns how many were taken in all.
    pub(crate) fn take_batches(
        &mut self,
        width: usize,
        most: usize,
        mut take: impl FnMut(StridedRows) -> Result<usize>,
    ) -> Result<usize> {
        let mut taken = 0;
        while taken < most && width + BATCH_BYTES <= LONGEST_LINE {
            let bytes = self.buffer.peek(width + 2).map_err(Error::io)?;
            let near = &bytes[..bytes.len().min(width + BATCH_BYTES)];
            let Some(first) = padded_rows(near, width).next() else {
                break;
            };
            // Batches grow as they are taken, so that a row that is refused wastes little.
            let wanted = (near.len() / first.line_end)
                .min(taken + 1)
                .min(most - taken);
            let alike = first.and_its_like(bytes, width, wanted);
            let (count, length, lines) = if alike.count >= wanted.min(SHORTEST_RUN) {
                let count = take(alike)?;
                (count, count * first.line_end, count as u64 * first.lines)
            } else {
                // The rows are unevenly spaced, so they are copied together.
                self.packed.clear();
                let mut last = first;
                for row in padded_rows(near, width).take(wanted) {
                    self.packed.extend_from_slice(&near[row.start..][..width]);
                    last = row;
                }
                let packed = StridedRows::packed(&self.packed, width);
                let count = take(packed)?;
                if (1..packed.count).contains(&count) {
                    last = padded_rows(near, width).nth(count - 1).unwrap_or(last);
                }
                (count, last.line_end, last.lines)
            };
            if count == 0 {
                break;
            }
            self.buffer.consume(length);
            self.number += lines;
            taken += count;
        }
        Ok(taken)
    }

    fn advance_one(&mut self) -> Result<bool> {
        let length = self.next_length()?;
        // Three bytes more show a CRLF, and whether anything follows it.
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

    /// The length of the next line, which is then in the buffer.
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
    use crate::testing::lines_of;

    #[test]
    fn a_title_ends_within_4_kib() {
        let titled = |length| format!("{}\n7\n", "t".repeat(length));
        assert_eq!(
            lines_of(titled(4096).as_bytes()).skip_title(),
            Ok(Some(vec![b't'; 4096]))
        );
        assert_eq!(
            lines_of(titled(4097).as_bytes())
                .skip_title()
                .unwrap_err()
                .kind,
            ErrorKind::Size
        );
    }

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
