//! A file or standard input, mapped or read.

use std::cell::RefCell;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use clap::ValueEnum;

use super::mmap::MappedFile;
use super::{InputBuffer, Lines};
use crate::error::{Error, ErrorKind, Result};
use crate::support::memory::append;
use crate::support::threads;

/// Near this size, mapping a file and reading it take the same time.
const SMALLEST_WORTH_MAPPING: u64 = 256 << 10;
const SMALLEST_WORTH_A_THREAD: usize = 8 << 20;
/// How much of a cached file Linux maps at one page fault.
const FAULT_AROUND: usize = 64 << 10;

/// When to map a file into memory instead of reading it.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum MmapMode {
    Auto,
    Always,
    Never,
}

pub(crate) struct Source {
    file: File,
    map: Option<MappedFile>,
    /// What has been read from a stream, if a copy of the input may be wanted.
    kept: Option<RefCell<Vec<u8>>>,
}

impl Source {
    /// Opens `path`, or else standard input. A file that cannot be mapped will be read.
    pub(crate) fn open(path: Option<&Path>, mapping: MmapMode) -> io::Result<Self> {
        let file = path.map_or_else(|| as_file(io::stdin()), File::open)?;
        let map = match mapping {
            MmapMode::Auto => MappedFile::new(&file, SMALLEST_WORTH_MAPPING),
            MmapMode::Always => MappedFile::new(&file, 0),
            MmapMode::Never => None,
        };
        Ok(Self {
            file,
            map,
            kept: None,
        })
    }

    /// Makes [`Self::take_copy`] possible, even for a pipe.
    pub(crate) fn keep_what_is_read(&mut self) {
        self.kept = Some(RefCell::default());
    }

    /// The bytes that were parsed. Those of a mapped file are as it holds them now.
    pub(crate) fn take_copy(&self) -> Result<Vec<u8>> {
        let mut copy = self.kept.as_ref().map(RefCell::take).unwrap_or_default();
        if let Some(map) = &self.map {
            append(&mut copy, &map.bytes)?;
        }
        Ok(copy)
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    pub(crate) fn buffer(&self) -> InputBuffer<'_> {
        match (&self.map, &self.kept) {
            (Some(map), _) => InputBuffer::of_bytes(&map.bytes),
            (None, None) => InputBuffer::of_stream(&self.file),
            (None, Some(kept)) => InputBuffer::of_stream(Tee(&self.file, kept)),
        }
    }

    /// Lets `parser` read the lines.
    pub(crate) fn parse<T>(&self, parser: impl FnOnce(&mut Lines) -> Result<T>) -> Result<T> {
        let parse = || parser(&mut Lines::new(self.buffer())?);
        let Some(map) = &self.map else {
            return parse();
        };
        let parsed = paging_ahead(&map.bytes, parse);
        if map.shrank(&self.file) {
            return Err(Error::new(
                ErrorKind::Io,
                "the file shrank while it was read",
            ));
        }
        parsed
    }
}

/// Reads a file, and keeps a copy of what it reads.
struct Tee<'a>(&'a File, &'a RefCell<Vec<u8>>);

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(file, kept) = self;
        let count = file.read(buffer)?;
        append(&mut kept.borrow_mut(), &buffer[..count])?;
        Ok(count)
    }
}

/// Runs `read`, and has the page faults of `map` taken before it gets to them. Each fault would
/// interrupt the parser, and prefetching stops at a page that is not mapped yet. A small map is
/// touched beforehand, and a large one by a second thread.
fn paging_ahead<T>(map: &[u8], read: impl FnOnce() -> T) -> T {
    let finished = AtomicBool::new(false);
    let page_in = || {
        map.iter()
            .step_by(FAULT_AROUND)
            .take_while(|_| !finished.load(Ordering::Relaxed))
            .for_each(|byte| _ = black_box(*byte));
    };
    if map.len() < SMALLEST_WORTH_A_THREAD {
        page_in();
        return read();
    }
    thread::scope(|scope| {
        // Without the thread, the reader simply takes the faults itself.
        _ = threads::spawn_on_other_cpu(scope, page_in);
        let result = read();
        finished.store(true, Ordering::Relaxed);
        result
    })
}

/// A standard stream as a file, which can be mapped, and has no buffer of its own.
#[cfg(unix)]
pub(crate) fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
pub(crate) fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}
