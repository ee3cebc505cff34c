//! `gridpuzzles show`.

use std::path::{Path, PathBuf};

use anstream::ColorChoice;
use clap::{Args, ValueEnum, ValueHint};

use super::report;
use crate::cli::failure::Result;
use crate::cli::files::{self, Content, Input};
use crate::cli::message::Notes;
use crate::cli::{exit, options};
use crate::error::Error;
use crate::input::MmapMode;
use crate::output::Format;
use crate::support::memory::ensure_room;
use crate::tools::picture::{svg, terminal};
use crate::tools::puzzle::Puzzle;

pub(crate) const EXAMPLES: &str = "Examples:
  gridpuzzles show sunflowers table.txt
  gridpuzzles show pohlepko board.txt --output board.svg";

/// The largest SVG, and its copies on the way.
const ROOM_TO_DRAW: usize = 8 << 20;

#[derive(Args)]
pub(crate) struct Show {
    /// The puzzle
    #[arg(value_parser = options::puzzle())]
    puzzle: &'static dyn Puzzle,

    /// The input; standard input if left out or `-`
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// The same as FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
    input: Vec<PathBuf>,

    /// Write to FILE, which is replaced only by a whole result
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// How to draw [default: svg if the output ends in .svg, else text]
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
        let notes = Notes::unnamed(Format::Text);
        let input = match &self.file {
            Some(file) => file,
            None => files::last_input(&self.input, notes, "`show` draws one file at a time"),
        };
        let grid = Input::open(input, MmapMode::Never, puzzle.input_form(), notes)?
            .parse(|lines| puzzle.read(lines))?;
        let picture = puzzle.draw(&grid)?;
        ensure_room(ROOM_TO_DRAW).map_err(Error::from)?;
        let path = self.output.as_deref().and_then(files::named);
        let medium = self.format.unwrap_or(match path.and_then(Path::extension) {
            Some(ending) if ending.eq_ignore_ascii_case("svg") => Medium::Svg,
            _ => Medium::Text,
        });
        let content = match medium {
            Medium::Text => Content::Drawing,
            Medium::Svg => Content::Svg,
        };
        files::note_misleading_name(path, content, notes);
        let drawing = match (medium, path) {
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
