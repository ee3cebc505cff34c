//! The result of `score`, as JSON.

use std::path::PathBuf;

use serde::Serialize;

use super::program::Figures;
use crate::output::path_as_data;
use crate::tools::checker::Verdict;
use crate::tools::score::{Count, Scoresheet};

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
    name: String,
    verdict: Verdict,
    message: &'a str,
    #[serde(flatten)]
    figures: Figures,
    hints: Vec<String>,
}

pub(super) fn json<'a>(sheet: &'a Scoresheet, left_out: &[PathBuf]) -> Json<'a> {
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
        name: path_as_data(&entry.name),
        verdict: entry.verdict,
        message: &entry.message,
        figures: entry.cost.into(),
        hints: entry.hints().map(ToString::to_string).collect(),
    });
    Json {
        puzzle: sheet.grader.contest.puzzle.name(),
        judge: sheet.points_judge.name,
        count: json_count(sheet.count),
        points,
        out_of,
        subtasks: subtasks.collect(),
        tests: tests.collect(),
        hints: sheet.hints(),
        left_out: left_out.iter().map(|path| path_as_data(path)).collect(),
    }
}
