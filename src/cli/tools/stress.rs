//! `gridpuzzles stress`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde::Serialize;

use super::contest_args::SubtaskArgs;
use super::program::{self, Figures, ProgramArgs};
use super::progress::Progress;
use super::{report, stress_report};
use crate::cli::failure::usage_error;
use crate::cli::notes::{Notes, Transcript};
use crate::cli::overwrite::{self, Writing};
use crate::cli::{TextOrJson, exit, files, message};
use crate::output::{Format, escape_controls, forgive_closed_pipe, path_as_data, write_json};
use crate::support::cleanup::{DeferredExit, is_interrupted};
use crate::support::text::counted;
use crate::tools::checker::Verdict;
use crate::tools::grader::{Grader, hints};
use crate::tools::random::fresh_seed;
use crate::tools::runner::writing_temporary_file;
use crate::tools::stress::{self, Fault};

pub(crate) const EXAMPLES: &str = "This is not a sandbox, so run only programs that you trust.

Exit codes:
  0  no fault was found
  1  a fault was found
  2  the program could not be tested

Examples:
  gridpuzzles stress pohlepko -- ./mine
  gridpuzzles stress pohlepko --judge cses -- python3 mine.py";

#[derive(Args)]
pub(crate) struct Stress {
    #[command(flatten)]
    contest: SubtaskArgs,

    /// The same seed gives the same inputs in the same order [default: a new seed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How long to try small random inputs, after the 120 that are always tried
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
struct Summary {
    puzzle: &'static str,
    verdict: Verdict,
    message: String,
    cases: usize,
    seed: u64,
    saved: Option<String>,
    hints: Vec<String>,
    #[serde(flatten)]
    most: Figures,
}

impl Stress {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let mut notes = Transcript::new(self.format.get());
        self.program.note_misplaced_options("stress", &mut notes);
        let contest = self.contest.get()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        self.save.as_deref().map(check_destination).transpose()?;
        overwrite::guard(self.save.as_deref(), Writing::Input, &self.program.files())?;
        let mut grader = Grader::new(contest, self.program.get()?);

        let mut progress = Progress::new();
        let outcome = stress::search(
            &mut grader,
            seed,
            self.duration,
            move |case, done, total| {
                progress.show_bar(done, total, &case.name());
            },
        )?;
        let mut summary = Summary {
            puzzle: contest.puzzle.name(),
            verdict: Verdict::Accepted,
            message: String::new(),
            cases: outcome.cases,
            seed,
            saved: None,
            hints: Vec::new(),
            most: outcome.cost.into(),
        };
        let Some(mut fault) = outcome.fault else {
            let hint = hints::for_published_limits(outcome.cost, &grader);
            summary.hints.extend(hint.map(|hint| hint.to_string()));
            return self.report_pass(summary);
        };

        // From here on, Ctrl-C only ends the shrinking, and the process dies after the report.
        let _exit = DeferredExit::new();
        if let Err(error) = shrink(&mut grader, &mut fault, outcome.cases) {
            notes.print(&format!("shrinking stopped early: {error:#}"));
        }
        self.report_fault(summary, &fault, &grader, &notes)
    }

    fn report_pass(&self, mut summary: Summary) -> Result<exit::Code> {
        let cases = counted(summary.cases, "case");
        let seconds = summary.most.seconds;
        let memory = match summary.most.memory_mib {
            Some(mib) => format!("peak memory {mib:.1} MiB"),
            None => "memory not measured".to_owned(),
        };
        summary.message = format!("{cases} passed, slowest {seconds:.3} s, {memory}");

        let mut text = report::verdict(summary.verdict, &summary.message);
        text += &report::hints(&summary.hints);
        text += &format!("repeat with --seed {}\n", summary.seed);
        self.print(&summary, &report::wrapped(&text))?;
        Ok(exit::DONE)
    }

