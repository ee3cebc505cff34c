//! `gridpuzzles validate`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::exit;
use crate::cli::failure::Result;
use crate::cli::files::{self, Input};
use crate::cli::message::{self, Notes};
use crate::cli::options::SubtaskArgs;
use crate::cli::style::GOOD;
use crate::error::Error;
use crate::input::MmapMode;
use crate::output::Format;
use crate::tools::contest::Contest;

pub(crate) const EXAMPLES: &str = "Examples:
  gridpuzzles validate sunflowers tests/*.in
  gridpuzzles validate pohlepko --judge cses < board.txt";

#[derive(Args)]
pub(crate) struct Validate {
    #[command(flatten)]
    contest: SubtaskArgs,

    /// The inputs; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
}

impl Validate {
    /// Goes on after a fault, and returns the highest exit code.
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        let mut code = exit::DONE;
        for path in &self.files {
            match validate(contest, path) {
                Ok(()) => files::print(&format!(
                    "{}: {GOOD}valid{GOOD:#}\n",
                    message::input_name(path)
                ))?,
                Err(failure) => code = code.max(failure.report(Format::Text)),
            }
        }
        Ok(code)
    }
}

fn validate(contest: Contest, path: &Path) -> Result<()> {
    let input = Input::open(
        path,
        MmapMode::Never,
        contest.puzzle.input_form(),
        Notes::unnamed(Format::Text),
    )?;
    let mut buffer = input.source.buffer();
    let bytes = buffer
        .peek(contest.judge.longest_input())
        .map_err(Error::io);
    bytes
        .and_then(|bytes| contest.validate(bytes))
        .map_err(|error| files::blame(path, error))
}
