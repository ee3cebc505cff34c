//! `gridpuzzles stress`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde::Serialize;

use super::contest_args::SubtaskArgs;
use super::program::{self, Figures, ProgramArgs};
use super::progress::Progress;
use super::report;
use crate::cli::failure::usage_error;
use crate::cli::{TextOrJson, exit, files};
use crate::output::{Format, write_json};
use crate::support::text::counted;
use crate::tools::checker::Verdict;
use crate::tools::grader::{GradedRun, Grader};
use crate::tools::random::fresh_seed;
use crate::tools::runner::{shell_line, shell_word};
use crate::tools::stress::{self, Event, Fault, Outcome};

pub(crate) const EXAMPLES: &str = "Exit codes: 0 no fault found; 1 fault found; 2 could not run.
COMMAND is started directly, with your rights. This is not a sandbox.

Examples:
  gridpuzzles stress pohlepko -- ./mine
  gridpuzzles stress pohlepko --judge cses -- python3 mine.py";

#[derive(Args)]
pub(crate) struct Stress {
    #[command(flatten)]
    contest: SubtaskArgs,

    /// The same seed gives the same order of cases [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How long random small cases run after the fixed ones
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = program::seconds)]
    duration: Duration,

    /// Where to save a failing input [default: a new temporary file]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) format: TextOrJson,

    #[command(flatten)]
    program: ProgramArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: &'a str,
    verdict: Verdict,
    message: &'a str,
    cases: usize,
    seed: u64,
    saved: Option<String>,
    hints: &'a [String],
    #[serde(flatten)]
    most: Figures,
}

impl Stress {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        self.save.as_deref().map(check_destination).transpose()?;
        let mut grader = self.program.grader(contest)?;
        let outcome = self.hunt(&mut grader, seed)?;

        let (puzzle, hints) = (contest.puzzle.name(), report::hints(&outcome.hints));
        let print = |verdict, message: &str, saved: Option<&Path>, text: &str| {
            let (cases, hints, most) = (outcome.cases, &outcome.hints, outcome.cost.into());
            let saved = saved.map(|path| path.to_string_lossy().into_owned());
            let json = Json {
                puzzle,
                verdict,
                message,
                cases,
                seed,
                saved,
                hints,
                most,
            };
            match self.format.get() {
                Format::Text => files::print(text),
                Format::Json => files::write(None, |out| write_json(out, &json)),
            }
        };
        let Some(fault) = &outcome.fault else {
            let message = summary(&outcome);
            let verdict = report::verdict(Verdict::Accepted, &message);
            let text = format!("{verdict}{hints}repeat with --seed {seed}\n");
            return print(Verdict::Accepted, &message, None, &text).map(|()| exit::DONE);
        };

        let graded = &fault.graded;
        let diagnosis = grader.explain(graded, &fault.grid)?;
        let passes = fault.passes_at.map(|size| format!("passes at {size}, "));
        let message = passes.unwrap_or_default() + &diagnosis.message;
        let saved = self.save(puzzle, &graded.input)?;
        let verdict = report::verdict(graded.verdict, &message);
        let origin = format!("{}; --seed {seed}\n", origin(fault, outcome.cases));
        let evidence = report::evidence(graded, &diagnosis);
        let replay = report::section("replay", vec![self.replay(puzzle, &saved, graded)]);
        let mut text = format!("{verdict}{origin}{hints}{evidence}{replay}");
        if report::scrolls(&text) {
            text = format!("{verdict}{origin}{evidence}\n{verdict}{hints}{replay}");
        }
        print(graded.verdict, &message, Some(&saved), &text).map(|()| exit::FAULT_FOUND)
    }

    fn hunt(&self, grader: &mut Grader, seed: u64) -> Result<Outcome> {
        let mut progress = Progress::new();
        let tell = &mut |event| match event {
            Event::Case { case, done, total } => progress.show(done, total, &case.name()),
            Event::Shrinking(verdict, size) => {
                progress.say(&format!("{verdict}: shrinking {size}"))
            }
        };
        stress::Search { grader, tell }.run(seed, self.duration)
    }

    /// A line that runs the program on the saved input and judges its output.
    fn replay(&self, puzzle: &str, saved: &Path, graded: &GradedRun) -> String {
        let command = shell_line(&self.program.command(), self.program.limits());
        let saved = shell_word(saved.as_os_str());
        let strict = if graded.has_byte_order_mark() {
            " --strict"
        } else {
            ""
        };
        match graded.verdict {
            Verdict::WrongAnswer | Verdict::PresentationError => {
                format!("{command} < {saved} | gridpuzzles check {puzzle}{strict} {saved} -")
            }
            _ => format!("{command} < {saved}"),
        }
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
        keep().context("cannot write a temporary file")
    }
}

/// Catches a mistyped `--save` before the run rather than after it.
fn check_destination(path: &Path) -> Result<()> {
    let cause = if files::unless_dash(path).is_none() {
        return Err(usage_error(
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
    Err(anyhow!(cause).context(files::writing(Some(path))))
}

fn summary(outcome: &Outcome) -> String {
    let (cases, most) = (counted(outcome.cases, "case"), Figures::from(outcome.cost));
    let memory = most
        .memory_mib
        .map(|mib| format!("peak memory {mib:.1} MiB"));
    let memory = memory.as_deref().unwrap_or("memory not measured");
    format!("{cases} passed, slowest {:.3} s, {memory}", most.seconds)
}

fn origin(fault: &Fault, number: usize) -> String {
    let change = match fault.grid.size() {
        size if size != fault.original.size() => format!(" and shrunk to {size}"),
        _ if fault.grid != fault.original => " and simplified by lowering its cells".to_owned(),
        _ => String::new(),
    };
    format!("found in case {number} ({}){change}", fault.case.name())
}
