//! Starts a program, watches it, and stops it.

use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use super::capture::{Capture, Keep};
use super::launch::{self, Language};
use super::platform::Supervisor;
use super::run::{Cost, Ending, Limits, Run, Usage};
use crate::support::cleanup::Cleanup;

pub(crate) const MOST_OUTPUT: usize = 32 << 20;
/// Enough for the thousand frames of Java's stack overflow.
const KEPT_ERRORS: usize = 256 << 10;
/// A run that only waits is stopped at this many times the limit.
const PATIENCE: u32 = 3;
/// A longer gap between two looks means that this process was suspended, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(500);

const CANNOT_WATCH: &str = "cannot watch over the program";

pub(crate) struct Program<'a> {
    name: &'a Path,
    arguments: &'a [OsString],
    pub(crate) limits: Limits,
    supervisor: Supervisor,
}

impl<'a> Program<'a> {
    pub(crate) fn new(name: &'a Path, arguments: &'a [OsString], limits: Limits) -> Result<Self> {
        launch::check_first_line(name)?;
        let supervisor = Supervisor::new(limits).context(CANNOT_WATCH)?;
        Ok(Self {
            name,
            arguments,
            limits,
            supervisor,
        })
    }

    pub(crate) fn language(&self) -> Language {
        Language::of(self.name)
    }

    pub(crate) fn run(&mut self, input: &[u8]) -> Result<Run> {
        let (mut input, stdin) = input_file(input).context("cannot write a temporary file")?;
        let (output, stdout) = Capture::start(Keep::First(MOST_OUTPUT)).context(CANNOT_WATCH)?;
        let (errors, stderr) = Capture::start(Keep::Last(KEPT_ERRORS)).context(CANNOT_WATCH)?;
        let mut command = Command::new(self.name);
        command
            .args(self.arguments)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr);

        let mut cleanup = Cleanup::new();
        let child = self.supervisor.spawn(command, &mut cleanup);
        let mut child = child.map_err(|error| launch::cannot_start(self.name, error))?;
        let (clock, mut usage, waited) = self.watch(&mut child, &output).context(CANNOT_WATCH)?;
        let (status, at_end) = self.supervisor.stop(child).context(CANNOT_WATCH)?;
        cleanup.cancel();
        usage.include(at_end);

        let (output, errors) = (output.finish()?, errors.finish()?);
        let within_limits = if waited {
            Ending::Waited
        } else {
            Ending::Exited(status)
        };
        Ok(Run {
            ending: self
                .exceeded(clock, usage, output.len())
                .unwrap_or(within_limits),
            cost: Cost {
                time: clock.min(usage.cpu),
                memory: Some(usage.memory).filter(|&bytes| bytes > 0),
            },
            output,
            errors,
            read_input: was_read(&mut input).unwrap_or(true),
            deep_stack: usage.stack > self.limits.memory / 2,
        })
    }

    /// Waits until the program ends or must be stopped. Returns the time by the clock, what the
    /// program used, and whether it only waited.
    fn watch(
        &mut self,
        child: &mut Child,
        output: &Capture,
    ) -> io::Result<(Duration, Usage, bool)> {
        let (mut last_look, mut clock, mut usage) =
            (Instant::now(), Duration::ZERO, Usage::default());
        loop {
            thread::sleep((clock / 16).clamp(Duration::from_micros(400), Duration::from_millis(5)));
            let before = std::mem::replace(&mut last_look, Instant::now());
            clock += (last_look - before).min(LONGEST_GAP);
            usage.include(self.supervisor.usage());
            // Asked first, since a program that has just ended is not runnable either.
            let waits = clock / PATIENCE > self.limits.time && !self.supervisor.is_runnable();
            let is_over = Supervisor::has_ended(child)?
                || self.exceeded(clock, usage, output.len()?).is_some();
            if is_over || waits {
                return Ok((clock, usage, !is_over));
            }
        }
    }

    fn exceeded(&self, clock: Duration, usage: Usage, output: usize) -> Option<Ending> {
        [
            (usage.memory > self.limits.memory, Ending::OverMemory),
            (output > MOST_OUTPUT, Ending::OverOutput),
            (clock.min(usage.cpu) > self.limits.time, Ending::OverTime),
        ]
        .into_iter()
        .find_map(|(exceeded, ending)| exceeded.then_some(ending))
    }
}

/// Two handles of a file, as in the replay line: it has an end, and nobody waits if it goes unread.
fn input_file(input: &[u8]) -> io::Result<(File, File)> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    _ = file.set_times(FileTimes::new().set_accessed(long_ago()));
    Ok((file.try_clone()?, file))
}

/// Mapping the file, or opening `/dev/stdin`, does not move its position but is an access.
fn was_read(file: &mut File) -> io::Result<bool> {
    Ok(file.stream_position()? > 0 || file.metadata()?.accessed()? != long_ago())
}

fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30)
}
