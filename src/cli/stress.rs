//! `gridpuzzles stress`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint, value_parser};
use serde::Serialize;

use super::options::{ContestArgs, TextOrJson};
use super::{files, report};
use crate::judge::Verdict;
use crate::output::{Format, write_json};
use crate::random::fresh_seed;
use crate::stress::{Interrupted, Limits, Program, stress};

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
    pub(super) fn run(&self) -> Result<u8> {
        let contest = self.contest.get()?;
        let puzzle = contest.puzzle.name();
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let limits = Limits {
            time: self.time_limit,
            memory: u64::from(self.memory_limit) << 20,
        };
        if let Some(path) = &self.save {
            check_folder(path).with_context(|| files::cannot_write(Some(path)))?;
        }

        let outcome = stress(contest, Program::new(&self.command, limits)?, seed);
        if let Some(signal) = outcome
            .as_ref()
            .err()
            .and_then(|error| error.downcast_ref())
        {
            Interrupted::pass_on(signal);
        }
        let outcome = outcome?;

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
        Ok(u8::from(verdict != Verdict::Accepted))
    }

    fn save(&self, puzzle: &str, input: &[u8]) -> Result<PathBuf> {
        if let Some(path) = &self.save {
            files::write(Some(path), |out| out.write_all(input))?;
            return Ok(path.clone());
        }
        let keep = || -> Result<PathBuf> {
            let mut file = tempfile::Builder::new()
                .prefix(&format!("{puzzle}-"))
                .suffix(".in")
                .tempfile()?;
            file.write_all(input)?;
            Ok(file.keep()?.1)
        };
        keep().context("cannot write a temporary file")
    }
}

/// Catches a mistyped `--save` before the run rather than after it.
fn check_folder(path: &Path) -> Result<()> {
    ensure!(
        files::named(path).is_some(),
        "standard output is for the report; name a file"
    );
    ensure!(!path.is_dir(), "it is a folder");
    ensure!(
        Path::new(".").join(path).parent().is_some_and(Path::is_dir),
        "its folder does not exist"
    );
    Ok(())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0")
}
