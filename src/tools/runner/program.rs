//! Starts a program, watches it, and stops it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use anyhow::{Context, Result, ensure};

use super::capture::Capture;
use super::java;
use super::language::Language;
use super::launch;
use super::platform::Supervisor;
use super::shell::shell_words;
use super::streams::{Streams, writing_temporary_file};
use super::usage::{Cost, Limits, Usage};
use crate::input::buffer::ByteOrderMark;
use crate::support::cleanup::{Cleanup, is_interrupted};

/// A solution that only waits is stopped at this many times the time limit.
const PATIENCE: u32 = 3;
/// A longer gap between two measurements means that this process was suspended, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// The memory limit is meant for Java's heap, so the JVM gets this much more for itself and its stack.
const JVM_ALLOWANCE: u64 = 256 << 20;

const CANNOT_WATCH: &str = "cannot watch over the program";

pub(crate) struct Program {
    /// The program and its arguments, as they are run.
    command: Vec<OsString>,
    /// The program's working folder. Without one, it inherits this process's.
    pub(crate) folder: Option<PathBuf>,
    /// Environment variables that the program gets besides the inherited ones.
    pub(crate) variables: Vec<(&'static str, OsString)>,
    pub(crate) language: Language,
    pub(crate) limits: Limits,
    /// A compiler is stopped at the time limit even if it only waits. Its files may have any size,
    /// because javac under ZGC keeps its heap in a file as large as a quarter of the machine's memory.
    pub(crate) is_compiler: bool,
    /// Whether this is a JVM whose heap we have set to the memory limit.
    pub(crate) has_heap_limit: bool,
    /// The memory limit, with any allowance.
    most_memory: u64,
    supervisor: Supervisor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    OverTime,
    /// The program was stopped long after the time limit, while it was not asking for a CPU.
    Waited,
    OverMemory,
    OverOutput,
}

/// What one run of a program showed.
pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) cost: Cost,
    pub(crate) output: Vec<u8>,
    /// The start of its standard error, where a compiler puts its first error.
    pub(crate) first_errors: Vec<u8>,
    /// The end of its standard error.
    pub(crate) errors: Vec<u8>,
    /// About how many bytes it wrote to standard error in all.
    pub(crate) error_bytes: usize,
    /// This is `None` where it cannot be known.
    pub(crate) has_read_input: Option<bool>,
    /// Whether its stack grew to half of the memory limit.
    pub(crate) has_deep_stack: bool,
}

impl Run {
    pub(crate) fn has_byte_order_mark(&self) -> bool {
        ByteOrderMark::of(&self.output).is_some()
    }
}

/// What is known about a program while it runs.
#[derive(Default)]
struct Watch {
    wall_clock: Duration,
    usage: Usage,
    only_waits: bool,
}

impl Watch {
    /// A busy machine stretches the wall-clock time, and several threads add up their CPU time.
    /// Neither is the program's fault, so the lesser of the two counts.
    fn time(&self) -> Duration {
        self.wall_clock.min(self.usage.cpu)
    }
}

impl Program {
    /// `command` must not be empty.
    pub(crate) fn new(command: &[OsString], limits: Limits) -> Result<Self> {
        launch::check_first_line(command[0].as_ref())?;
        let java_options = java::options(command, limits.memory);
        let allowance = java_options.as_ref().map_or(0, |_| JVM_ALLOWANCE);
        let added = java_options.unwrap_or_default();
        let has_heap_limit = added.iter().any(|option| option.starts_with("-Xmx"));
        let mut command = command.to_vec();
        command.splice(1..1, added.into_iter().map(OsString::from));
        Ok(Self {
            language: Language::of(&command),
            command,
            folder: None,
            variables: Vec::new(),
            limits,
            is_compiler: false,
            has_heap_limit,
            most_memory: limits.memory + allowance,
            supervisor: Supervisor::new(limits).context(CANNOT_WATCH)?,
        })
    }

