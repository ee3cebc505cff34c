//! The arguments that choose the tests, and the tests that they stand for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use super::solved_input::SolvedInput;
use super::test_files::{StoredTest, find_tests};
use super::test_format::choose_format;
use crate::cli::files;
use crate::cli::notes::{Notes, Transcript};
use crate::output::printable_path;
use crate::support::text::counted;
use crate::tools::contest::{Case, Contest};
use crate::tools::grader::Grader;
use crate::tools::judge_rules::JudgeRules;
use crate::tools::score::Scoresheet;
use crate::tools::test::Test;

#[derive(Args)]
pub(super) struct TestArgs {
    /// Test files, or folders that hold them, such as a contest's download; `-` is one test on standard
    /// input, which earns no points [default: generated tests]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// The seed of the generated tests
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub(super) seed: u64,

    /// Skip the tests that can no longer change the points, as judges do
    #[arg(long)]
    fail_fast: bool,
}

/// Tests that are known to be good. Each is read or generated at its turn, so only one is in memory.
pub(super) struct TestSet {
    /// The puzzle, and the judge in whose format a program gets the tests. Hints speak of that judge.
    pub(super) target: Contest,
    /// The judge whose points are given. Without `--judge`, this is COCI even if the target is CSES.
    points_judge: &'static JudgeRules,
    fail_fast: bool,
    pub(super) origin: Origin,
    /// The paths whose tests will not run.
    pub(super) left_out: Vec<PathBuf>,
}

pub(super) enum Origin {
    Generated(Vec<Case>),
    StandardInput(Vec<u8>),
    Stored(Vec<StoredTest>),
}

impl TestArgs {
    /// Finds the tests and verifies them all, before a program runs on any.
    pub(super) fn open(&self, contest: Contest, notes: &mut Transcript) -> Result<TestSet> {
        let puzzle = contest.puzzle;
        let mut left_out = Vec::new();
        let origin = match &self.paths[..] {
            [] => Origin::Generated(contest.suite(self.seed)),
            [path] if files::unless_dash(path).is_none() => {
                let solved = SolvedInput::open(puzzle, path, Notes::new(notes.format))?;
                Origin::StandardInput(solved.into_text()?)
            }
            paths => {
                let (tests, not_chosen) = find_tests(puzzle, paths)?;
                not_chosen.print_notes(puzzle, notes);
                left_out = not_chosen.paths(tests.iter().map(|test| test.path.as_path()));
                for test in &tests {
                    test.verify(puzzle, Notes::naming_files(notes.format))?;
                }
                Origin::Stored(tests)
            }
        };
        let tests = TestSet {
            target: choose_format(contest, &origin, notes)?,
            points_judge: contest.judge,
            fail_fast: self.fail_fast,
            origin,
            left_out,
        };
        if !self.paths.is_empty() {
            tests.verify_rewriting(notes)?;
        }
        Ok(tests)
    }
}

impl TestSet {
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Result<Test>> {
        let count = match &self.origin {
            Origin::Generated(cases) => cases.len(),
            Origin::StandardInput(_) => 1,
            Origin::Stored(tests) => tests.len(),
        };
        (0..count).map(|index| self.test(index))
    }

    fn test(&self, index: usize) -> Result<Test> {
        let target = self.target;
        match &self.origin {
            Origin::Generated(cases) => Ok(Test::generated(target, cases[index], index)?),
            Origin::StandardInput(text) => {
                let dash = Path::new("-");
                Test::saved(target, files::input_name(dash).into(), text)
                    .with_context(|| files::reading(dash))
            }
            Origin::Stored(tests) => tests[index].read(target),
        }
    }

    /// A blank sheet for one program's results on these tests.
    pub(super) fn scoresheet(&self, grader: Grader) -> Scoresheet {
        let mut sheet = Scoresheet::new(grader, self.points_judge, self.fail_fast);
        if let Origin::StandardInput(_) = self.origin {
            sheet.drop_points();
        }
        sheet
    }

    /// Fails if a test cannot be written in the target's format. Prints a note if a program does not get
    /// every test as it was saved.
    fn verify_rewriting(&self, notes: &mut Transcript) -> Result<()> {
        let mut rewritten = Vec::new();
        for test in self.iter() {
            let test = test?;
            if test.is_rewritten {
                rewritten.push(test.name);
            }
        }
        if let [first, others @ ..] = &rewritten[..] {
            let first = printable_path(first);
            let and_others = match others.len() {
                0 => String::new(),
                count => format!(" and {}", counted(count, "other")),
            };
            notes.print(&format!(
                "rewrote the test {first}{and_others} in a judge's exact format for the program; no file is changed"
            ));
        }
        Ok(())
    }
}
