//! The arguments that name a program and its limits, for `stress`, `score` and `mark`.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueHint, value_parser};
use serde::Serialize;

use crate::cli::notes::Transcript;
use crate::cli::word_order;
use crate::tools::contest::Contest;
use crate::tools::runner::{Cost, Limits, Program, shell_words};

const DEFAULT_SECONDS: &str = "2";
const DEFAULT_MIB: u32 = 512;

#[derive(Args)]
pub(super) struct LimitArgs {
    /// A run is too slow only if both its CPU time and its wall-clock time exceed this
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_SECONDS, value_parser = time_limit)]
    time_limit: Duration,

    /// The most memory that the program may use; its stack may also grow to this size
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MIB)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    memory_limit: u32,
}

impl LimitArgs {
    pub(super) fn get(&self) -> Limits {
        Limits {
            time: self.time_limit,
            memory: u64::from(self.memory_limit) << 20,
        }
    }
}

#[derive(Args)]
pub(super) struct ProgramArgs {
    #[command(flatten)]
    limits: LimitArgs,

    /// The program to test and its arguments, after `--`
    #[arg(last = true, required = true, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

impl ProgramArgs {
    pub(super) fn get(&self) -> Result<Program> {
        Program::new(&self.command, self.limits.get())
    }

    /// Prints a note if the program is given options that may have been meant for `tool`.
    pub(super) fn note_misplaced_options(&self, tool: &str, notes: &mut Transcript) {
        if let Some(note) = word_order::options_after_dashes(tool, &self.command) {
            notes.print_last_at_terminal(note);
        }
    }

    /// The existing files that the command names, also within a script for `sh -c`.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let scripts = self
            .command
            .iter()
            .filter_map(|word| shlex::split(word.to_str()?));
        let mut names = Vec::from_iter(self.command.iter().map(PathBuf::from));
        names.extend(scripts.flatten().map(PathBuf::from));
        let search_path = env::var_os("PATH").unwrap_or_default();
        names.extend(env::split_paths(&search_path).map(|folder| folder.join(&self.command[0])));
        // Windows and Java add an extension to a program's name.
        let spellings = |name: PathBuf| {
            [
                name.with_extension("exe"),
                name.with_extension("class"),
                name,
            ]
        };
        names
            .into_iter()
            .flat_map(spellings)
            .filter(|path| path.is_file())
            .collect()
    }

    /// A command line that runs the same program under the same limits, such as
    /// `gridpuzzles stress pohlepko --seed 1 -- ./mine`. There, `tool` is `stress` and `tool_arguments`
    /// is `--seed 1`. A limit that has its default value is left out. A judge that the user named stays,
    /// even the default one, because naming it decides the format of a saved test.
    pub(super) fn retyped(&self, tool: &str, contest: Contest, tool_arguments: &str) -> String {
        let mut words = format!("gridpuzzles {tool} {} ", contest.puzzle.name());
        if contest.is_judge_named {
            words += &format!("--judge {} ", contest.judge.name);
        }
        words += &format!("{tool_arguments} ");
        let LimitArgs {
            time_limit,
            memory_limit,
        } = self.limits;
        if seconds(DEFAULT_SECONDS) != Ok(time_limit) {
            words += &format!("--time-limit {} ", time_limit.as_secs_f64());
        }
        if memory_limit != DEFAULT_MIB {
            words += &format!("--memory-limit {memory_limit} ");
        }
        format!("{words}-- {}", shell_words(&self.command))
    }
}

/// A [`Cost`] in the units that are printed.
#[derive(Serialize)]
pub(super) struct Figures {
    pub(super) seconds: f64,
    pub(super) memory_mib: Option<f64>,
}

impl From<Cost> for Figures {
    fn from(cost: Cost) -> Self {
        Self {
            seconds: cost.time.as_micros().div_ceil(1000) as f64 / 1000.0,
            memory_mib: cost
                .memory
                .map(|bytes| (bytes * 10).div_ceil(1 << 20) as f64 / 10.0),
        }
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().map(Duration::try_from_secs_f64);
    duration
        .and_then(|duration| duration.ok())
        .ok_or("expected a number of seconds")
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let limit = seconds(text).ok().filter(|limit| !limit.is_zero());
    limit.ok_or("expected a number of seconds above 0")
}
