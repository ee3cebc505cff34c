//! Lays out the report of a fault that `stress` found, so that it fits the terminal.

use super::report;
use crate::cli::message::BOLD;
use crate::support::text::{counted, shortened};
use crate::tools::checker::Diagnosis;
use crate::tools::grader::{GradedRun, stderr};
use crate::tools::picture::text_box::{GAP, TextBox};

/// With its indent, a line of this length fits 80 columns.
const LONGEST_LINE: usize = 76;

/// How much a report shows.
#[derive(Clone, Copy)]
struct Detail {
    /// The most lines of the input, of the answer and of the output.
    lines: usize,
    error_lines: usize,
    has_picture: bool,
}

impl Detail {
    const FULL: Self = Self::new(12, 12, true);
    /// A terminal gets the first of these that fits. Four lines hold a 3×3 grid under its size.
    const FULLEST_FIRST: [Self; 8] = [
        Self::FULL,
        Self::new(12, 6, true),
        Self::new(12, 3, false),
        Self::new(4, 6, true),
        Self::new(4, 3, true),
        Self::new(4, 3, false),
        Self::new(4, 1, false),
        Self::new(4, 0, false),
    ];

    const fn new(lines: usize, error_lines: usize, has_picture: bool) -> Self {
        Self {
            lines,
            error_lines,
            has_picture,
        }
    }
}

/// Puts the input, the right answer and the program's output between `head` and `foot`. The `notes`
/// share the screen, so the report has that much less room.
pub(super) fn lay_out(
    notes: &str,
    head: &str,
    graded: &GradedRun,
    diagnosis: &Diagnosis,
    foot: &str,
) -> String {
    let version =
        |detail| report::wrapped(&format!("{head}{}", evidence(graded, diagnosis, detail))) + foot;
    match report::screen() {
        Some(screen) => report::first_that_fits(
            Detail::FULLEST_FIRST.into_iter().map(version),
            screen,
            notes,
        ),
        None => version(Detail::FULL),
    }
}

fn evidence(graded: &GradedRun, diagnosis: &Diagnosis, detail: Detail) -> String {
    let block = |title, text: &[u8]| titled(title, first_lines(text, detail.lines));
    let mut text = String::new();
    // The blocks stand side by side as far as they fit.
    let mut row = block("input", &graded.input);
    for next in [
        block("right answer", &graded.answer),
        block("your output", &graded.run.output),
    ] {
        if row.width() + GAP + next.width() <= report::room().columns {
            row = row.beside(next);
        } else {
            text += &format!("\n{row}");
            row = next;
        }
    }
    text += &format!("\n{row}");

    let errors = stderr::excerpt(&graded.run.errors, detail.error_lines);
    if detail.error_lines > 0 && !errors.is_empty() {
        text += &format!("\n{}", titled("your standard error", errors));
    }
    if detail.has_picture {
        text += &report::picture(diagnosis);
    }
    text
}

fn titled(title: &str, lines: Vec<String>) -> TextBox {
    let indented = lines.into_iter().map(|line| format!("  {line}"));
    TextBox::new(Some(&format!("{BOLD}{title}{BOLD:#}")), indented)
}

fn first_lines(text: &[u8], most: usize) -> Vec<String> {
    let mut all = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    let shown = all.by_ref().take(most);
    let mut lines =
        Vec::from_iter(shown.map(|line| shortened(line.trim_ascii_end(), LONGEST_LINE)));
    match all.count() {
        0 if lines.is_empty() => lines.push("(nothing)".to_owned()),
        0 => {}
        more => lines.push(format!("(and {})", counted(more, "more line"))),
    }
    lines
}
