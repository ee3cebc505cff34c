//! A verdict and its evidence, for a person to read.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use terminal_size::{Height, Width};

use super::style::{BOLD, FAULT, GOOD};
use crate::grid::Size;
use crate::judge::Verdict;
use crate::picture::terminal;
use crate::puzzle::Diagnosis;
use crate::stress::{Fault, Outcome};
use crate::wording::{counted, printable, shortened};

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 76;

/// The first line of `check` and `stress`.
pub(super) fn verdict(verdict: Verdict, message: &str) -> String {
    let style = if verdict == Verdict::Accepted {
        GOOD
    } else {
        FAULT
    };
    format!("{style}{verdict}{style:#}: {message}\n")
}

/// The picture of a failing case after a blank line, or nothing if it is too large to read.
pub(super) fn beside_verdict(diagnosis: &Diagnosis) -> String {
    let picture = diagnosis.picture.as_ref();
    let drawing = picture.and_then(|picture| terminal::in_detail(picture, room(), is_colored()));
    drawing
        .map(|drawing| format!("\n{drawing}"))
        .unwrap_or_default()
}

pub(super) fn room() -> Size {
    let size = terminal_size::terminal_size_of(io::stdout());
    size.map_or(terminal::PIPE, |(Width(columns), Height(rows))| {
        Size::new(rows.into(), columns.into())
    })
}

pub(super) fn is_colored() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

pub(super) fn summary(outcome: &Outcome) -> String {
    let (cases, slowest) = (
        counted(outcome.cases, "case"),
        outcome.slowest.as_secs_f64(),
    );
    let memory = match outcome.peak_memory {
        0 => "memory not measured".to_owned(),
        bytes => format!("peak memory {:.1} MiB", bytes as f64 / f64::from(1 << 20)),
    };
    format!("{cases} passed, slowest {slowest:.3} s, {memory}")
}

/// Everything under the verdict, up to the replay command.
pub(super) fn evidence(fault: &Fault, diagnosis: &Diagnosis, cases: usize, seed: u64) -> String {
    let ((case, size), trial) = (fault.origin, &fault.trial);
    let shrunk = match trial.grid.size() {
        smaller if smaller != size => format!(" and shrunk to {smaller}"),
        _ => String::new(),
    };
    let mut text = format!(
        "found in case {cases} ({}){shrunk}; --seed {seed}\n",
        case.name()
    );

    text += &section("input", &trial.input, Keep::Head);
    text += &section("right answer", &trial.answer, Keep::Head);
    text += &section("your output", &trial.run.output, Keep::Head);
    if !trial.run.errors.is_empty() {
        text += &section("your standard error", &trial.run.errors, Keep::Tail);
    }
    text + &beside_verdict(diagnosis)
}

/// A command that runs the program on the saved input and judges its output.
pub(super) fn replay(command: &[OsString], puzzle: &str, saved: &Path, verdict: Verdict) -> String {
    let command: Vec<String> = command
        .iter()
        .map(|word| shell_word(word.as_encoded_bytes()))
        .collect();
    let saved = shell_word(saved.as_os_str().as_encoded_bytes());
    let mut line = format!("{} < {saved}", command.join(" "));
    if matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError) {
        line += &format!(" | gridpuzzles check {puzzle} {saved} -");
    }
    format!("\n{BOLD}replay{BOLD:#}\n  {line}\n")
}

enum Keep {
    Head,
    Tail,
}

fn section(title: &str, content: &[u8], keep: Keep) -> String {
    let content = content.trim_ascii_end();
    let lines = content.split(|&byte| byte == b'\n');
    let left_out = lines.clone().count().saturating_sub(MOST_LINES);
    let show = |line: &[u8]| format!("  {}\n", shortened(line.trim_ascii_end(), LONGEST_LINE));
    let body: String = match keep {
        _ if content.is_empty() => "  (nothing)\n".to_owned(),
        _ if left_out == 0 => lines.map(show).collect(),
        Keep::Head => {
            let more = format!("  (and {})\n", counted(left_out, "more line"));
            lines.take(MOST_LINES).map(show).chain([more]).collect()
        }
        Keep::Tail => ["  ...\n".to_owned()]
            .into_iter()
            .chain(lines.skip(left_out).map(show))
            .collect(),
    };
    format!("\n{BOLD}{title}{BOLD:#}\n{body}")
}

fn shell_word(word: &[u8]) -> String {
    if printable(word).as_bytes() == word
        && let Ok(quoted) = shlex::bytes::try_quote(word)
    {
        return String::from_utf8_lossy(&quoted).into_owned();
    }
    // Plain quotes would put control characters on the terminal.
    format!("$'{}'", word.escape_ascii())
}
