//! Drains a child's standard error on a thread of its own, so that the child never has to wait to
//! write. Unlike a file, this takes little room however much is written, because the middle is dropped.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use memchr::memmem;

use crate::support::memory::append;
use crate::support::threads;

/// We write this into the pipe once the child has ended, so everything that the child wrote comes
/// before it. Waiting for the pipe to close instead could take for ever, because a process that
/// escaped may hold it open.
const END_MARK: &[u8] = b"\0\xff the end of the run \xfe\0";

/// At least this many bytes are kept at each end. That is enough for the thousand frames that Java
/// prints after a stack overflow.
const KEPT: usize = 256 << 10;

/// The first and the last bytes of a child's standard error. If it was short, each field holds all of it.
#[derive(Default)]
pub(super) struct Kept {
    pub(super) start: Vec<u8>,
    pub(super) end: Vec<u8>,
}

impl Kept {
    fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.start.len() < KEPT {
            append(&mut self.start, bytes)?;
        }
        if self.end.len() > 2 * KEPT {
            self.end.drain(..self.end.len() - KEPT);
        }
        Ok(append(&mut self.end, bytes)?)
    }
}

pub(super) struct Capture {
    writer: PipeWriter,
    bytes_seen: Arc<AtomicUsize>,
    thread: JoinHandle<io::Result<Kept>>,
}

impl Capture {
    /// Also returns the child's end of the pipe.
    pub(super) fn start() -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let bytes_seen = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&bytes_seen);
        let capture = Self {
            writer: writer.try_clone()?,
            bytes_seen,
            thread: threads::builder()?.spawn(move || drain(reader, &counter))?,
        };
        Ok((capture, writer))
    }

    /// About how many bytes the child has written so far, kept or not.
    pub(super) fn bytes_seen(&self) -> usize {
        self.bytes_seen.load(Ordering::Relaxed)
    }

    /// Returns what was kept, however long the thread needs to catch up. The child must have ended.
    pub(super) fn finish(mut self) -> io::Result<Kept> {
        // Node makes its pipes non-blocking, which affects our end too. Any other error means that
        // the thread has failed, and will say why.
        while let Err(error) = self.writer.write_all(END_MARK)
            && error.kind() == io::ErrorKind::WouldBlock
        {
            thread::yield_now();
        }
        self.thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn drain(mut pipe: PipeReader, bytes_seen: &AtomicUsize) -> io::Result<Kept> {
    let mut kept = Kept::default();
    let mut buffer = [0; 64 << 10];
    let mut filled = 0;
    loop {
        filled += match pipe.read(&mut buffer[filled..]) {
            Ok(0) => return Ok(kept),
            Ok(count) => count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        // The last few bytes may be the start of the mark, so they are held back for the next read.
        let mark = memmem::find(&buffer[..filled], END_MARK);
        let taken = mark.unwrap_or(filled.saturating_sub(END_MARK.len()));
        kept.add(&buffer[..taken])?;
        bytes_seen.fetch_add(taken, Ordering::Relaxed);
        if mark.is_some() {
            return Ok(kept);
        }
        buffer.copy_within(taken..filled, 0);
        filled -= taken;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn returns_all_that_was_written_although_the_pipe_is_still_open() {
        for length in (0..30).chain(65_500..65_560).chain([2 * KEPT]) {
            let written = Vec::from_iter((0..length).map(|at| at as u8));
            let (capture, mut child_end) = Capture::start().unwrap();
            child_end.write_all(&written).unwrap();
            assert!(capture.finish().unwrap().end == written, "{length}");
        }
    }

    #[test]
    fn keeps_both_ends_of_a_flood() {
        let written = Vec::from_iter((0..10 * KEPT).map(|at| (at % 251) as u8));
        let (capture, mut child_end) = Capture::start().unwrap();
        child_end.write_all(&written).unwrap();
        let Kept { start, end } = capture.finish().unwrap();
        assert!(written.starts_with(&start) && written.ends_with(&end));
        for part in [start, end] {
            assert!((KEPT..3 * KEPT).contains(&part.len()));
        }
    }
}
