//! A file or standard input, mapped or read.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, IsTerminal, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use memmap2::{Mmap, MmapOptions};

use super::Window;

// In bytes. `docs/performance.md` has the measurements.
const SMALLEST_WORTH_MAPPING: u64 = 256 << 10;
const SMALLEST_WORTH_A_THREAD: usize = 16 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mapping {
    #[default]
    Auto,
    Always,
    Never,
}

pub(crate) struct Source {
    file: File,
    /// The mapped bytes, and the length that the file had.
    map: Option<(Mmap, u64)>,
}

impl Source {
    /// Opens `path`, or else standard input.
    pub(crate) fn open(path: Option<&Path>) -> io::Result<Self> {
        let file = path.map_or_else(|| as_file(io::stdin()), File::open)?;
        Ok(Self { file, map: None })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Maps the rest of the file if that is wanted and possible; otherwise it will be read.
    ///
    /// Should the file shrink under the map, the process prints `last_words` and exits with 2.
    pub(crate) fn try_map(&mut self, mapping: Mapping, last_words: String) {
        // Never 0: files in /proc claim that size and have content.
        let smallest = match mapping {
            Mapping::Auto => SMALLEST_WORTH_MAPPING,
            Mapping::Always => 1,
            Mapping::Never => return,
        };
        let Ok(metadata) = self.file.metadata() else {
            return;
        };
        if !metadata.is_file() || metadata.len() < smallest {
            return;
        }
        // Standard input may be partly read already.
        let Ok(offset) = self.file.stream_position() else {
            return;
        };
        let Some(rest @ 1..) = metadata.len().checked_sub(offset) else {
            return;
        };
        let Ok(rest) = usize::try_from(rest) else {
            return;
        };

        #[cfg(unix)]
        super::shrink_guard::install(last_words);
        #[cfg(not(unix))]
        drop(last_words); // Windows refuses to truncate a mapped file.

        // SAFETY: Another process could change the file under the map. Its bytes are only ever
        // treated as untrusted data, and a file that shrinks ends the run through the guard above.
        let Ok(map) = (unsafe { MmapOptions::new().offset(offset).len(rest).map(&self.file) })
        else {
            return;
        };
        // Whoever shares the descriptor finds it where reading would have left it.
        _ = self.file.seek(SeekFrom::Start(metadata.len()));
        self.map = Some((map, metadata.len()));
    }

    pub(crate) fn window(&self) -> Window<'_> {
        match &self.map {
            Some((map, _)) => Window::of_bytes(map),
            None => Window::of_stream(&self.file),
        }
    }

    /// Runs `read`. Meanwhile a second thread takes the page faults of a large map, which would
    /// otherwise be a quarter of the reader's time.
    pub(crate) fn paging_ahead<T>(&self, read: impl FnOnce() -> T) -> T {
        let Some((map, _)) = self
            .map
            .as_ref()
            .filter(|(map, _)| map.len() >= SMALLEST_WORTH_A_THREAD)
        else {
            return read();
        };
        let finished = AtomicBool::new(false);
        thread::scope(|scope| {
            // Without the thread, the reader simply takes the faults itself.
            _ = thread::Builder::new().spawn_scoped(scope, || {
                let pages = map.iter().step_by(16 << 10);
                pages
                    .take_while(|_| !finished.load(Ordering::Relaxed))
                    .for_each(|byte| _ = black_box(*byte));
            });
            let result = read();
            finished.store(true, Ordering::Relaxed);
            result
        })
    }

    /// A cut inside a map's last page raises no signal: the lost bytes just read as zeros.
    pub(crate) fn shrank_under_map(&self) -> bool {
        let Some((_, length)) = self.map else {
            return false;
        };
        self.file.metadata().is_ok_and(|now| now.len() < length)
    }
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
