//! `gridpuzzles check`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::failure::{Failure, Result};
use super::files::{self, Input};
use super::message::Notes;
use super::options::{self, TextOrJson};
use super::{exit, message, report};
use crate::error::Error;
use crate::input::Mapping;
use crate::judge::{Submission, Verdict};
use crate::output::{Format, write_json};
use crate::puzzle::Puzzle;

pub(super) const EXAMPLES: &str = "Exit codes: 0 accepted; 1 wrong answer; 2 wrong line breaks; \
3 not the contestant's fault.

Examples:
  gridpuzzles check sunflowers table.txt mine.out
  ./mine < board.txt | gridpuzzles check pohlepko board.txt -";

#[derive(Args)]
pub(super) struct Check {
    /// The puzzle
    #[arg(value_parser = options::puzzle())]
    puzzle: &'static dyn Puzzle,

    /// The puzzle's input
    input: PathBuf,

    /// The output to judge; `-` is standard input
    output: PathBuf,

    /// The judge's own answer, which is checked too
    answer: Option<PathBuf>,

    /// A file that also gets the verdict
    report: Option<PathBuf>,

    #[command(flatten)]
    format: TextOrJson,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: &'a str,
    verdict: Verdict,
    message: &'a str,
}

impl Check {
    pub(super) fn run(&self) -> exit::Code {
        self.judge().unwrap_or_else(|failure| {
            let cause = failure.render(self.format.get());
            message::print(&cause);
            // An earlier run's verdict must not pass for this one's.
            _ = self.write_report(|out| out.write_all(message::plain(&cause).as_bytes()));
            exit::NO_VERDICT
        })
    }

    fn write_report(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.report.as_deref().and_then(files::named);
        path.map_or(Ok(()), |path| files::write(Some(path), content))
    }

    fn judge(&self) -> Result<exit::Code> {
        let paths = [&self.input, &self.output].into_iter().chain(&self.answer);
        let from_stdin = paths.filter(|path| files::named(path).is_none()).count();
        if from_stdin > 1 {
            return Err(Failure::usage(
                "only one file can be standard input",
                "name the others",
            ));
        }

        let (puzzle, notes) = (self.puzzle, Notes::unnamed(self.format.get()));
        let grid = files::read_grid(puzzle, &self.input, notes)?;
        let answer = puzzle.answer(&grid)?;
        let explain = |text: &[u8]| puzzle.explain(&grid, text);
        if let Some(path) = &self.answer {
            let theirs = read_submission(path, &answer, notes)?;
            if theirs.verdict() != Verdict::Accepted {
                let (file, message) = (message::input_name(path), theirs.explain(explain)?.message);
                let message = format!("the judge's answer is itself wrong: {message}");
                return Err(Failure::Answer { file, message });
            }
        }
        let submission = read_submission(&self.output, &answer, notes)?;
        let (verdict, diagnosis) = (submission.verdict(), submission.explain(explain)?);

        let message = &diagnosis.message;
        let json = Json {
            puzzle: puzzle.name(),
            verdict,
            message,
        };
        let write_plainly = |out: &mut dyn Write| match self.format.get() {
            Format::Text => writeln!(out, "{verdict}: {message}"),
            Format::Json => write_json(out, &json),
        };
        self.write_report(write_plainly)?;
        if self.format.get() == Format::Text {
            let picture = io::stdout()
                .is_terminal()
                .then(|| report::beside_verdict(&diagnosis));
            files::print(&(report::verdict(verdict, message) + &picture.unwrap_or_default()))?;
        } else {
            files::write(None, write_plainly)?;
        }
        Ok(match verdict {
            Verdict::Accepted => exit::DONE,
            Verdict::PresentationError => exit::WRONG_LINE_BREAKS,
            _ => exit::FAULT_FOUND,
        })
    }
}

fn read_submission<'a>(path: &Path, answer: &'a [u8], notes: Notes) -> Result<Submission<'a>> {
    let input = Input::open(path, Mapping::Never, "the output", notes)?;
    Submission::read(input.source.window(), answer)
        .map_err(|error| files::blame(path, Error::io(error)))
}
