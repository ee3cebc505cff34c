//! `gridpuzzles score`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::contest_args::ContestArgs;
use super::program::{Figures, ProgramArgs};
use super::progress::Progress;
use super::report;
use super::test_folder::tests_in;
use crate::cli::message::BOLD;
use crate::cli::notes::Notes;
use crate::cli::{TextOrJson, exit, files};
use crate::output::{Format, write_json};
use crate::support::text::counted;
use crate::tools::checker::Verdict;
use crate::tools::contest::Contest;
use crate::tools::score::{Count, Scoresheet};

pub(crate) const EXAMPLES: &str = "Exit codes: 0 all passed; 1 some failed; 2 could not run.
COMMAND is started directly, with your rights. This is not a sandbox.

Examples:
  gridpuzzles score pohlepko -- ./mine
  gridpuzzles score sunflowers tests --json -- python3 mine.py";

#[derive(Args)]
pub(crate) struct Score {
    #[command(flatten)]
    contest: ContestArgs,

    /// A folder of tests, named NAME.in or NAME.in.K [default: those of `generate --suite`]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,

    /// The seed of the generated tests
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    pub(crate) format: TextOrJson,

    #[command(flatten)]
    program: ProgramArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: &'a str,
    judge: &'a str,
    passed: usize,
    total: usize,
    points: Option<u32>,
    out_of: Option<u32>,
    subtasks: Vec<JsonSubtask<'a>>,
    tests: Vec<JsonTest<'a>>,
    hints: Vec<String>,
}

#[derive(Serialize)]
struct JsonSubtask<'a> {
    name: &'a str,
    passed: usize,
    total: usize,
}

#[derive(Serialize)]
struct JsonTest<'a> {
    name: &'a str,
    verdict: Verdict,
    message: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

impl Score {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        let mut score = Scoresheet::new(self.program.grader(contest)?);
        self.run_tests(contest, &mut score)?;
        match self.format.get() {
            Format::Text => files::print(&self.summary(contest, &score))?,
            Format::Json => files::write(None, |out| write_json(out, &json(contest, &score)))?,
        }
        Ok(if score.count().is_full() {
            exit::DONE
        } else {
            exit::FAULT_FOUND
        })
    }

    /// In text, each failed test gets its line at once.
    fn run_tests(&self, contest: Contest, score: &mut Scoresheet) -> Result<()> {
        let (format, mut progress) = (self.format.get(), Progress::new());
        let mut test = |total, name: String, input| {
            progress.show_bar(score.entries.len(), total, &name);
            let entry = score.test(name, input)?;
            if format == Format::Text && entry.verdict != Verdict::Accepted {
                progress.wipe();
                files::print(&format!(
                    "{}: {}",
                    entry.name,
                    report::verdict(entry.verdict, &entry.message)
                ))?;
            }
            anyhow::Ok(())
        };
        if let Some(folder) = &self.folder {
            let (tests, notes) = (
                tests_in(folder)?,
                Notes {
                    format,
                    name_the_file: true,
                },
            );
            tests
                .iter()
                .try_for_each(|stored| stored.verify(contest, notes))?;
            return tests
                .iter()
                .try_for_each(|stored| test(tests.len(), stored.name.clone(), stored.input()?));
        }
        let cases = contest.suite(self.seed);
        cases.iter().enumerate().try_for_each(|(index, &case)| {
            let input = contest.input(&contest.grid(case)?)?;
            test(cases.len(), case.numbered(index), input)
        })
    }

    fn summary(&self, contest: Contest, score: &Scoresheet) -> String {
        let passed = |count: Count| {
            format!(
                "{} of {} passed",
                count.passed,
                counted(count.total, "test")
            )
        };
        let mut text = report::hints(&score.hints());
        if !score.count().is_full() {
            let command = vec![self.stress_command(contest, score)];
            text += &(report::section("to shrink a fault", command) + "\n");
        }
        for &(subtask, count) in &score.subtasks {
            text += &format!("subtask {}: {}\n", subtask.name, passed(count));
        }
        let points = score
            .points()
            .map(|(points, all)| format!("{points} of {all} points; "));
        text + &format!(
            "{BOLD}{}{}{BOLD:#}\n",
            points.unwrap_or_default(),
            passed(score.count())
        )
    }

    /// A fault within a subtask costs most, so that is the one to look for.
    fn stress_command(&self, Contest { puzzle, judge, .. }: Contest, score: &Scoresheet) -> String {
        let mut command = format!("gridpuzzles stress {}", puzzle.name());
        if judge.name != puzzle.judges()[0].name {
            command += &format!(" --judge {}", judge.name);
        }
        if let Some((subtask, _)) = score
            .subtasks
            .iter()
            .find(|(_, count)| count.passed < count.total)
        {
            command += &format!(" --subtask {}", subtask.name);
        }
        format!("{command} --seed {} {}", self.seed, self.program.retyped())
    }
}

fn json<'a>(contest: Contest, score: &'a Scoresheet) -> Json<'a> {
    let (points, out_of) = score.points().unzip();
    let subtasks = score.subtasks.iter().map(|(subtask, count)| JsonSubtask {
        name: subtask.name,
        passed: count.passed,
        total: count.total,
    });
    let tests = score.entries.iter().map(|entry| JsonTest {
        name: &entry.name,
        verdict: entry.verdict,
        message: &entry.message,
        figures: entry.cost.into(),
    });
    Json {
        puzzle: contest.puzzle.name(),
        judge: contest.judge.name,
        passed: score.count().passed,
        total: score.count().total,
        points,
        out_of,
        subtasks: subtasks.collect(),
        tests: tests.collect(),
        hints: score.hints(),
    }
}
