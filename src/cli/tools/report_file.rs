//! Keeps `check` from writing its report over a file that a wildcard named by mistake.
//!
//! In a folder of two tests, `check pohlepko *.in *.out` names `2.out` as the report.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::test_data::is_solvable;
use super::test_names::role_by_name;
use crate::cli::failure::usage_error;
use crate::cli::overwrite::{Writing, reason_to_keep};
use crate::input::InputBuffer;
use crate::output::printable_path;
use crate::tools::checker::Submission;
use crate::tools::puzzle::Puzzle;

/// Fails if writing to `report` would destroy one of the `judged` files, other test data, or a
/// contestant's output. `answer` is missing if the input could not be solved.
pub(super) fn guard_report(
    puzzle: &dyn Puzzle,
    report: &Path,
    judged: &[&Path],
    answer: Option<&[u8]>,
) -> Result<()> {
    let reason = if let Some(reason) = reason_to_keep(report, Writing::Result, judged) {
        reason
    } else if is_disposable(puzzle, report) {
        return Ok(());
    } else if role_by_name(report).is_some() {
        "is named as test data"
    } else if holds_an_output(puzzle, report, answer) {
        "seems to hold a contestant's output"
    } else if is_solvable(puzzle, report) {
        "holds an input of the puzzle"
    } else {
        return Ok(());
    };
    let report = printable_path(report);
    Err(usage_error(
        format!("the fourth file is the report, but it would overwrite {report}, which {reason}"),
        "`check` judges one output at a time: give INPUT OUTPUT, and use a loop for several",
    ))
}

fn holds_an_output(puzzle: &dyn Puzzle, path: &Path, answer: Option<&[u8]>) -> bool {
    let read = |file| Submission::read(InputBuffer::of_stream(file), answer.unwrap_or_default());
    let output = File::open(path).and_then(read);
    output.is_ok_and(|output| puzzle.could_be_output(&output.text, answer))
}

/// Whether `path` is no regular file, is empty, or holds an earlier report.
fn is_disposable(puzzle: &dyn Puzzle, path: &Path) -> bool {
    if !path.is_file() {
        return true;
    }
    let json_verdict = format!(r#"{{"puzzle":"{}","verdict":"#, puzzle.name());
    let report_starts = [
        "accepted: ",
        "wrong answer: ",
        "presentation error: ",
        "error: ",
        &json_verdict,
        r#"{"error":"#,
    ];
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(100).read_to_end(&mut head));
    let starts_with = |start: &&str| head.starts_with(start.as_bytes());
    read.is_ok() && (head.is_empty() || report_starts.iter().any(starts_with))
}
