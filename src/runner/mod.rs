//! One run of someone's program, within limits. This is not a sandbox.

mod capture;
#[cfg(target_os = "linux")]
mod descendants;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use self::capture::{Capture, Keep};
use self::platform::Supervisor;
use crate::cleanup::Cleanup;
use crate::error::{Error, Result};
use crate::wording::printable_path;

pub(crate) const MOST_OUTPUT: usize = 32 << 20;
const KEPT_ERRORS: usize = 4 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// By the clock.
    pub(crate) time: Duration,
    /// Resident bytes, of the program and its descendants together.
    pub(crate) memory: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    OverTime,
    OverMemory,
    OverOutput,
}

pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) output: Vec<u8>,
    /// The end of its standard error.
    pub(crate) errors: Vec<u8>,
    pub(crate) time: Duration,
    pub(crate) peak_memory: u64,
}

pub(crate) struct Program<'a> {
    name: &'a Path,
    arguments: &'a [OsString],
    limits: Limits,
    supervisor: Supervisor,
}

impl<'a> Program<'a> {
    pub(crate) fn new(name: &'a Path, arguments: &'a [OsString], limits: Limits) -> Self {
        Self {
            name,
            arguments,
            limits,
            supervisor: Supervisor::new(),
        }
    }

    pub(crate) fn run(&mut self, input: &[u8]) -> Result<Run> {
        // A file, as in the replay command: it has an end, and nobody waits if it goes unread.
        let stdin = tempfile::tempfile()
            .and_then(|mut file| {
                file.write_all(input)
                    .and_then(|()| file.rewind())
                    .map(|()| file)
            })
            .map_err(|error| Error::io(error).during("cannot write a temporary file"))?;
        self.supervise(stdin)
            .map_err(|error| Error::io(error).during(&self.cannot_start()))
    }

    fn supervise(&mut self, stdin: std::fs::File) -> io::Result<Run> {
        let ((output, stdout), (errors, stderr)) = (io::pipe()?, io::pipe()?);
        let output = Capture::start(output, Keep::First(MOST_OUTPUT))?;
        let errors = Capture::start(errors, Keep::Last(KEPT_ERRORS))?;

        let mut command = Command::new(self.name);
        command
            .args(self.arguments)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr);
        let mut cleanup = Cleanup::new();
        let mut child = self.supervisor.spawn(command, &mut cleanup)?;
        let watched = self.watch(&mut child, &output);
        let (status, memory_at_exit) = self.supervisor.stop(child)?;
        cleanup.cancel();
        let (time, sampled_memory) = watched?;

        let (output, errors) = (output.finish()?, errors.finish()?);
        let peak_memory = sampled_memory.max(memory_at_exit);
        let ending = self
            .exceeded(time, peak_memory, output.len())
            .unwrap_or(Ending::Exited(status));
        Ok(Run {
            ending,
            output,
            errors,
            time,
            peak_memory,
        })
    }

    /// Waits until the program ends or goes over a limit, and returns its time and peak memory.
    fn watch(&mut self, child: &mut Child, output: &Capture) -> io::Result<(Duration, u64)> {
        let (start, mut memory) = (Instant::now(), 0);
        loop {
            thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_micros(400), Duration::from_millis(5)),
            );
            let time = start.elapsed();
            if Supervisor::has_ended(child)? {
                return Ok((time, memory));
            }
            memory = memory.max(self.supervisor.memory());
            if self.exceeded(time, memory, output.len()?).is_some() {
                return Ok((time, memory));
            }
        }
    }

    fn exceeded(&self, time: Duration, memory: u64, output: usize) -> Option<Ending> {
        [
            (memory > self.limits.memory, Ending::OverMemory),
            (output > MOST_OUTPUT, Ending::OverOutput),
            (time > self.limits.time, Ending::OverTime),
        ]
        .into_iter()
        .find_map(|(exceeded, ending)| exceeded.then_some(ending))
    }

    fn cannot_start(&self) -> String {
        let name = printable_path(self.name);
        let is_bare = self.name.parent() == Some(Path::new(""));
        if is_bare && self.name.is_file() {
            format!("cannot start `{name}` (did you mean `./{name}`?)")
        } else if name.contains(' ') {
            format!("cannot start `{name}` (no shell splits it: give each word as an argument)")
        } else {
            format!("cannot start `{name}`")
        }
    }
}
