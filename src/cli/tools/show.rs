//! `gridpuzzles show`.

use std::path::{Path, PathBuf};

use anstream::ColorChoice;
use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};

use super::contest_args::puzzle_parser;
use super::report;
use crate::cli::exit;
use crate::cli::files::{self, Input};
use crate::cli::notes::{Content, Notes};
use crate::cli::overwrite::{self, Writing};
use crate::input::source::MmapMode;
use crate::output::Format;
use crate::support::memory::ensure_room;
use crate::tools::picture::{svg, terminal};
use crate::tools::puzzle::Puzzle;

pub(crate) const EXAMPLES: &str = "Examples:
  gridpuzzles show sunflowers table.txt
  gridpuzzles show pohlepko board.txt --output board.svg";

/// Enough memory for the largest SVG, and for the copies that are made while it is put together.
const ROOM_TO_DRAW: usize = 8 << 20;

#[derive(Args)]
pub(crate) struct Show {
    /// The puzzle
    #[arg(value_parser = puzzle_parser())]
    puzzle: &'static dyn Puzzle,

    /// The file to draw; with no file, or with `-`, standard input is read
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Another way to name the file to draw
    #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
    input: Vec<PathBuf>,

    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// How to draw [default: svg if the output's name ends in .svg, otherwise text]
    #[arg(short, long)]
    format: Option<Medium>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Medium {
    Text,
    Svg,
}

impl Show {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let puzzle = self.puzzle;
        let notes = Notes::new(Format::Text);
        let input = match &self.file {
            Some(file) => file,
            None => files::last_input(&self.input, notes, "`show` draws one file at a time"),
        };
        overwrite::guard(self.output.as_deref(), Writing::Result, &[input])?;
        let input = Input::open(input, MmapMode::Never, puzzle.input_form(), notes)?;
        let grid = input.parse(|lines| puzzle.read(lines))?;
        let picture = puzzle.draw(&grid)?;
        ensure_room(ROOM_TO_DRAW)?;

        let output = self.output.as_deref().and_then(files::unless_dash);
        let medium = self
            .format
            .unwrap_or(match output.and_then(Path::extension) {
                Some(extension) if extension.eq_ignore_ascii_case("svg") => Medium::Svg,
                _ => Medium::Text,
            });
        let (drawing, content) = match (medium, output) {
            (Medium::Svg, _) => (svg::draw(&picture), Content::Svg),
            (Medium::Text, Some(_)) => {
                let is_colored = ColorChoice::global() == ColorChoice::Always;
                (
                    terminal::draw(&picture, terminal::PIPE, is_colored),
                    Content::Drawing,
                )
            }
            (Medium::Text, None) => {
                files::print(&terminal::draw(
                    &picture,
                    report::room(),
                    report::is_colored(),
                ))?;
                return Ok(exit::DONE);
            }
        };
        notes.print_if_misnamed(output, content);
        files::write(output, |out| out.write_all(drawing.as_bytes()))?;
        Ok(exit::DONE)
    }
}
