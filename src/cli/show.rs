//! `gridpuzzles show`.

use std::io;

use anstream::ColorChoice;
use anyhow::Result;
use clap::{Args, ValueEnum};
use terminal_size::{Height, Width};

use super::files;
use super::options::{self, Files};
use crate::grid::Size;
use crate::picture::{svg, terminal};
use crate::puzzle::{Diagnosis, Puzzle};

pub(super) const EXAMPLES: &str = "Examples:
  gridpuzzles show sunflowers table.txt
  gridpuzzles show pohlepko board.txt --format svg --output board.svg";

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
    pub(super) fn run(&self) -> Result<u8> {
        let puzzle = self.puzzle;
        let grid = files::read_grid(puzzle, self.files.input())?;
        let picture = puzzle.draw(&grid)?;
        let path = self.files.output.as_deref().and_then(files::named);
        let drawing = match (self.format, path) {
            (Medium::Svg, _) => svg::draw(&picture),
            (Medium::Text, Some(_)) => terminal::draw(
                &picture,
                terminal::PIPE,
                ColorChoice::global() == ColorChoice::Always,
            ),
            (Medium::Text, None) => {
                return files::print(&terminal::draw(&picture, room(), is_colored())).map(|()| 0);
            }
        };
        files::write(path, |out| out.write_all(drawing.as_bytes()))?;
        Ok(0)
    }
}

/// The picture of a failing case after a blank line, or nothing if it is too large to read.
pub(super) fn beside_verdict(diagnosis: &Diagnosis) -> String {
    let picture = diagnosis.picture.as_ref();
    let drawing = picture.and_then(|picture| terminal::in_detail(picture, room(), is_colored()));
    drawing
        .map(|drawing| format!("\n{drawing}"))
        .unwrap_or_default()
}

fn room() -> Size {
    let size = terminal_size::terminal_size_of(io::stdout());
    size.map_or(terminal::PIPE, |(Width(columns), Height(rows))| {
        Size::new(rows.into(), columns.into())
    })
}

fn is_colored() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never
}