    /// A line for the shell that starts the program with the arguments and the stack of [`Self::run`].
    /// It applies no other limit, and leaves the environment and standard output as the shell has them.
    pub(crate) fn shell_line(&self) -> String {
        let words = shell_words(&self.command);
        #[cfg(unix)]
        let words = format!(
            "(ulimit -s {}; {words})",
            super::rlimits::stack_size(self.limits) >> 10
        );
        words
    }

    /// Runs the program on `input`, and stops it if it prints more than `most_output` bytes.
    pub(crate) fn run(&mut self, input: &[u8], most_output: usize) -> Result<Run> {
        let name = Path::new(&self.command[0]);
        let mut command = Command::new(name);
        let mut streams =
            Streams::attach(&mut command, input).with_context(writing_temporary_file)?;
        let (errors, stderr) = Capture::start().context(CANNOT_WATCH)?;
        command.args(&self.command[1..]).stderr(stderr);
        // No judge sets this. With it, Node would print an answer's numbers in colour.
        command.env_remove("FORCE_COLOR");
        // AddressSanitizer fails a program that never frees its memory, which no judge does.
        if env::var_os("ASAN_OPTIONS").is_none() {
            command.env("ASAN_OPTIONS", "detect_leaks=0");
        }
        command.envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }

        let mut cleanup = Cleanup::new();
        // A solution gets room for a runtime that keeps its heap in a file, as Java's ZGC does.
        let largest_file = if self.is_compiler {
            u64::MAX
        } else {
            most_output as u64 + self.limits.memory
        };
        let child = self.supervisor.spawn(command, largest_file, &mut cleanup);
        let mut child = child.map_err(|error| launch::cannot_start(name, error))?;
        let must_stop = || streams.output_length() > most_output || is_interrupted();
        let mut watch = self.watch(&mut child, must_stop).context(CANNOT_WATCH)?;
        let (status, final_usage) = self.supervisor.stop(child).context(CANNOT_WATCH)?;
        cleanup.cancel();
        ensure!(!is_interrupted(), "it was interrupted");
        watch.usage.include(final_usage);

        let error_bytes = errors.bytes_seen();
        let errors = errors.finish().context(CANNOT_WATCH)?;
        let output = streams
            .read_output(most_output + 1)
            .with_context(writing_temporary_file)?;
        let ending = if watch.usage.memory > self.most_memory {
            Ending::OverMemory
        } else if output.len() > most_output {
            Ending::OverOutput
        } else if watch.time() > self.limits.time {
            Ending::OverTime
        } else if watch.only_waits {
            Ending::Waited
        } else {
            Ending::Exited(status)
        };
        Ok(Run {
            ending,
            cost: Cost {
                time: watch.time(),
                memory: Some(watch.usage.memory).filter(|&bytes| bytes > 0),
            },
            output,
            first_errors: errors.start,
            errors: errors.end,
            error_bytes,
            has_read_input: streams.was_input_read(),
            has_deep_stack: watch.usage.stack > self.limits.memory / 2,
        })
    }

    /// Measures the program again and again, until it ends, is over a limit, or `must_stop`.
    fn watch(&mut self, child: &mut Child, must_stop: impl Fn() -> bool) -> io::Result<Watch> {
        let patience = if self.is_compiler { 1 } else { PATIENCE };
        let mut watch = Watch::default();
        let mut last_look = Instant::now();
        loop {
            // Most runs are short, so the first pauses are too.
            let pause = watch.wall_clock / 16;
            thread::sleep(pause.clamp(Duration::from_micros(400), Duration::from_millis(5)));
            let now = Instant::now();
            watch.wall_clock += (now - last_look).min(LONGEST_GAP);
            last_look = now;
            watch.usage.include(self.supervisor.usage());

            // This is asked first, because a program that has just ended is not runnable either.
            let waits =
                watch.wall_clock / patience > self.limits.time && !self.supervisor.is_runnable();
            let is_over_a_limit =
                watch.time() > self.limits.time || watch.usage.memory > self.most_memory;
            if Supervisor::has_ended(child)? || is_over_a_limit || must_stop() {
                return Ok(watch);
            }
            if waits {
                watch.only_waits = true;
                return Ok(watch);
            }
        }
    }
}
