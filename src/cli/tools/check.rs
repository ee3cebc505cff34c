//! `gridpuzzles check`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::contest_args::puzzle_parser;
use super::report;
use super::report_file::guard_report;
use super::solved_input::SolvedInput;
use super::test_data::role_of;
use super::test_names::Role;
use crate::cli::failure::{Failure, usage_error};
use crate::cli::files::{self, unless_dash};
use crate::cli::message::without_colors;
use crate::cli::notes::Notes;
use crate::cli::{TextOrJson, exit};
use crate::error::{Error, ErrorKind, LikelyCause};
use crate::output::Format;
use crate::tools::checker::Verdict;
use crate::tools::puzzle::Puzzle;

pub(crate) const EXAMPLES: &str = "Exit codes:
  0  accepted
  1  wrong answer
  2  the right answer with the wrong line breaks
  3  no verdict, for example because INPUT is bad

Examples:
  gridpuzzles check sunflowers table.txt mine.out
  ./mine < board.txt | gridpuzzles check pohlepko board.txt -";

const SWAPPED: &str = "the files seem to be swapped";
const ORDER: &str = "give the puzzle's input first, and then the program's output";
const NOT_TEXT: &str =
    "the output is not text; `check` takes the program's output, and not the program itself";

#[derive(Args)]
pub(crate) struct Check {
    /// The puzzle
    #[arg(value_parser = puzzle_parser())]
    puzzle: &'static dyn Puzzle,

    /// The input that your program was given
    input: PathBuf,

    /// Your program's output; `-` is standard input
    output: PathBuf,

    /// The expected output, which is verified too; it is optional, since `check` solves INPUT itself
    answer: Option<PathBuf>,

    /// A file for the verdict; it is refused if it holds anything but an earlier report
    report: Option<PathBuf>,

    /// Reject an OUTPUT that has a byte-order mark or is in UTF-16, as some judges do
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    pub(crate) format: TextOrJson,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: &'a str,
    verdict: Verdict,
    message: &'a str,
}

impl Check {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let solved = self.solve();
        if let Some(report) = self.report_file()
            && let Err(refusal) = guard_report(report, &self.judged_files())
        {
            // A bad INPUT is the first thing to mend, so its error goes before the refusal.
            return Err(solved.err().unwrap_or(refusal));
        }
        // The report gets an error too, so that an earlier run's verdict cannot pass for this one's.
        solved
            .and_then(|solved| self.judge(&solved))
            .inspect_err(|error| {
                _ = self.write_report(&Failure::of(error).render(self.format.get()));
            })
    }

    fn solve(&self) -> Result<SolvedInput<'_>> {
        let judged = self.judged_files();
        let from_stdin = judged.iter().filter(|path| unless_dash(path).is_none());
        if from_stdin.count() > 1 {
            return Err(usage_error(
                "only one file can be standard input",
                "name the others",
            ));
        }
        let notes = Notes::new(self.format.get());
        SolvedInput::open(self.puzzle, &self.input, notes).map_err(|mut error| {
            if let Some(typed) = error.downcast_mut::<Error>()
                && typed.kind != ErrorKind::Io
                && self.role(&self.output) == Some(Role::Input)
                && self.role(&self.input) != Some(Role::Input)
            {
                let cause = LikelyCause::new(SWAPPED, ORDER);
                *typed = typed.clone().with_likely_cause(cause);
            }
            error
        })
    }

    fn role(&self, path: &Path) -> Option<Role> {
        role_of(self.puzzle, unless_dash(path)?)
    }

    fn judge(&self, solved: &SolvedInput) -> Result<exit::Code> {
        let format = self.format.get();
        let notes = Notes::new(format);
        if let Some(path) = &self.answer {
            solved.verify_answer(path, solved.read_output(path)?)?;
        }
        let mut submission = solved.read_output(&self.output)?;
        if !self.strict
            && let Some(fault) = submission.forgive_encoding()
        {
            notes.print(fault);
        }
        let verdict = submission.verdict();
        let diagnosis = if submission.is_binary() {
            NOT_TEXT.to_owned().into()
        } else {
            solved.explain(&submission)?
        };
        // A Sunflowers answer is a valid input, so swapped files can get this far.
        if verdict != Verdict::Accepted
            && self.role(&self.output) == Some(Role::Input)
            && self.role(&self.input) == Some(Role::Answer)
        {
            notes.print(&format!("{SWAPPED}; {ORDER}"));
        }

        let message = &diagnosis.message;
        let puzzle = self.puzzle.name();
        let mut text = match format {
            Format::Text => report::verdict(verdict, message),
            Format::Json => {
                serde_json::to_string(&Json {
                    puzzle,
                    verdict,
                    message,
                })? + "\n"
            }
        };
        notes.print_if_misnamed(self.report_file(), format.into());
        self.write_report(&text)?;
        if format == Format::Text && io::stdout().is_terminal() {
            text = report::wrapped(&text) + &report::picture(&diagnosis);
        }
        files::print(&text)?;
        Ok(match verdict {
            Verdict::Accepted => exit::DONE,
            Verdict::PresentationError => exit::WRONG_LINE_BREAKS,
            _ => exit::FAULT_FOUND,
        })
    }

    /// INPUT, OUTPUT, and ANSWER if it is given.
    fn judged_files(&self) -> Vec<&Path> {
        let paths = [&self.input, &self.output].into_iter().chain(&self.answer);
        paths.map(PathBuf::as_path).collect()
    }

    fn report_file(&self) -> Option<&Path> {
        self.report.as_deref().and_then(unless_dash)
    }

    fn write_report(&self, text: &str) -> Result<()> {
        match self.report_file() {
            Some(path) => files::write(Some(path), |out| {
                out.write_all(without_colors(text).as_bytes())
            }),
            None => Ok(()),
        }
    }
}