    fn report_fault(
        &self,
        mut summary: Summary,
        fault: &Fault,
        grader: &Grader,
        notes: &Transcript,
    ) -> Result<exit::Code> {
        let graded = &fault.graded;
        // If `--save` fails, a temporary file stands in, and the error waits until after the report.
        let saving = match &self.save {
            Some(path) => {
                files::write(Some(path), |out| out.write_all(&graded.input)).map(|()| path.clone())
            }
            None => save_as_temporary(summary.puzzle, &graded.input),
        };
        let saved = match &saving {
            Ok(path) => Some(path.clone()),
            Err(_) => save_as_temporary(summary.puzzle, &graded.input).ok(),
        };

        let diagnosis = grader.explain(graded, &fault.grid)?;
        let passes = fault.passes_at.map(|size| format!("passes at {size}, "));
        summary.verdict = graded.verdict;
        summary.message = passes.unwrap_or_default() + &diagnosis.message;
        summary.saved = saved.as_deref().map(path_as_data);
        summary.hints = hints_for(fault, grader);

        let mut head = report::verdict(summary.verdict, &summary.message);
        head += &format!(
            "{}; repeat with --seed {}\n",
            origin(fault, summary.cases),
            summary.seed
        );
        head += &report::hints(&summary.hints);
        let has_mark = graded.run.has_byte_order_mark();
        let replay = |path: PathBuf| {
            report::replay(
                "replay",
                &self.program,
                grader,
                &path,
                graded.verdict,
                has_mark,
            )
        };
        let foot = saved.map(replay).unwrap_or_default();
        let text = stress_report::lay_out(&notes.text, &head, graded, &diagnosis, &foot);
        self.print(&summary, &text)?;
        saving?;
        Ok(exit::FAULT_FOUND)
    }

    fn print(&self, summary: &Summary, text: &str) -> Result<()> {
        let format = self.format.get();
        let written = match format {
            Format::Text => message::write(io::stdout().lock(), text),
            Format::Json => write_json(&mut io::stdout(), summary),
        };
        // Ctrl-C also ends a reader such as `tee`, perhaps only after the report went into its pipe.
        let may_be_lost = written.is_err() || (is_interrupted() && !io::stdout().is_terminal());
        if may_be_lost && let Some(saved) = &summary.saved {
            let saved = escape_controls(saved.as_bytes());
            Notes::new(format).print(&format!("the failing input is saved in {saved}"));
        }
        written
            .or_else(forgive_closed_pipe)
            .with_context(|| files::writing(None))
    }
}

/// Shrinks `fault`, under a progress line that gives its verdict from the start.
fn shrink(grader: &mut Grader, fault: &mut Fault, case_number: usize) -> Result<()> {
    let found = format!("{} in case {case_number}", fault.graded.verdict);
    let mut progress = Progress::new();
    stress::minimise(grader, fault, &mut |size, runs| {
        let runs = counted(runs, "run");
        progress.show(&format!(
            "{found}; shrinking: {size} after {runs}; Ctrl-C reports it"
        ));
    })
}

/// A fault that did not repeat may be chance, and gets only that hint. But shrinking a time or memory
/// fault ends close to the limit, so a pass there does not put the larger input's failure in doubt.
fn hints_for(fault: &Fault, grader: &Grader) -> Vec<String> {
    let size = fault.grid.size();
    let was_shrunk_to_a_limit = fault.passes_at.is_some() && size != fault.original.size();
    let mut hints = Vec::new();
    if !fault.is_flaky || was_shrunk_to_a_limit {
        hints = hints::for_failure(&fault.graded, size, grader);
    }
    if fault.is_flaky {
        hints.push(hints::for_flaky_failure(fault.graded.verdict));
    }
    hints.iter().map(ToString::to_string).collect()
}

fn save_as_temporary(puzzle: &str, input: &[u8]) -> Result<PathBuf> {
    let save = || -> io::Result<PathBuf> {
        let prefix = format!("{puzzle}-");
        let mut file = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".in")
            .tempfile()?;
        file.write_all(input)?;
        Ok(file.keep()?.1)
    };
    save().with_context(writing_temporary_file)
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

fn origin(fault: &Fault, number: usize) -> String {
    let change = match fault.grid.size() {
        size if size != fault.original.size() => format!(" and shrunk to {size}"),
        _ if fault.grid != fault.original => " and simplified by lowering its cells".to_owned(),
        _ => String::new(),
    };
    format!("found in case {number} ({}){change}", fault.case.name())
}
