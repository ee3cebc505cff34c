//! `gridpuzzles stress`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clap::{Args, ValueHint, value_parser};
use serde::Serialize;

use super::failure::{Failure, Result};
use super::options::{ContestArgs, TextOrJson};
use super::progress::Progress;
use super::{exit, files, report};
use crate::judge::Verdict;
use crate::output::{Format, write_json};
use crate::random::fresh_seed;
use crate::runner::{Limits, Program};
use crate::stress::{Event, stress};

pub(super) const EXAMPLES: &str = "Exit codes: 0 no fault found; 1 fault found; 2 could not run.
COMMAND is started directly, with your rights. This is not a sandbox.

Examples:
  gridpuzzles stress pohlepko -- ./mine
  gridpuzzles stress pohlepko --judge cses -- python3 mine.py";

#[derive(Args)]
pub(super) struct Stress {
    #[command(flatten)]
    contest: ContestArgs,

    /// The same seed gives the same cases [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The time for each case, by the clock
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,

    /// The resident memory of the program and its descendants
    #[arg(long, value_name = "MIB", default_value = "512")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    memory_limit: u32,

    /// Where to save a failing input [default: a new temporary file]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    pub(super) format: TextOrJson,

    /// The program to test, and its arguments
    #[arg(last = true, required = true, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: &'a str,
    verdict: Verdict,
    message: &'a str,
    cases: usize,
    seed: u64,
    saved: Option<String>,
}

impl Stress {
    pub(super) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        let puzzle = contest.puzzle.name();
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let limits = Limits {
            time: self.time_limit,
            memory: u64::from(self.memory_limit) << 20,
        };
        self.save.as_deref().map(check_destination).transpose()?;

        let program = Program::new(self.command[0].as_ref(), &self.command[1..], limits);
        let mut progress = Progress::new();
        let outcome = stress(contest, program, seed, move |event| match event {
            Event::Case { case, done, total } => progress.show(done, total, &case.name()),
            Event::Shrinking(verdict, size) => {
                progress.say(&format!("{verdict}: shrinking {size}"))
            }
        })?;

        let cases = outcome.cases;
        let (verdict, message, saved, details) = match &outcome.fault {
            None => (
                Verdict::Accepted,
                report::summary(&outcome),
                None,
                format!("repeat with --seed {seed}\n"),
            ),
            Some(fault) => {
                let verdict = fault.trial.verdict;
                let diagnosis = fault.explain(contest, limits)?;
                let saved = self.save(puzzle, &fault.trial.input)?;
                let details = report::evidence(fault, &diagnosis, cases, seed)
                    + &report::replay(&self.command, puzzle, &saved, verdict);
                (
                    verdict,
                    diagnosis.message,
                    Some(saved.to_string_lossy().into_owned()),
                    details,
                )
            }
        };
        match self.format.get() {
            Format::Text => files::print(&(report::verdict(verdict, &message) + &details))?,
            Format::Json => {
                let json = Json {
                    puzzle,
                    verdict,
                    message: &message,
                    cases,
                    seed,
                    saved,
                };
                files::write(None, |out| write_json(out, &json))?;
            }
        }
        Ok(if verdict == Verdict::Accepted {
            exit::DONE
        } else {
            exit::FAULT_FOUND
        })
    }

    fn save(&self, puzzle: &str, input: &[u8]) -> Result<PathBuf> {
        if let Some(path) = &self.save {
            files::write(Some(path), |out| out.write_all(input))?;
            return Ok(path.clone());
        }
        let keep = || -> io::Result<PathBuf> {
            let mut file = tempfile::Builder::new()
                .prefix(&format!("{puzzle}-"))
                .suffix(".in")
                .tempfile()?;
            file.write_all(input)?;
            Ok(file.keep()?.1)
        };
        Ok(keep().context("cannot write a temporary file")?)
    }
}

/// Catches a mistyped `--save` before the run rather than after it.
fn check_destination(path: &Path) -> Result<()> {
    let cause = if files::named(path).is_none() {
        return Err(Failure::usage(
            "standard output is for the report",
            "give --save a file",
        ));
    } else if path.is_dir() {
        "it is a folder"
    } else if !Path::new(".").join(path).parent().is_some_and(Path::is_dir) {
        "its folder does not exist"
    } else {
        return Ok(());
    };
    Err(files::cannot_write(Some(path), io::Error::other(cause)))
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0")
}
