//! Lays out the report of a fault that `stress` found, so that it fits the terminal.

use unicode_width::UnicodeWidthStr;

use super::report;
use crate::cli::message::BOLD;
use crate::support::text::{counted, shortened};
use crate::tools::checker::Diagnosis;
use crate::tools::grader::{GradedRun, stderr};

const INDENT: &str = "  ";
const GAP: usize = 4;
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

/// A title over some lines.
struct Block {
    title: &'static str,
    lines: Vec<String>,
}

/// Puts the input, the right answer and the program's output between `head` and `foot`. The `notes`
/// are on the screen already, so the report has that much less room.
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
    let blocks = [
        Block::of_text("input", &graded.input, detail.lines),
        Block::of_text("right answer", &graded.answer, detail.lines),
        Block::of_text("your output", &graded.run.output, detail.lines),
    ];
    let mut text = String::new();
    let mut rest = &blocks[..];
    while !rest.is_empty() {
        let (row, below) = rest.split_at(count_that_fit(rest, report::room().columns));
        text += &side_by_side(row);
        rest = below;
    }

    let lines = stderr::excerpt(&graded.run.errors, detail.error_lines);
    if detail.error_lines > 0 && !lines.is_empty() {
        let title = "your standard error";
        text += &side_by_side(&[Block { title, lines }]);
    }
    if detail.has_picture {
        text += &report::picture(diagnosis);
    }
    text
}

impl Block {
    fn of_text(title: &'static str, text: &[u8], most_lines: usize) -> Self {
        let mut all = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
        let shown = all.by_ref().take(most_lines);
        let mut lines =
            Vec::from_iter(shown.map(|line| shortened(line.trim_ascii_end(), LONGEST_LINE)));
        match all.count() {
            0 if lines.is_empty() => lines.push("(nothing)".to_owned()),
            0 => {}
            more => lines.push(format!("(and {})", counted(more, "more line"))),
        }
        Self { title, lines }
    }

    fn width(&self) -> usize {
        let widths = self.lines.iter().map(|line| INDENT.len() + line.width());
        widths.fold(self.title.len(), usize::max)
    }
}

/// How many of the first `blocks` fit beside each other. That is at least one.
fn count_that_fit(blocks: &[Block], columns: usize) -> usize {
    let mut used = 0;
    let fits = |block: &&Block| {
        used += block.width() + GAP;
        used - GAP <= columns
    };
    blocks.iter().take_while(fits).count().max(1)
}

fn side_by_side(blocks: &[Block]) -> String {
    let titles = row(blocks, |block| block.title.to_owned());
    let mut text = format!("\n{BOLD}{titles}{BOLD:#}\n");
    let heights = blocks.iter().map(|block| block.lines.len());
    for index in 0..heights.max().unwrap_or(0) {
        text += &row(blocks, |block| match block.lines.get(index) {
            Some(line) => format!("{INDENT}{line}"),
            None => String::new(),
        });
        text += "\n";
    }
    text
}

/// One line of the screen, on which each block shows the text that `cell` picks from it.
fn row(blocks: &[Block], cell: impl Fn(&Block) -> String) -> String {
    let mut line = String::new();
    for block in blocks {
        let text = cell(block);
        line += &text;
        line += &" ".repeat(block.width() + GAP - text.width());
    }
    line.trim_end().to_owned()
}
