//! One run of someone's program, within limits. This is not a sandbox.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::capture::{Capture, Keep};
use super::platform::Supervisor;
use crate::judge::Verdict;
use crate::wording::printable_path;

pub(super) const MOST_OUTPUT: usize = 32 << 20;
const KEPT_ERRORS: usize = 4 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// By the clock.
    pub(crate) time: Duration,
    /// Resident bytes, of the program and its descendants together.
    pub(crate) memory: u64,
}

/// A signal asked this process to end. The program and its descendants are gone already.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted(pub(super) i32);

impl Interrupted {
    /// Ends this process as the signal would have, so that a calling shell stops too.
    pub(crate) fn pass_on(&self) {
        super::platform::die_of(self.0);
    }
}

#[derive(Clone, Copy)]
pub(super) enum Ending {
    Exited(ExitStatus),
    /// It went over a limit.
    Stopped(Verdict),
}

pub(crate) struct Run {
    pub(super) ending: Ending,
    pub(crate) output: Vec<u8>,
    /// The end of its standard error.
    pub(crate) errors: Vec<u8>,
    pub(super) time: Duration,
    pub(super) peak_memory: u64,
}

pub(crate) struct Program<'a> {
    name: &'a Path,
    arguments: &'a [OsString],
    limits: Limits,
    supervisor: Supervisor,
}

impl<'a> Program<'a> {
    pub(crate) fn new(command: &'a [OsString], limits: Limits) -> Result<Self> {
        let (name, arguments) = command.split_first().context("no command is given")?;
        let supervisor = Supervisor::new().context("cannot watch over child processes")?;
        Ok(Self {
            name: Path::new(name),
            arguments,
            limits,
            supervisor,
        })
    }

    pub(super) fn run(&mut self, input: &[u8]) -> Result<Run> {
        // A file, as in the replay command: it has an end, and nobody waits if it goes unread.
        let stdin = tempfile::tempfile()
            .and_then(|mut file| {
                file.write_all(input)
                    .and_then(|()| file.rewind())
                    .map(|()| file)
            })
            .context("cannot write a temporary file")?;
        let ((output, stdout), (errors, stderr)) = (io::pipe()?, io::pipe()?);
        let output = Capture::start(output, Keep::First(MOST_OUTPUT))?;
        let errors = Capture::start(errors, Keep::Last(KEPT_ERRORS))?;

        let mut command = Command::new(self.name);
        command
            .args(self.arguments)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr);
        let mut child = Supervisor::spawn(command).with_context(|| self.cannot_start())?;
        let watched = self.watch(&mut child, &output);
        let (status, memory_at_exit) = self.supervisor.stop(child)?;
        let (time, sampled_memory) = watched?;

        let (output, errors) = (output.finish(), errors.finish());
        let peak_memory = sampled_memory.max(memory_at_exit);
        let ending = self
            .exceeded(time, peak_memory, output.len())
            .map_or(Ending::Exited(status), Ending::Stopped);
        Ok(Run {
            ending,
            output,
            errors,
            time,
            peak_memory,
        })
    }

    /// Waits until the program ends or goes over a limit, and returns its time and peak memory.
    fn watch(&mut self, child: &mut Child, output: &Capture) -> Result<(Duration, u64)> {
        let (start, mut memory) = (Instant::now(), 0);
        loop {
            thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_micros(400), Duration::from_millis(5)),
            );
            if let Some(signal) = self.supervisor.interruption() {
                return Err(Interrupted(signal).into());
            }
            let time = start.elapsed();
            if Supervisor::has_ended(child)? {
                return Ok((time, memory));
            }
            memory = memory.max(self.supervisor.memory());
            if self.exceeded(time, memory, output.len()).is_some() {
                return Ok((time, memory));
            }
        }
    }

    fn exceeded(&self, time: Duration, memory: u64, output: usize) -> Option<Verdict> {
        [
            (memory > self.limits.memory, Verdict::MemoryLimit),
            (output > MOST_OUTPUT, Verdict::OutputLimit),
            (time > self.limits.time, Verdict::TimeLimit),
        ]
        .into_iter()
        .find_map(|(exceeded, verdict)| exceeded.then_some(verdict))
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
