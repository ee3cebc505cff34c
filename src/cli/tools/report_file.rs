//! Keeps `check` from writing its report over a file that was named by mistake.
//!
//! In a folder of two tests, `check pohlepko *.in *.out` names `2.out` as the report. A contestant's
//! output may hold anything, so the rule lists what may be replaced, and not what must be kept.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::Result;

use crate::cli::failure::usage_error;
use crate::cli::files::unless_dash;
use crate::cli::overwrite::is_same_file;
use crate::input::buffer::decoder;
use crate::output::{is_open_stream, printable_path};
use crate::tools::PUZZLES;

const REPORT_STARTS: [&str; 5] = [
    "accepted: ",
    "wrong answer: ",
    "presentation error: ",
    "error: ",
    r#"{"error":"#,
];

/// Fails if `report` is one of the `judged` files, or holds text that would be lost and is no report.
pub(super) fn guard_report(report: &Path, judged: &[&Path]) -> Result<()> {
    let name = printable_path(report);
    let is_judged = |path: &&Path| is_same_file(unless_dash(path), report);
    let (reason, advice) = if judged.iter().any(is_judged) {
        ("this command also reads", "name another file".to_owned())
    } else if !is_open_stream(report) && holds_data(report) && !is_earlier_report(report) {
        let advice = format!("if {name} really is the report, delete it first");
        ("is not an earlier report", advice)
    } else {
        return Ok(());
    };
    Err(usage_error(
        format!("the fourth file is the report, but it would overwrite {name}, which {reason}"),
        format!("`check` judges one output at a time, so use a loop for several; {advice}"),
    ))
}

/// Blanks are no data, because `echo > report` is a usual way to empty a file.
fn holds_data(path: &Path) -> bool {
    let is_blank = |file| {
        let mut bytes = BufReader::new(decoder(file)).bytes();
        bytes.all(|byte| byte.is_ok_and(|byte| byte.is_ascii_whitespace()))
    };
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
        && !File::open(path).is_ok_and(is_blank)
}

fn is_earlier_report(path: &Path) -> bool {
    let mut head = Vec::new();
    // A file that cannot be read leaves `head` empty, and so is kept.
    _ = File::open(path).and_then(|file| file.take(100).read_to_end(&mut head));
    let starts_with = |start: &str| head.starts_with(start.as_bytes());
    let json_starts = PUZZLES.map(|puzzle| format!(r#"{{"puzzle":"{}","verdict":"#, puzzle.name()));
    REPORT_STARTS.into_iter().any(starts_with) || json_starts.iter().any(|start| starts_with(start))
}
