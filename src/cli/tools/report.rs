//! A verdict and its evidence, for a person to read.

use std::io;

use terminal_size::{Height, Width};
use unicode_width::UnicodeWidthStr;

use crate::cli::message;
use crate::cli::message::{BOLD, FAULT, FRAME, GOOD};
use crate::support::size::Size;
use crate::support::text::{counted, shortened};
use crate::tools::checker::{Diagnosis, Verdict};
use crate::tools::grader::{GradedRun, stderr};
use crate::tools::picture::terminal;

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 76;

pub(super) fn verdict(verdict: Verdict, message: &str) -> String {
    let style = if verdict == Verdict::Accepted {
        GOOD
    } else {
        FAULT
    };
    format!("{style}{verdict}{style:#}: {message}\n")
}

/// The picture of a failing case after a blank line, or nothing if it is too large to read.
pub(super) fn picture(diagnosis: &Diagnosis) -> String {
    let picture = diagnosis.picture.as_ref();
    let drawing = picture.and_then(|picture| terminal::in_detail(picture, room(), is_colored()));
    drawing
        .map(|drawing| format!("\n{drawing}"))
        .unwrap_or_default()
}

pub(super) fn room() -> Size {
    screen().unwrap_or(terminal::PIPE)
}

fn screen() -> Option<Size> {
    let (Width(columns), Height(rows)) = terminal_size::terminal_size_of(io::stdout())?;
    Some(Size::new(rows.into(), columns.into()))
}

pub(super) fn is_colored() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

pub(super) fn hints(hints: &[String]) -> String {
    let line = |hint| format!("{FRAME}hint{FRAME:#}: {hint}\n");
    hints.iter().map(line).collect()
}

/// What went in, what should have come out, and what did.
pub(super) fn evidence(graded: &GradedRun, diagnosis: &Diagnosis) -> String {
    let mut text = section("input", head(&graded.input));
    text += &section("right answer", head(&graded.answer));
    text += &section("your output", head(&graded.run.output));
    if !graded.run.errors.is_empty() {
        text += &section(
            "your standard error",
            stderr::excerpt(&graded.run.errors, MOST_LINES),
        );
    }
    text + &picture(diagnosis)
}

pub(super) fn section(title: &str, mut lines: Vec<String>) -> String {
    lines.extend(lines.is_empty().then(|| "(nothing)".to_owned()));
    format!("\n{BOLD}{title}{BOLD:#}\n  {}\n", lines.join("\n  "))
}

/// Whether the first line of `text` would scroll out of sight, on this terminal or a small one.
pub(super) fn scrolls(text: &str) -> bool {
    let screen = screen().unwrap_or(Size::new(24, 80));
    let height = |line: &str| line.width().div_ceil(screen.columns).max(1);
    message::without_colors(text)
        .lines()
        .map(height)
        .sum::<usize>()
        >= screen.rows
}

fn head(content: &[u8]) -> Vec<String> {
    let lines = content
        .trim_ascii_end()
        .split_inclusive(|&byte| byte == b'\n');
    let left_out = lines.clone().count().saturating_sub(MOST_LINES);
    let more = (left_out > 0).then(|| format!("(and {})", counted(left_out, "more line")));
    let shown = lines
        .take(MOST_LINES)
        .map(|line| shortened(line.trim_ascii_end(), LONGEST_LINE));
    shown.chain(more).collect()
}
