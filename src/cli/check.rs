//! `gridpuzzles check`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::failure::Usage;
use super::files::{self, Input};
use super::options::{self, TextOrJson};
use super::{report, show};
use crate::input::{Error, Kind};
use crate::judge::{Submission, Verdict};
use crate::output::{Format, write_json};
use crate::puzzle::Puzzle;

pub(super) const NAME: &str = "check";
/// testlib's code for anything that is not the contestant's fault.
pub(super) const NO_VERDICT: u8 = 3;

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
    pub(super) format: TextOrJson,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: &'a str,
    verdict: Verdict,
    message: &'a str,
}

impl Check {
    pub(super) fn run(&self) -> Result<u8> {
        let paths = [&self.input, &self.output].into_iter().chain(&self.answer);
        let from_stdin = paths.filter(|path| files::named(path).is_none()).count();
        ensure!(
            from_stdin <= 1,
            Usage::new("only one file can be standard input", "name the others")
        );

        let puzzle = self.puzzle;
        let grid = files::read_grid(puzzle, &self.input)?;
        let answer = puzzle.answer(&grid)?;
        if let Some(path) = &self.answer {
            let file = Input::open(path, "the output")?;
            let theirs = read_submission(&file, &answer)?;
            if theirs.verdict() != Verdict::Accepted {
                let message = theirs.explain(puzzle, &grid)?.message;
                let message = format!("the judge's answer is itself wrong: {message}");
                return Err(file.blame(Error::new(Kind::Answer, message)));
            }
        }
        let submission = read_submission(&Input::open(&self.output, "the output")?, &answer)?;
        let (verdict, diagnosis) = (submission.verdict(), submission.explain(puzzle, &grid)?);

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
        if let Some(path) = self.report.as_deref().and_then(files::named) {
            files::write(Some(path), write_plainly)?;
        }
        if self.format.get() == Format::Text {
            let picture = io::stdout()
                .is_terminal()
                .then(|| show::beside_verdict(&diagnosis));
            files::print(&(report::verdict(verdict, message) + &picture.unwrap_or_default()))?;
        } else {
            files::write(None, write_plainly)?;
        }
        Ok(match verdict {
            Verdict::Accepted => 0,
            Verdict::PresentationError => 2,
            _ => 1,
        })
    }
}

fn read_submission<'a>(file: &Input, answer: &'a [u8]) -> Result<Submission<'a>> {
    Submission::read(file.source.window(), answer).map_err(|error| file.blame(Error::io(error)))
}
