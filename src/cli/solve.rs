//! `gridpuzzles sunflowers` and `gridpuzzles pohlepko`.

use clap::Args;

use super::exit;
use super::failure::Result;
use super::files::{self, Input};
use super::options::{self, Files, TextOrJson};
use crate::input::Mapping;
use crate::puzzle::Solver;

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    pub(super) format: TextOrJson,

    /// Whether to map the input into memory; auto maps large regular files
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = options::mapping())]
    mmap: Mapping,
}

impl Solve {
    pub(super) fn run(&self, puzzle: &dyn Solver) -> Result<exit::Code> {
        // The input is closed first, since the output may be the very file that is mapped.
        let answer = Input::open(self.files.input(), self.mmap, puzzle.help().input)?
            .parse(|lines| puzzle.solve(lines, self.format.get()))?;
        files::write(self.files.output.as_deref(), answer).map(|()| exit::DONE)
    }
}
