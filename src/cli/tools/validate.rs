//! `gridpuzzles validate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::contest_args::SubtaskArgs;
use crate::cli::exit;
use crate::cli::failure::Failure;
use crate::cli::files::{self, Input};
use crate::cli::message::GOOD;
use crate::cli::notes::Notes;
use crate::input::source::MmapMode;
use crate::output::Format;
use crate::tools::contest::Contest;

pub(crate) const EXAMPLES: &str = "Examples:
  gridpuzzles validate sunflowers tests/*.in
  gridpuzzles validate pohlepko --judge cses < board.txt";

#[derive(Args)]
pub(crate) struct Validate {
    #[command(flatten)]
    contest: SubtaskArgs,

    /// The files to check; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
}

impl Validate {
    /// A bad file does not stop the rest, and the exit code is the highest of any file.
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        let mut code = exit::DONE;
        for path in &self.files {
            match validate(contest, path) {
                Ok(()) => files::print(&format!(
                    "{}: {GOOD}valid{GOOD:#}\n",
                    files::input_name(path)
                ))?,
                Err(error) => code = code.max(Failure::of(&error).report(Format::Text)),
            }
        }
        Ok(code)
    }
}

fn validate(contest: Contest, path: &Path) -> Result<()> {
    let notes = Notes::new(Format::Text);
    let input = Input::open(path, MmapMode::Never, contest.puzzle.input_form(), notes)?;
    // A file that is any longer has a fault within these bytes, and it may be endless.
    let longest = contest.judge.longest_input();
    let mut buffer = input.source.buffer();
    let bytes = buffer.peek(longest).with_context(|| files::reading(path))?;
    contest
        .validate(bytes)
        .with_context(|| files::reading(path))
}
