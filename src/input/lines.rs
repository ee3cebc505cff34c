//! A cursor over the lines that hold something.

use std::ops::Range;

use memchr::memchr2;

use super::{Line, Window};
use crate::error::{Error, Kind, Place, Result};
use crate::wording::{counted, quoted};

const LONGEST_LINE: usize = 64 << 20;
/// The most bytes in a row that hold nothing, so that an endless stream of them ends.
pub(crate) const MOST_BLANKS: usize = 64 << 20;
/// A title must end within this many bytes.
const TITLE_BYTES: u64 = 4 << 10;
const CTRL_Z: u8 = 0x1A;

pub(crate) struct Lines<'a> {
    window: Window<'a>,
    current: Range<usize>,
    number: u64,
    /// How many bytes came before the current line, and before the next, without clean lines.
    offsets: Range<u64>,
    notes: Vec<String>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(window: Window<'a>) -> Result<Self> {
        let window = window.decoded().map_err(Error::io)?;
        Ok(Self {
            window,
            current: 0..0,
            number: 0,
            offsets: 0..0,
            notes: Vec::new(),
        })
    }

    /// The line that [`Self::advance`] last moved to, without its line end.
    #[inline]
    pub(crate) fn current(&self) -> Line<'_> {
        Line {
            number: self.number,
            text: self.window.get(self.current.clone()),
        }
    }

    /// Tells the user about a form that was accepted but might be a mistake.
    pub(crate) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Moves past the title, if any, to the first line that starts with a number.
    /// Returns whether there was a title.
    pub(crate) fn skip_title(&mut self) -> Result<bool> {
        const MOST_QUOTED: usize = 3;
        let mut first: Option<Place> = None;
        let mut quotes = Vec::new();
        while self.advance()? {
            let line = self.current();
            if line.starts_with_number() {
                if !quotes.is_empty() {
                    let skipped = counted(quotes.len(), "title line");
                    let more = if quotes.len() > MOST_QUOTED {
                        ", ..."
                    } else {
                        ""
                    };
                    quotes.truncate(MOST_QUOTED);
                    self.note(format!("skipped {skipped}: {}{more}", quotes.join(", ")));
                }
                return Ok(first.is_some());
            }
            if let Some(at) = memchr::memchr(0, line.text) {
                return Err(line.stray(at, Kind::Encoding, "text"));
            }
            first.get_or_insert_with(|| line.place(0..line.text.len()));
            if self.offsets.start + line.text.len() as u64 > TITLE_BYTES {
                break;
            }
            quotes.push(quoted(line.trimmed()));
        }
        let Some(first) = first else {
            return Err(Error::new(Kind::Empty, "the input is empty"));
        };
        let message = "the size line is missing: no line in the first 4 KiB starts with a number";
        Err(Error::new(Kind::Size, message)
            .at(first)
            .hint("put the size on a line above the rows"))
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
                return Err(Error::new(Kind::Limit, message).at(self.current().place(0..0)));
            }
        }
        Ok(false)
    }

    /// Passes over up to `most` lines of `width` bytes and an LF or CRLF, without searching for
    /// their ends, for as long as `take` takes them. It must refuse line ends and blanks.
    /// Returns how many were taken.
    #[inline(always)]
    pub(crate) fn take_clean(
        &mut self,
        width: usize,
        most: usize,
        mut take: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<usize> {
        let mut taken = 0;
        loop {
            let unread = self.window.peek(width + 2).map_err(Error::io)?;
            let mut rest = unread;
            while taken < most
                && let Some((text, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
                    rest.split_at_checked(width)
                && take(text)?
            {
                (rest, taken) = (after, taken + 1);
            }
            let length = unread.len() - rest.len();
            if length == 0 {
                self.number += taken as u64;
                return Ok(taken);
            }
            self.window.consume(length);
        }
    }

    fn advance_one(&mut self) -> Result<bool> {
        let length = self.next_length()?;
        // Three bytes more show a CRLF, and whether anything follows it.
        let unread = self.window.peek(length + 3).map_err(Error::io)?;
        let (text, after) = unread.split_at(length);
        let line_end = if after.starts_with(b"\r\n") {
            2
        } else {
            after.len().min(1)
        };
        let ctrl_z = usize::from(after.len() == line_end && text.last() == Some(&CTRL_Z));
        let start = self.window.consume(length + line_end);
        self.current = start..start + length - ctrl_z;
        self.number += 1;
        self.offsets = self.offsets.end..self.offsets.end + (length + line_end) as u64;
        Ok(length + line_end > 0)
    }

    /// The length of the next line, which is then in the window.
    fn next_length(&mut self) -> Result<usize> {
        let mut searched = 0;
        loop {
            let unread = self.window.peek(searched + 1).map_err(Error::io)?;
            let text = &unread[..unread.len().min(LONGEST_LINE + 1)];
            if let Some(at) = memchr2(b'\n', b'\r', &text[searched..]) {
                return Ok(searched + at);
            }
            if text.len() == searched {
                return Ok(searched);
            }
            if text.len() > LONGEST_LINE {
                let place = Place::new(self.number + 1, text, 0..0);
                let message = "this line is longer than the limit of 64 MiB";
                return Err(Error::new(Kind::Limit, message).at(place));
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
        assert_eq!(lines_of(titled(4096).as_bytes()).skip_title(), Ok(true));
        assert_eq!(
            lines_of(titled(4097).as_bytes())
                .skip_title()
                .unwrap_err()
                .kind,
            Kind::Size
        );
    }

    #[test]
    fn a_line_may_be_exactly_64_mib_whether_mapped_or_read() {
        let bytes = vec![b'7'; LONGEST_LINE + 1];
        for (bytes, expected) in [(&bytes[1..], Ok(true)), (&bytes[..], Err(Kind::Limit))] {
            for window in [Window::of_bytes(bytes), Window::of_stream(bytes)] {
                assert_eq!(
                    Lines::new(window)
                        .unwrap()
                        .advance()
                        .map_err(|error| error.kind),
                    expected
                );
            }
        }
    }
}
