//! Reading and writing, with the file's name put on every error.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::failure::BadInput;
use crate::grid::Grid;
use crate::input::{self, Error, Kind, Lines, Source};
use crate::output::{self, diagnostic};
use crate::puzzle::Puzzle;
use crate::wording::printable_path;

/// `path`, unless it is the `-` that means a standard stream.
pub(super) fn named(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}

pub(super) struct Input {
    pub(super) name: String,
    pub(super) source: Source,
}

impl Input {
    /// `wanted` says what to type, should the input be a terminal.
    pub(super) fn open(path: &Path, wanted: &str) -> Result<Self> {
        let name = named(path).map_or_else(|| "<stdin>".to_owned(), printable_path);
        let source = Source::open(named(path)).with_context(|| format!("cannot read {name}"))?;
        if source.is_terminal() {
            let end = if cfg!(windows) {
                "Ctrl-Z and Enter"
            } else {
                "Ctrl-D"
            };
            diagnostic::note(&format!("type {wanted}, and end with {end}"));
        }
        Ok(Self { name, source })
    }

    /// Lets `parser` read the lines, and prints its notes.
    pub(super) fn parse<T>(
        &self,
        parser: impl FnOnce(&mut Lines) -> input::Result<T>,
    ) -> Result<T> {
        let parsed = Lines::new(self.source.window()).and_then(|mut lines| {
            let parsed = self.source.paging_ahead(|| parser(&mut lines));
            lines
                .into_notes()
                .iter()
                .for_each(|note| diagnostic::note(note));
            parsed
        });
        if self.source.shrank_under_map() {
            return Err(self.shrank().into());
        }
        parsed.map_err(|error| self.blame(error))
    }

    pub(super) fn blame(&self, error: Error) -> anyhow::Error {
        match error.kind {
            Kind::Io | Kind::Memory => {
                anyhow::Error::new(error).context(format!("cannot read {}", self.name))
            }
            _ => BadInput {
                file: self.name.clone(),
                error,
            }
            .into(),
        }
    }

    pub(super) fn shrank(&self) -> Error {
        Error::new(
            Kind::Io,
            format!(
                "cannot read {}: the file shrank while it was read",
                self.name
            ),
        )
    }
}

/// Reads a whole grid, for the commands that hold one.
pub(super) fn read_grid(puzzle: &dyn Puzzle, path: &Path) -> Result<Grid> {
    Input::open(path, puzzle.help().input)?.parse(|lines| puzzle.read(lines))
}

/// Lets `content` write to `path`, or else to standard output.
pub(super) fn write(
    path: Option<&Path>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let path = path.and_then(named);
    output::write_to(path, content).with_context(|| cannot_write(path))
}

/// Prints `text`, without its colours unless they are wanted.
pub(super) fn print(text: &str) -> Result<()> {
    output::print(text).with_context(|| cannot_write(None))
}

pub(super) fn cannot_write(path: Option<&Path>) -> String {
    format!(
        "cannot write {}",
        path.map_or_else(|| "<stdout>".to_owned(), printable_path)
    )
}
