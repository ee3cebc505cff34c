//! `gridpuzzles show`.

use anstream::ColorChoice;
use clap::{Args, ValueEnum};

use super::failure::Result;
use super::options::{self, Files};
use super::{exit, files, report};
use crate::error::Error;
use crate::memory::ensure_room;
use crate::picture::{svg, terminal};
use crate::puzzle::Puzzle;

pub(super) const EXAMPLES: &str = "Examples:
  gridpuzzles show sunflowers table.txt
  gridpuzzles show pohlepko board.txt --format svg --output board.svg";

/// The largest SVG, and its copies on the way.
const ROOM_TO_DRAW: usize = 8 << 20;

#[derive(Args)]
pub(super) struct Show {
    /// The puzzle
    #[arg(value_parser = options::puzzle())]
    puzzle: &'static dyn Puzzle,

    #[command(flatten)]
    files: Files,

    /// How to draw
    #[arg(short, long, default_value = "text")]
    format: Medium,
}

#[derive(Clone, Copy, ValueEnum)]
enum Medium {
    Text,
    Svg,
}

impl Show {
    pub(super) fn run(&self) -> Result<exit::Code> {
        let puzzle = self.puzzle;
        let grid = files::read_grid(puzzle, self.files.input())?;
        let picture = puzzle.draw(&grid)?;
        ensure_room(ROOM_TO_DRAW).map_err(Error::from)?;
        let path = self.files.output.as_deref().and_then(files::named);
        let drawing = match (self.format, path) {
            (Medium::Svg, _) => svg::draw(&picture),
            (Medium::Text, Some(_)) => terminal::draw(
                &picture,
                terminal::PIPE,
                ColorChoice::global() == ColorChoice::Always,
            ),
            (Medium::Text, None) => {
                return files::print(&terminal::draw(
                    &picture,
                    report::room(),
                    report::is_colored(),
                ))
                .map(|()| exit::DONE);
            }
        };
        files::write(path, |out| out.write_all(drawing.as_bytes()))?;
        Ok(exit::DONE)
    }
}
