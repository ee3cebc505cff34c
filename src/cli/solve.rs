//! `gridpuzzles sunflowers` and `gridpuzzles pohlepko`.

use anyhow::Result;
use clap::Args;

use super::files::{self, Input};
use super::options::{self, Files, TextOrJson};
use crate::input::Mapping;
use crate::output::diagnostic;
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
    pub(super) fn run(&self, puzzle: &dyn Solver) -> Result<u8> {
        let format = self.format.get();
        let mut input = Input::open(self.files.input(), puzzle.help().input)?;
        input
            .source
            .try_map(self.mmap, diagnostic::render_plain(&input.shrank(), format));
        let answer = input.parse(|lines| puzzle.solve(lines, format))?;
        // The output may be the very file that is mapped.
        drop(input);
        files::write(self.files.output.as_deref(), answer)?;
        Ok(0)
    }
}
