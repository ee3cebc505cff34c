//! `gridpuzzles score`.

use std::io::{self, IsTerminal};
use std::iter;

use anyhow::Result;
use clap::Args;

use super::contest_args::{ContestArgs, JUDGE_HELP_FOR_SCORING};
use super::program::ProgramArgs;
use super::progress::Progress;
use super::score_report::{self, ScoreReport};
use super::test_files::StoredTest;
use super::test_set::{Origin, TestArgs, TestSet};
use super::{report, score_json};
use crate::cli::notes::Transcript;
use crate::cli::{TextOrJson, exit, files};
use crate::output::{Format, printable_path, write_json};
use crate::tools::checker::Verdict;
use crate::tools::grader::Grader;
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
#[command(mut_arg("judge", |judge| judge.help(JUDGE_HELP_FOR_SCORING)))]
pub(crate) struct Score {
    #[command(flatten)]
    contest: ContestArgs,

    #[command(flatten)]
    tests: TestArgs,

    #[command(flatten)]
    pub(crate) format: TextOrJson,

    #[command(flatten)]
    program: ProgramArgs,
}

impl Score {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let mut notes = Transcript::new(self.format.get());
        self.program.note_misplaced_options("score", &mut notes);
        let contest = self.contest.get()?;
        let program = self.program.get()?;
        let tests = self.tests.open(contest, &mut notes)?;
        let mut sheet = tests.scoresheet(Grader::new(tests.target, program));
        self.run_tests(&tests, &mut sheet, &mut notes)?;

        let next_step = match &tests.origin {
            Origin::Generated(_) => self.stress_command(&sheet),
            Origin::StandardInput(_) => None,
            Origin::Stored(stored) => self.replay_command(&sheet, stored),
        };
        let report = ScoreReport {
            sheet: &sheet,
            left_out: &tests.left_out,
            next_step: &next_step.map(|command| command + "\n").unwrap_or_default(),
        };
        match (self.format.get(), report::screen()) {
            (Format::Json, _) => files::write(None, |out| {
                write_json(out, &score_json::json(&sheet, &tests.left_out))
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

    fn run_tests(
        &self,
        tests: &TestSet,
        sheet: &mut Scoresheet,
        notes: &mut Transcript,
    ) -> Result<()> {
        // A terminal gets its failures at the end, when it is known how many of them fit.
        let lists_every_failure = self.format.get() == Format::Text && report::screen().is_none();
        let total = tests.iter().len();
        let mut progress = Progress::new();
        for test in tests.iter() {
            let test = test?;
            let name = printable_path(&test.name);
            let label = format!("{} failed  {name}", sheet.count.failed());
            progress.show_bar(sheet.count.total, total, &label);

            let entry = sheet.add_test(test)?;
            if lists_every_failure && entry.is_failure() {
                progress.wipe();
                files::print(&score_report::failure(entry, usize::MAX))?;
            }
            let is_third_time_limit = entry.verdict == Verdict::TimeLimit
                && sheet.with_verdict(Verdict::TimeLimit).count() == 3;
            if is_third_time_limit && !sheet.fail_fast && io::stderr().is_terminal() {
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
        let title = "to replay the first failure";
        Some(if entry.is_rewritten {
            // Only `score` gives the program the same bytes again.
            report::replay_with_score(title, &self.program, &sheet.grader, &test.path)
        } else {
            report::replay(
                title,
                &self.program,
                &sheet.grader,
                &test.path,
                entry.verdict,
                entry.has_byte_order_mark,
            )
        })
    }

    /// A command that looks for a small failing input, if a test failed.
    fn stress_command(&self, sheet: &Scoresheet) -> Option<String> {
        if !sheet.count.has_failure() {
            return None;
        }
        let mut options = format!("--seed {}", self.tests.seed);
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
