//! The parts that the text reports of `check`, `stress` and `score` share.

use std::io;
use std::path::Path;

use terminal_size::{Height, Width};

use super::program::ProgramArgs;
use crate::cli::message::{self, BOLD, FAULT, FRAME, GOOD};
use crate::support::size::Size;
use crate::tools::checker::{Diagnosis, Verdict};
use crate::tools::grader::Grader;
use crate::tools::picture::{terminal, text_box};
use crate::tools::runner::shell_word;

pub(super) fn verdict(verdict: Verdict, message: &str) -> String {
    let style = if verdict == Verdict::Accepted {
        GOOD
    } else {
        FAULT
    };
    format!("{style}{verdict}{style:#}: {message}\n")
}

pub(super) fn hints(hints: &[String]) -> String {
    let line = |hint| format!("{FRAME}hint{FRAME:#}: {hint}\n");
    hints.iter().map(line).collect()
}

/// The picture of a failing case after a blank line, or nothing if it is too large to read.
pub(super) fn picture(diagnosis: &Diagnosis) -> String {
    let picture = diagnosis.picture.as_ref();
    let drawing = picture.and_then(|picture| terminal::in_detail(picture, room(), is_colored()));
    drawing
        .map(|drawing| format!("\n{drawing}"))
        .unwrap_or_default()
}

/// A command for the user to copy, under a title and after a blank line.
pub(super) fn command(title: &str, command: &str) -> String {
    format!("\n{BOLD}{title}{BOLD:#}\n  {command}\n")
}

/// A command that repeats a failure on the file `input`, under a `title`.
///
/// If the fault was in the output, the command checks that, strictly if the output had a byte-order
/// mark. If a limit was exceeded, `score` applies it again, so that the command ends by itself.
pub(super) fn replay(
    title: &str,
    program: &ProgramArgs,
    grader: &Grader,
    input: &Path,
    verdict: Verdict,
    has_byte_order_mark: bool,
) -> String {
    let file = shell_word(input.as_os_str());
    let run = format!("{} < {file}", grader.program.shell_line());
    let line = match verdict {
        Verdict::Crash => run,
        Verdict::WrongAnswer | Verdict::PresentationError => {
            let puzzle = grader.contest.puzzle.name();
            let strict = if has_byte_order_mark { " --strict" } else { "" };
            format!("{run} | gridpuzzles check {puzzle}{strict} {file} -")
        }
        _ => return replay_with_score(title, program, grader, input),
    };
    let remark = if cfg!(unix) {
        " (ulimit gives it a judge's large stack)"
    } else {
        ""
    };
    command(&format!("{title}{remark}"), &line)
}

/// A command that has `score` run the program on the file `input`, under a `title`. The input is
/// redirected, because if `a.in` were named, `score` would take `a.out` for its answer.
pub(super) fn replay_with_score(
    title: &str,
    program: &ProgramArgs,
    grader: &Grader,
    input: &Path,
) -> String {
    let score = program.retyped("score", grader.contest, "-");
    let file = shell_word(input.as_os_str());
    command(title, &format!("{score} < {file}"))
}

/// The size of the terminal, if standard output is one.
pub(super) fn screen() -> Option<Size> {
    let (Width(columns), Height(rows)) = terminal_size::terminal_size_of(io::stdout())?;
    Some(Size::new(rows.into(), columns.into()))
}

/// Breaks `text` between words to fit standard output, if that is a terminal.
pub(super) fn wrapped(text: &str) -> String {
    message::wrapped(text, screen().map_or(usize::MAX, |screen| screen.columns))
}

/// The room for a picture on standard output.
pub(super) fn room() -> Size {
    screen().unwrap_or(terminal::PIPE)
}

pub(super) fn is_colored() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Picks the first version of a report that fits on `screen`, together with the `notes` and the shell's
/// prompt. If none fits, it picks the last, so `versions` must go from longest to shortest.
pub(super) fn first_that_fits(
    versions: impl IntoIterator<Item = String>,
    screen: Size,
    notes: &str,
) -> String {
    let rows = |text: &str| -> usize {
        let rows_of_line = |line: &str| text_box::width(line).div_ceil(screen.columns).max(1);
        text.lines().map(rows_of_line).sum()
    };
    let rows_of_notes = rows(&wrapped(notes));
    let mut chosen = String::new();
    for version in versions {
        chosen = version;
        if rows_of_notes + rows(&chosen) < screen.rows {
            break;
        }
    }
    chosen
}
