//! `gridpuzzles score`.

use std::io::{self, IsTerminal};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};

use super::contest_args::ContestArgs;
use super::program::ProgramArgs;
use super::progress::Progress;
use super::score_report::{self, ScoreReport};
use super::solved_input::SolvedInput;
use super::test_files::{StoredTest, find_tests};
use super::{report, score_json};
use crate::cli::notes::{Notes, Transcript};
use crate::cli::{TextOrJson, exit, files};
use crate::output::{Format, write_json};
use crate::tools::checker::Verdict;
use crate::tools::contest::Contest;
use crate::tools::score::Scoresheet;

pub(crate) const EXAMPLES: &str = "This is not a sandbox, so run only programs that you trust.

Exit codes:
  0  all tests passed
  1  some tests failed
  2  the program could not be tested

Examples:
  gridpuzzles score pohlepko -- ./mine
  gridpuzzles score pohlepko --fail-fast tests/* -- ./mine
  gridpuzzles score sunflowers tests --json -- python3 mine.py";

#[derive(Args)]
pub(crate) struct Score {
    #[command(flatten)]
    contest: ContestArgs,

    /// Test files, or folders that hold them, such as a contest's download; `-` is one test on standard
    /// input, which earns no points [default: generated tests]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// The seed of the generated tests
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Skip the tests that can no longer change the points, as judges do
    #[arg(long)]
    fail_fast: bool,

    #[command(flatten)]
    pub(crate) format: TextOrJson,

    #[command(flatten)]
    program: ProgramArgs,
}

impl Score {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        let mut sheet = Scoresheet::new(self.program.grader(contest)?, self.fail_fast);
        let mut notes = Transcript::new(self.format.get());
        let mut left_out = Vec::new();
        let next_step = match &self.paths[..] {
            [] => {
                self.run_generated_tests(&mut sheet, &mut notes)?;
                self.stress_command(&sheet)
            }
            [path] if files::unless_dash(path).is_none() => {
                self.run_standard_input(path, &mut sheet, &mut notes)?;
                None
            }
            paths => {
                let (tests, not_chosen) = find_tests(contest.puzzle, paths)?;
                not_chosen.print_notes(contest.puzzle, &mut notes);
                left_out = not_chosen.paths(tests.iter().map(|test| test.path.as_path()));
                self.run_stored_tests(&tests, &mut sheet, &mut notes)?;
                self.replay_command(&sheet, &tests)
            }
        };

        let report = ScoreReport {
            sheet: &sheet,
            left_out: &left_out,
            next_step: &next_step.map(|command| command + "\n").unwrap_or_default(),
        };
        match (self.format.get(), report::screen()) {
            (Format::Json, _) => files::write(None, |out| {
                write_json(out, &score_json::json(&sheet, &left_out))
            })?,
            (Format::Text, Some(screen)) => {
                files::print(&report.for_terminal(screen, &notes.text))?
            }
            (Format::Text, None) => files::print(&report.for_pipe())?,
        }
        Ok(if sheet.count.has_failure() {
            exit::FAULT_FOUND
        } else {
            exit::DONE
        })
    }

    fn run_generated_tests(&self, sheet: &mut Scoresheet, notes: &mut Transcript) -> Result<()> {
        let contest = sheet.grader.contest;
        let cases = contest.suite(self.seed);
        let tests = cases
            .iter()
            .enumerate()
            .map(|(index, &case)| Ok((case.numbered(index), contest.input(&contest.grid(case)?)?)));
        self.run_tests(tests, sheet, notes)
    }

    fn run_standard_input(
        &self,
        dash: &Path,
        sheet: &mut Scoresheet,
        notes: &mut Transcript,
    ) -> Result<()> {
        let puzzle = sheet.grader.contest.puzzle;
        let solved = SolvedInput::open(puzzle, dash, Notes::new(self.format.get()))?;
        let test = (files::input_name(dash), solved.into_text()?);
        sheet.drop_points();
        self.run_tests(iter::once(Ok(test)), sheet, notes)
    }

    fn run_stored_tests(
        &self,
        stored: &[StoredTest],
        sheet: &mut Scoresheet,
        notes: &mut Transcript,
    ) -> Result<()> {
        self.verify(stored, sheet.grader.contest, notes)?;
        let tests = stored
            .iter()
            .map(|test| Ok((test.name.clone(), test.input()?)));
        self.run_tests(tests, sheet, notes)
    }

    /// Checks all the user's own tests, before the program runs on any.
    fn verify(&self, tests: &[StoredTest], contest: Contest, notes: &mut Transcript) -> Result<()> {
        let notes_on_inputs = Notes {
            format: self.format.get(),
            name_the_file: true,
        };
        for test in tests {
            test.verify(contest.puzzle, notes_on_inputs)?;
        }
        for other in contest.other_judges() {
            if let Some(test) = tests.iter().find(|test| test.is_for(other)) {
                let judge = other.judge.name;
                notes.print(&format!(
                    "the test {} is in the format of {judge}, but the marks are for {}; add `--judge {judge}`",
                    test.name, contest.judge.name
                ));
            }
        }
        Ok(())
    }

    /// Runs the program on `tests`, each of which is a name and an input.
    fn run_tests(
        &self,
        tests: impl ExactSizeIterator<Item = Result<(String, Vec<u8>)>>,
        sheet: &mut Scoresheet,
        notes: &mut Transcript,
    ) -> Result<()> {
        // A terminal gets its failures at the end, when it is known how many of them fit.
        let lists_every_failure = self.format.get() == Format::Text && report::screen().is_none();
        let total = tests.len();
        let mut progress = Progress::new();
        for test in tests {
            let (name, input) = test?;
            let label = format!("{} failed  {name}", sheet.count.failed());
            progress.show_bar(sheet.count.total, total, &label);

            let entry = sheet.add_test(name, input)?;
            if lists_every_failure && entry.is_failure() {
                progress.wipe();
                files::print(&score_report::failure(entry, usize::MAX))?;
            }
            let is_third_time_limit = entry.verdict == Verdict::TimeLimit
                && sheet.with_verdict(Verdict::TimeLimit).count() == 3;
            if is_third_time_limit && !self.fail_fast && io::stderr().is_terminal() {
                progress.wipe();
                notes
                    .print("--fail-fast would skip the tests that can no longer change the points");
            }
        }
        Ok(())
    }

    /// A command that repeats the first failure, if there was one.
    fn replay_command(&self, sheet: &Scoresheet, tests: &[StoredTest]) -> Option<String> {
        let (entry, test) =
            iter::zip(&sheet.entries, tests).find(|(entry, _)| entry.is_failure())?;
        Some(report::replay(
            "to replay the first failure",
            &self.program,
            &sheet.grader,
            &test.path,
            entry.verdict,
            entry.has_byte_order_mark,
        ))
    }

    /// A command that looks for a small failing input, if a test failed.
    fn stress_command(&self, sheet: &Scoresheet) -> Option<String> {
        if !sheet.count.has_failure() {
            return None;
        }
        let mut options = format!("--seed {}", self.seed);
        // A fault within a subtask costs the most points, so that is the one to look for.
        if let Some((subtask, _)) = sheet.subtasks.iter().find(|(_, count)| count.has_failure()) {
            options = format!("--subtask {} {options}", subtask.name);
        }
        let command = self
            .program
            .retyped("stress", sheet.grader.contest, &options);
        Some(report::command("to shrink a fault", &command))
    }
}
