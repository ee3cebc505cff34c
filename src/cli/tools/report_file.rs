//! Keeps `check` from writing its report over test data.
//!
//! In a folder of two tests, `check pohlepko *.in *.out` names `2.out` as the report.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use crate::cli::failure::usage_error;
use crate::cli::files;
use crate::error::ErrorKind;
use crate::input::ParseOptions;
use crate::input::source::{MmapMode, Source};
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
    } else if is_named_as_test(report) {
        "is named as test data"
    } else if is_input(puzzle, report) {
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

/// Recognises names such as `1.in`, `1.out`, `1.ans`, `01.a`, `solved.out.1a` and `output01.txt`.
fn is_named_as_test(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    let is_number = |part: &&str| part.starts_with(|c: char| c.is_ascii_digit());
    let ending = name
        .split('.')
        .skip(1)
        .filter(|part| !is_number(part))
        .last();
    let first_word = name.split(|c: char| !c.is_alphabetic()).next();
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    matches!(ending, Some("in" | "inp" | "out" | "ans" | "a"))
        || (is_numbered && matches!(first_word, Some("input" | "output" | "answer")))
}

fn is_input(puzzle: &dyn Puzzle, path: &Path) -> bool {
    let Ok(source) = Source::open(Some(path), MmapMode::Auto) else {
        return false;
    };
    match source.parse(|lines| puzzle.answer(lines, ParseOptions::default())) {
        Ok(_) => true,
        // Only a file that starts as an input can fill the memory.
        Err(error) => error.kind == ErrorKind::Memory,
    }
}
