//! `gridpuzzles check`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::report;
use super::report_file::protect_test_data;
use super::solved_input::SolvedInput;
use crate::cli::failure::{Failure, Result};
use crate::cli::message::Notes;
use crate::cli::options::{self, TextOrJson};
use crate::cli::{exit, files, message};
use crate::output::{Format, write_json};
use crate::tools::checker::Verdict;
use crate::tools::puzzle::Puzzle;

pub(crate) const EXAMPLES: &str = "Exit codes: 0 accepted; 1 wrong answer; 2 wrong line breaks; \
3 not the contestant's fault.

Examples:
  gridpuzzles check sunflowers table.txt mine.out
  ./mine < board.txt | gridpuzzles check pohlepko board.txt -";

#[derive(Args)]
pub(crate) struct Check {
    /// The puzzle
    #[arg(value_parser = options::puzzle())]
    puzzle: &'static dyn Puzzle,

    /// The puzzle's input
    input: PathBuf,

    /// The output to judge; `-` is standard input
    output: PathBuf,

    /// The judge's own answer, which is checked too
    answer: Option<PathBuf>,

    /// A file that is overwritten with the verdict, unless it holds test data
    report: Option<PathBuf>,

    /// Reject a byte-order mark and UTF-16 in OUTPUT, as judges do
    #[arg(long)]
    strict: bool,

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
    pub(crate) fn run(&self) -> exit::Code {
        if let Some(report) = self.report.as_deref().and_then(files::named)
            && let Err(failure) = protect_test_data(self.puzzle, report, &self.judged_files())
        {
            failure.report(self.format.get());
            return exit::NO_VERDICT;
        }
        self.judge().unwrap_or_else(|failure| {
            let cause = failure.render(self.format.get());
            message::print(&cause);
            // An earlier run's verdict must not pass for this one's.
            _ = self.write_report(|out| out.write_all(message::plain(&cause).as_bytes()));
            exit::NO_VERDICT
        })
    }

    /// INPUT, OUTPUT, and ANSWER if it is given.
    fn judged_files(&self) -> Vec<&Path> {
        let paths = [&self.input, &self.output].into_iter().chain(&self.answer);
        paths.map(PathBuf::as_path).collect()
    }

    fn write_report(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.report.as_deref().and_then(files::named);
        path.map_or(Ok(()), |path| files::write(Some(path), content))
    }

    fn judge(&self) -> Result<exit::Code> {
        let paths = self.judged_files().into_iter();
        let from_stdin = paths.filter(|path| files::named(path).is_none()).count();
        if from_stdin > 1 {
            return Err(Failure::usage(
                "only one file can be standard input",
                "name the others",
            ));
        }

        let (puzzle, notes) = (self.puzzle, Notes::unnamed(self.format.get()));
        let solved = SolvedInput::open(puzzle, &self.input, notes)?;
        if let Some(path) = &self.answer {
            solved.verify_answer(path)?;
        }
        let mut submission = solved.read(&self.output)?;
        if !self.strict
            && let Some(fault) = submission.forgive_encoding()
        {
            notes.print(&self.output, fault);
        }
        let (verdict, diagnosis) = (submission.verdict(), solved.explain(&submission)?);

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
        files::note_misleading_name(self.report.as_deref(), self.format.get().into(), notes);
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
