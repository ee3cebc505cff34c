//! The result of `score`, as text.

use std::path::PathBuf;

use super::left_out::MOST_NAMES;
use super::report;
use crate::cli::message::{BOLD, FAULT};
use crate::output::{first_few, printable_path};
use crate::support::size::Size;
use crate::support::text::{counted, grouped, shortened};
use crate::tools::judge_rules::Subtask;
use crate::tools::score::{Count, Entry, Scoresheet};

/// The line for a test that failed.
pub(super) fn failure(entry: &Entry, longest_message: usize) -> String {
    let message = shortened(entry.message.as_bytes(), longest_message);
    format!(
        "{}: {}",
        printable_path(&entry.name),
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

    /// The whole report, with as many failures and hints as fit `screen` together with the `notes`.
    pub(super) fn for_terminal(&self, screen: Size, notes: &str) -> String {
        let hints = self.sheet.hints();
        let ending = report::wrapped(&self.ending(MOST_NAMES));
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
    let mut text = String::new();
    let mut not_shown = Vec::new();
    for verdict in sheet.failed_verdicts() {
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
        "limits: {} s and {} MiB ({published})\n\n",
        limits.time.as_secs_f64(),
        limits.memory >> 20,
    );
    for &(subtask, count) in &sheet.subtasks {
        text += &(subtask_result(subtask, count) + "\n");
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

pub(super) fn subtask_result(subtask: &Subtask, count: Count) -> String {
    format!("subtask {}: {}", subtask.name, describe(count))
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
