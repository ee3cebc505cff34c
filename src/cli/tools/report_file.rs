//! Keeps `check` from writing its report over test data.
//!
//! In a folder of two tests, `check pohlepko *.in *.out` names `2.out` as the report.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::test_data::is_solvable;
use super::test_names::role_by_name;
use crate::cli::failure::usage_error;
use crate::cli::files;
use crate::output::{is_same_file, printable_path};
use crate::tools::puzzle::Puzzle;

/// Fails if writing to `report` would destroy one of the `judged` files, or other test data.
pub(super) fn protect_test_data(
    puzzle: &dyn Puzzle,
    report: &Path,
    judged: &[&Path],
) -> Result<()> {
    let is_report = |path: &&Path| is_same_file(files::unless_dash(path), report);
    let reason = if judged.iter().any(is_report) {
        "is also one of the first three"
    } else if is_disposable(puzzle, report) {
        return Ok(());
    } else if role_by_name(report).is_some() {
        "is named as test data"
    } else if is_solvable(puzzle, report) {
        "holds an input of the puzzle"
    } else {
        return Ok(());
    };
    let report = printable_path(report);
    Err(usage_error(
        format!("the fourth file is the report, which is overwritten, but {report} {reason}"),
        "`check` judges one output at a time: give INPUT OUTPUT, and use a loop for several tests",
    ))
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
