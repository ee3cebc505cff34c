//! The unread bytes of an input, whether it is all in memory or still arriving.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::support::memory::ensure_headroom;

/// The buffer starts small, because zeroing it is a good part of the time that a small file takes.
const FIRST_BUFFER: usize = 8 << 10;
/// It grows to this size once a read has filled it.
const USUAL_BUFFER: usize = 64 << 10;
/// Up to this size it stays much longer than a line, so that moving a partial line is rare.
const ROOMY_BUFFER: usize = 512 << 10;
const LARGEST_GROWTH: usize = 16 << 20;

pub(crate) enum ByteOrderMark {
    Utf8,
    Utf16,
}

impl ByteOrderMark {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Some(Self::Utf8),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Some(Self::Utf16),
            _ => None,
        }
    }
}

/// Drops a byte-order mark, and converts `text` to UTF-8 if that marks it as UTF-16. Any other bytes
/// pass through as they are.
pub(crate) fn decoder(text: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(text)
}

pub(crate) struct InputBuffer<'a> {
    /// The whole input if it is borrowed, and otherwise a buffer that is reused.
    bytes: Cow<'a, [u8]>,
    unread: Range<usize>,
    /// Where more bytes come from, until it ends.
    stream: Option<Box<dyn Read + 'a>>,
}

impl<'a> InputBuffer<'a> {
    pub(crate) fn of_bytes(bytes: &'a [u8]) -> Self {
        Self {
            bytes: Cow::Borrowed(bytes),
            unread: 0..bytes.len(),
            stream: None,
        }
    }

    pub(crate) fn of_stream(stream: impl Read + 'a) -> Self {
        let bytes = Cow::Owned(vec![0; FIRST_BUFFER]);
        Self {
            bytes,
            unread: 0..0,
            stream: Some(Box::new(stream)),
        }
    }

    /// Skips a byte-order mark. If it marks UTF-16, the rest is converted to UTF-8 as it is read.
    pub(crate) fn decoded(mut self) -> io::Result<Self> {
        match ByteOrderMark::of(self.peek(3)?) {
            Some(ByteOrderMark::Utf8) => _ = self.consume(3),
            Some(ByteOrderMark::Utf16) => {
                let mut head = Cursor::new(self.bytes);
                head.set_position(self.unread.start as u64);
                let rest = self.stream.unwrap_or_else(|| Box::new(io::empty()));
                let utf16 = head.take(self.unread.len() as u64).chain(rest);
                return Ok(Self::of_stream(decoder(utf16)));
            }
            None => {}
        }
        Ok(self)
    }

    /// The unread bytes: at least `wanted` of them, unless the input ends first.
    #[inline]
    pub(crate) fn peek(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.unread.len() < wanted && self.stream.is_some() {
            self.read_more()?;
        }
        Ok(&self.bytes[self.unread.clone()])
    }

    /// Marks `count` peeked bytes as read, and says where [`Self::get`] finds them.
    #[inline]
    pub(crate) fn consume(&mut self, count: usize) -> usize {
        self.unread.start += count;
        self.unread.start - count
    }

    /// The unread bytes, if the whole input is in memory.
    pub(super) fn rest(&self) -> Option<&'a [u8]> {
        match self.bytes {
            Cow::Borrowed(bytes) => Some(&bytes[self.unread.clone()]),
            Cow::Owned(_) => None,
        }
    }

    /// Ends the input here, but first reads and drops up to `most` more bytes of a stream.
    pub(super) fn discard(&mut self, most: usize) -> io::Result<()> {
        self.unread.start = self.unread.end;
        if let Some(stream) = self.stream.take() {
            io::copy(&mut stream.take(most as u64), &mut io::sink())?;
        }
        Ok(())
    }

    /// Returns bytes that were consumed. They are valid only until the next [`Self::peek`].
    #[inline]
    pub(super) fn get(&self, range: Range<usize>) -> &[u8] {
        &self.bytes[range]
    }

    /// Reads from the stream once. The buffer grows only as bytes arrive, so a wrong size line
    /// cannot make it take memory.
    fn read_more(&mut self) -> io::Result<()> {
        let Some(stream) = &mut self.stream else {
            return Ok(());
        };
        let buffer = self.bytes.to_mut();
        let kept = self.unread.len();
        let was_filled = self.unread.end == buffer.len();
        if self.unread.start > 0 {
            buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..kept;
        }
        if was_filled && buffer.len() < USUAL_BUFFER {
            buffer.resize(USUAL_BUFFER, 0);
        } else if kept == buffer.len() || (buffer.len() < ROOMY_BUFFER && kept > buffer.len() / 8) {
            let growth = buffer.len().min(LARGEST_GROWTH);
            buffer.try_reserve_exact(growth)?;
            ensure_headroom()?;
            buffer.resize(buffer.len() + growth, 0);
        }
        match stream.read(&mut buffer[kept..]) {
            Ok(0) => self.stream = None,
            Ok(count) => self.unread.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
