//! The result of `score`, as text and as JSON.

use std::path::PathBuf;

use serde::Serialize;

use super::left_out::{FEW, first_few};
use super::program::Figures;
use super::report;
use crate::cli::message::{BOLD, FAULT};
use crate::output::printable_path;
use crate::support::size::Size;
use crate::support::text::{counted, grouped, shortened};
use crate::tools::checker::Verdict;
use crate::tools::score::{Count, Entry, Scoresheet};

/// The line for a test that failed.
pub(super) fn failure(entry: &Entry, longest_message: usize) -> String {
    let message = shortened(entry.message.as_bytes(), longest_message);
    format!(
        "{}: {}",
        entry.name,
        report::verdict(entry.verdict, &message)
    )
}

pub(super) struct ScoreReport<'a> {
    pub(super) sheet: &'a Scoresheet,
    pub(super) left_out: &'a [PathBuf],
    /// A command for the user, or nothing.
    pub(super) next_step: &'a str,
}

impl ScoreReport<'_> {
    /// What follows the failures in a pipe.
    pub(super) fn for_pipe(&self) -> String {
        report::hints(&self.sheet.hints()) + self.next_step + &self.ending(usize::MAX)
    }

    /// The whole report, with as many failures and hints as fit `screen` under the `notes`.
    pub(super) fn for_terminal(&self, screen: Size, notes: &str) -> String {
        let hints = self.sheet.hints();
        let ending = report::wrapped(&self.ending(FEW));
        let version = |per_verdict, longest_message, hint_count| {
            let failures = first_failures(self.sheet, per_verdict, longest_message);
            let hints = report::hints(&hints[..hint_count]);
            report::wrapped(&(failures + &hints)) + self.next_step + &ending
        };
        // First the failures get fewer, then their messages shorter, and only then do hints go.
        let fewer_failures = [3, 2, 1].map(|count| version(count, usize::MAX, hints.len()));
        let hint_counts = (0..=hints.len()).rev();
        let fewer_hints = hint_counts.map(|count| version(1, screen.columns / 2, count));
        report::first_that_fits(fewer_failures.into_iter().chain(fewer_hints), screen, notes)
    }

    /// The marks, under the names of what was left out of them.
    fn ending(&self, most_names: usize) -> String {
        let marks = marks(self.sheet);
        if self.left_out.is_empty() {
            return marks;
        }
        let names = first_few(self.left_out, most_names);
        format!("{FAULT}left out{FAULT:#}: {names}\n{marks}")
    }
}

/// The first few failures with each verdict, and a count of the rest.
fn first_failures(sheet: &Scoresheet, per_verdict: usize, longest_message: usize) -> String {
    let mut verdicts = Vec::new();
    for entry in &sheet.entries {
        if entry.is_failure() && !verdicts.contains(&entry.verdict) {
            verdicts.push(entry.verdict);
        }
    }

    let mut text = String::new();
    let mut not_shown = Vec::new();
    for verdict in verdicts {
        let mut entries = sheet.with_verdict(verdict);
        for entry in entries.by_ref().take(per_verdict) {
            text += &failure(entry, longest_message);
        }
        match entries.count() {
            0 => {}
            more => not_shown.push(format!("{} × {verdict}", grouped(more))),
        }
    }
    if !not_shown.is_empty() {
        text += &format!("not shown: {}; `| less` lists all\n", not_shown.join(", "));
    }
    text
}

/// Scripts read the last two lines, so nothing may be added there.
fn marks(sheet: &Scoresheet) -> String {
    let limits = sheet.grader.program.limits;
    let published = &sheet.grader.contest.judge.published;
    let mut text = format!(
        "limits: {} s and {} MiB ({} published {} s and {} MB for C and C++)\n\n",
        limits.time.as_secs_f64(),
        limits.memory >> 20,
        published.site,
        published.time.as_secs_f64(),
        published.memory_mb,
    );
    for &(subtask, count) in &sheet.subtasks {
        text += &format!("subtask {}: {}\n", subtask.name, describe(count));
    }
    let points = sheet
        .points()
        .map(|(points, all)| format!("{points} of {all} points; "));
    text + &format!(
        "{BOLD}{}{}{BOLD:#}\n",
        points.unwrap_or_default(),
        describe(sheet.count)
    )
}

fn describe(count: Count) -> String {
    if count.total == 0 {
        return "none of the tests is in it".to_owned();
    }
    let passed = format!(
        "{} of {} passed",
        grouped(count.passed),
        counted(count.total, "test")
    );
    match count.skipped {
        0 => passed,
        skipped => format!("{passed}, {} skipped", grouped(skipped)),
    }
}

#[derive(Serialize)]
pub(super) struct Json<'a> {
    puzzle: &'a str,
    judge: &'a str,
    #[serde(flatten)]
    count: JsonCount,
    points: Option<u32>,
    out_of: Option<u32>,
    subtasks: Vec<JsonSubtask<'a>>,
    tests: Vec<JsonTest<'a>>,
    hints: Vec<String>,
    left_out: Vec<String>,
}

#[derive(Serialize)]
struct JsonCount {
    passed: usize,
    /// This is there only with `--fail-fast`.
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<usize>,
    total: usize,
}

#[derive(Serialize)]
struct JsonSubtask<'a> {
    name: &'a str,
    #[serde(flatten)]
    count: JsonCount,
}

#[derive(Serialize)]
struct JsonTest<'a> {
    name: &'a str,
    verdict: Verdict,
    message: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

pub(super) fn json<'a>(sheet: &'a Scoresheet, left_out: &[PathBuf]) -> Json<'a> {
    let contest = sheet.grader.contest;
    let (points, out_of) = sheet.points().unzip();
    let json_count = |count: Count| JsonCount {
        passed: count.passed,
        skipped: sheet.fail_fast.then_some(count.skipped),
        total: count.total,
    };
    let subtasks = sheet.subtasks.iter().map(|&(subtask, count)| JsonSubtask {
        name: subtask.name,
        count: json_count(count),
    });
    let tests = sheet.entries.iter().map(|entry| JsonTest {
        name: &entry.name,
        verdict: entry.verdict,
        message: &entry.message,
        figures: entry.cost.into(),
    });
    Json {
        puzzle: contest.puzzle.name(),
        judge: contest.judge.name,
        count: json_count(sheet.count),
        points,
        out_of,
        subtasks: subtasks.collect(),
        tests: tests.collect(),
        hints: sheet.hints(),
        left_out: left_out.iter().map(|path| printable_path(path)).collect(),
    }
}
