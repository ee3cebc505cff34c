//! The temporary files that stand for a program's standard input and output.
//!
//! With files instead of pipes, nobody has to wait for a program that leaves its input unread. Nor is
//! any output lost, as it is when Node exits while a pipe is full.

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::output::printable_path;
use crate::support::memory::filled;

pub(super) struct Streams {
    input: File,
    output: File,
}

impl Streams {
    /// Makes the files, and gives them to `command`.
    pub(super) fn attach(command: &mut Command, text: &[u8]) -> io::Result<Self> {
        let mut input = tempfile::tempfile()?;
        input.write_all(text)?;
        input.rewind()?;
        _ = input.set_times(FileTimes::new().set_accessed(long_ago()));
        let output = tempfile::tempfile()?;
        command
            .stdin(input.try_clone()?)
            .stdout(output.try_clone()?);
        Ok(Self { input, output })
    }

    pub(super) fn output_length(&self) -> usize {
        let length = self.output.metadata().map_or(0, |metadata| metadata.len());
        length.try_into().unwrap_or(usize::MAX)
    }

    /// Reads up to `most` bytes of the output. The program must have ended.
    pub(super) fn read_output(&mut self, most: usize) -> io::Result<Vec<u8>> {
        let mut text = filled(self.output_length().min(most), 0)?;
        self.output.rewind()?;
        self.output.read_exact(&mut text)?;
        // This write is only a probe. It fails if the disk is full, in which case the output was cut
        // short, and the program must not be blamed for that.
        if text.len() < most {
            self.output.write_all(&[0; 4096])?;
        }
        Ok(text)
    }

    /// Whether the program read its input, if that can be known.
    ///
    /// Reading moves the file's position. Mapping the file or opening `/dev/stdin` does not, but it
    /// changes the time of the last access, if the file system keeps such times.
    pub(super) fn was_input_read(&mut self) -> Option<bool> {
        let was_accessed = |file: &File| Some(file.metadata().ok()?.accessed().ok()? != long_ago());
        if self.input.stream_position().ok()? > 0 || was_accessed(&self.input)? {
            return Some(true);
        }
        // A read of our own shows whether the times are kept. Windows has no `/dev/stdin`.
        self.input.read_exact(&mut [0]).ok()?;
        (cfg!(windows) || was_accessed(&self.input)?).then_some(false)
    }
}

fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30)
}

/// The context for an error with a temporary file.
pub(crate) fn writing_temporary_file() -> String {
    let folder = printable_path(&tempfile::env::temp_dir());
    format!("cannot write a temporary file in {folder}")
}
