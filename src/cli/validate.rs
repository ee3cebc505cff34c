//! `gridpuzzles validate`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::failure;
use super::files::{self, Input};
use super::options::ContestArgs;
use crate::cases::Contest;
use crate::input::{Error, Strict};
use crate::judge;
use crate::output::Format;
use crate::output::style::GOOD;

pub(super) const EXAMPLES: &str = "Examples:
  gridpuzzles validate sunflowers tests/*.in
  gridpuzzles validate pohlepko --judge cses < board.txt";

#[derive(Args)]
pub(super) struct Validate {
    #[command(flatten)]
    contest: ContestArgs,

    /// The inputs; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
}

impl Validate {
    /// Goes on after a fault, and returns the highest exit code.
    pub(super) fn run(&self) -> Result<u8> {
        let contest = self.contest.get()?;
        let mut code = 0;
        for path in &self.files {
            match validate(contest, path) {
                Ok(name) => files::print(&format!("{name}: {GOOD}valid{GOOD:#}\n"))?,
                Err(error) => code = code.max(failure::report(&error, Format::Text)),
            }
        }
        Ok(code)
    }
}

/// Returns the name of a valid file.
fn validate(Contest { puzzle, judge }: Contest, path: &Path) -> Result<String> {
    let input = Input::open(path, puzzle.help().input)?;
    (input
        .source
        .window()
        .peek(Strict::ENOUGH_BYTES)
        .map_err(Error::io))
    .and_then(|bytes| judge::validate(puzzle, judge, bytes))
    .map_err(|error| input.blame(error))?;
    Ok(input.name)
}
