//! One row of the table that `mark` prints, as CSV or JSON.

use std::path::{Path, PathBuf};

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use serde::Serialize;

use super::score_report::subtask_result;
use crate::output::{first_few, path_as_data, printable_path};
use crate::tools::grader::Hint;
use crate::tools::mark::{MOST_SOURCES, Marked, NoMark, Source};
use crate::tools::score::{Count, Scoresheet};

pub(super) const CSV_HEADER: &str = "program,points,passed,total,remark";

#[derive(Serialize)]
pub(super) struct Row {
    program: String,
    points: Option<u32>,
    passed: Option<usize>,
    total: Option<usize>,
    remark: String,
    source: Option<String>,
}

impl Row {
    /// `left_out` has the paths whose tests did not run.
    pub(super) fn new(name: &Path, marked: &Marked, left_out: &[PathBuf]) -> Self {
        let mut remarks = match &marked.sheet {
            Ok(sheet) => remarks_on_marks(sheet, left_out),
            Err(NoMark::HandIn(reason)) => vec![reason.clone()],
            Err(NoMark::Setup(error)) => vec![format!("could not be marked: {error:#}")],
        };
        let source = marked.source.as_ref();
        if let Some(source) = source {
            name_the_source(source, &mut remarks);
        }
        // The encoding is a guess, and a wrong one may be the cause of a failure.
        if let Some(encoding) = marked.log.read_as.filter(|_| !remarks.is_empty()) {
            remarks.push(format!("read as {encoding}"));
        }

        let sheet = marked.sheet.as_ref().ok();
        Self {
            program: path_as_data(name),
            points: sheet.and_then(Scoresheet::points).map(|(earned, _)| earned),
            passed: sheet.map(|sheet| sheet.count.passed),
            total: sheet.map(|sheet| sheet.count.total),
            remark: remarks.join("; "),
            source: source.map(|source| path_as_data(&source.path)),
        }
    }

    /// Text is always quoted, for a spreadsheet that also splits at semicolons. An empty cell never is,
    /// or it would be read as text. No one [`QuoteStyle`] does both, so each cell is written alone.
    pub(super) fn csv(&self) -> Result<String> {
        let cells = [
            text_cell(&self.program)?,
            number_cell(self.points),
            number_cell(self.passed),
            number_cell(self.total),
            text_cell(&self.remark)?,
        ];
        Ok(cells.join(","))
    }
}

/// The parts of the column `remark` for a program that was built and run.
fn remarks_on_marks(sheet: &Scoresheet, left_out: &[PathBuf]) -> Vec<String> {
    let mut remarks = Vec::new();
    if !left_out.is_empty() {
        remarks.push(format!("left out: {}", first_few(left_out, usize::MAX)));
    }
    let Count { skipped, total, .. } = sheet.count;
    if skipped > 0 {
        remarks.push(format!("{skipped} of {total} tests skipped by --fail-fast"));
    }
    let first_failure = sheet.entries.iter().find(|entry| entry.is_failure());
    let mut hints = Vec::new();
    if let Some(test) = first_failure {
        remarks.push(format!(
            "test {}: {}: {}",
            printable_path(&test.name),
            test.verdict,
            test.message
        ));
        hints.extend(test.hints().filter_map(hint_for_row));
    }
    // A test beyond the judge's bounds may have cost a subtask's points, even if another test failed
    // before it.
    if let Some(hint) = sheet.invalid_test_hint().and_then(hint_for_row)
        && !hints.contains(&hint)
    {
        hints.push(hint);
    }
    if let Some(hint) = sheet.published_limits_hint() {
        hints.extend(hint_for_row(&hint));
    }
    remarks.extend(hints.iter().map(|hint| format!("hint: {hint}")));
    if first_failure.is_some() {
        // A subtask's points may rest on one test or on none, which the columns do not show.
        let subtasks = sheet.subtasks.iter();
        remarks.extend(subtasks.map(|&(subtask, count)| subtask_result(subtask, count)));
    }
    remarks
}

/// What a row says of a hint. A row never advises how to build or run one student's program, because the
/// coach's settings apply to the whole class, and a change could take marks from correct programs.
fn hint_for_row(hint: &Hint) -> Option<String> {
    match hint {
        Hint::Finding(finding) => Some(finding.clone()),
        Hint::BuildOrRun(_) => None,
        // The figures stay, but the advice to lower the limits is dropped.
        Hint::OverPublishedLimits { finding, .. } => Some(finding.clone()),
        // A whole class may well read the other format, so this advice stays, on that condition.
        Hint::OtherFormat { finding, judge } => Some(format!(
            "{finding}; if the whole class writes for {}, add {}",
            judge.name,
            judge.advised_option()
        )),
    }
}

/// Names the file that was marked in a folder. A choice among several comes first, since it may explain
/// all the rest. A folder's only source is named last, and only if there are other remarks: it could be
/// a mere helper, next to a solution in another language or in an archive.
fn name_the_source(source: &Source, remarks: &mut Vec<String>) {
    let Some(path) = &source.in_folder else {
        return;
    };
    let remark = format!("the source is {}", printable_path(path));
    if !source.others.is_empty() {
        let others = first_few(&source.others, MOST_SOURCES);
        remarks.insert(0, format!("{remark}, and not {others}"));
    } else if !remarks.is_empty() {
        remarks.push(remark);
    }
}

fn number_cell(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

fn text_cell(text: &str) -> Result<String> {
    if text.is_empty() {
        return Ok(String::new());
    }
    // In many countries, a spreadsheet starts a new cell at each semicolon, so each piece is guarded.
    let pieces = Vec::from_iter(text.split(';').map(guarded));
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .from_writer(Vec::new());
    writer.write_record([pieces.join(";")])?;
    let line = String::from_utf8(writer.into_inner()?)?;
    Ok(line.trim_end().to_owned())
}

/// An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date.
fn guarded(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = !text.is_empty()
        && text
            .chars()
            .all(|c| matches!(c, '0'..='9' | '.' | ',' | '-'));
    let guard = if is_formula || is_number { "'" } else { "" };
    format!("{guard}{text}")
}
