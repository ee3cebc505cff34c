//! `gridpuzzles score`.

use std::io::{self, IsTerminal};
use std::iter;
use std::path::PathBuf;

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
        let paths = if self.reads_stdin() {
            &[]
        } else {
            &self.paths[..]
        };
        let (stored, left_out) = find_tests(contest.puzzle, paths)?;
        left_out.print_notes(contest.puzzle, &mut notes);
        self.verify(&stored, contest, &mut notes)?;
        if self.reads_stdin() {
            let stdin = &self.paths[0];
            let solved = SolvedInput::open(contest.puzzle, stdin, Notes::new(self.format.get()))?;
            let test = (files::input_name(stdin), solved.into_text()?);
            sheet.drop_points();
            self.run_tests(iter::once(Ok(test)), &mut sheet, &mut notes)?;
        } else if stored.is_empty() {
            let cases = contest.suite(self.seed);
            let tests = cases.iter().enumerate().map(|(index, &case)| {
                Ok((case.numbered(index), contest.input(&contest.grid(case)?)?))
            });
            self.run_tests(tests, &mut sheet, &mut notes)?;
        } else {
            let tests = stored
                .iter()
                .map(|test| Ok((test.name.clone(), test.input()?)));
            self.run_tests(tests, &mut sheet, &mut notes)?;
        }

        let left_out = left_out.paths(stored.iter().map(|test| test.path.as_path()));
        let report = ScoreReport {
            sheet: &sheet,
            left_out: &left_out,
            next_step: &self.next_step(&sheet, &stored),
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

    fn reads_stdin(&self) -> bool {
        matches!(&self.paths[..], [only] if files::unless_dash(only).is_none())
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

    /// A command with which the user can look into a failure, if there was one.
    fn next_step(&self, sheet: &Scoresheet, stored: &[StoredTest]) -> String {
        let first_failure = sheet.entries.iter().position(|entry| entry.is_failure());
        // A test on standard input is a replay already.
        let Some(index) = first_failure.filter(|_| !self.reads_stdin()) else {
            return String::new();
        };
        let Some(test) = stored.get(index) else {
            return report::command("to shrink a fault", &self.stress_command(sheet)) + "\n";
        };
        let entry = &sheet.entries[index];
        let title = "to replay the first failure";
        let has_mark = entry.has_byte_order_mark;
        report::replay(
            title,
            &self.program,
            &sheet.grader,
            &test.path,
            entry.verdict,
            has_mark,
        ) + "\n"
    }

    fn stress_command(&self, sheet: &Scoresheet) -> String {
        let mut options = format!("--seed {}", self.seed);
        // A fault within a subtask costs the most points, so that is the one to look for.
        if let Some((subtask, _)) = sheet.subtasks.iter().find(|(_, count)| count.has_failure()) {
            options = format!("--subtask {} {options}", subtask.name);
        }
        self.program
            .retyped("stress", sheet.grader.contest, &options)
    }
}
