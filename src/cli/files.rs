//! Reading and writing, with the file's name put on every error.

use std::io::{self, Write};
use std::path::Path;

use super::failure::{Failure, Result};
use super::message::{self, Notes};
use crate::error::{self, Error, Kind};
use crate::input::{Lines, Mapping, Source};
use crate::output;
use crate::wording::printable_path;

/// `path`, unless it is the `-` that means a standard stream.
pub(super) fn named(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}

pub(super) struct Input<'a> {
    path: &'a Path,
    notes: Notes,
    pub(super) source: Source,
}

impl<'a> Input<'a> {
    /// `wanted` says what to type, should the input be a terminal.
    pub(super) fn open(
        path: &'a Path,
        mapping: Mapping,
        wanted: &str,
        notes: Notes,
    ) -> Result<Self> {
        let source =
            Source::open(named(path), mapping).map_err(|error| blame(path, Error::io(error)))?;
        if source.is_terminal() {
            let end = if cfg!(windows) {
                "Ctrl-Z and Enter"
            } else {
                "Ctrl-D"
            };
            notes.print(path, &format!("type {wanted}, and end with {end}"));
        }
        Ok(Self {
            path,
            notes,
            source,
        })
    }

    /// Lets `parser` read the lines, and prints its notes.
    pub(super) fn parse<T>(
        &self,
        parser: impl FnOnce(&mut Lines) -> error::Result<T>,
    ) -> Result<T> {
        let parsed = self.source.parse(|lines| {
            let parsed = parser(lines);
            lines
                .notes()
                .iter()
                .for_each(|note| self.notes.print(self.path, note));
            parsed
        });
        parsed.map_err(|error| blame(self.path, error))
    }

    /// Reads what the source has kept, and prints no note twice.
    pub(super) fn parse_again<T>(
        &self,
        parser: impl FnOnce(&mut Lines) -> error::Result<T>,
    ) -> Result<T> {
        self.source
            .parse(parser)
            .map_err(|error| blame(self.path, error))
    }
}

/// `error` arose in reading `path`.
pub(super) fn blame(path: &Path, error: Error) -> Failure {
    let file = message::input_name(path);
    match error.kind {
        Kind::Io | Kind::Memory => error.during(&format!("cannot read {file}")).into(),
        _ => Failure::Input { file, error },
    }
}

/// Lets `content` write to `path`, or else to standard output.
pub(super) fn write(
    path: Option<&Path>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let path = path.and_then(named);
    output::write_to(path, content).map_err(|error| cannot_write(path, error))
}

/// Prints `text`, without its colours unless they are wanted.
pub(super) fn print(text: &str) -> Result<()> {
    let written = message::write(io::stdout().lock(), text).or_else(output::forgive_closed_pipe);
    written.map_err(|error| cannot_write(None, error))
}

pub(super) fn cannot_write(path: Option<&Path>, error: io::Error) -> Failure {
    let file = path.map_or_else(|| "<stdout>".to_owned(), printable_path);
    Error::io(error)
        .during(&format!("cannot write {file}"))
        .into()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::output::Format;
    use crate::puzzles::pohlepko;

    #[test]
    fn a_mapped_file_that_shrinks_is_an_error_and_not_a_signal() {
        let board = format!("2 9000\n{0}\n{0}\n", "a".repeat(9000));
        // To nothing, by whole pages, and within the last page.
        for length in [0, 4096, board.len() - 10] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(board.as_bytes()).unwrap();
            let input = Input::open(
                file.path(),
                Mapping::Always,
                "",
                Notes::unnamed(Format::Json),
            )
            .ok()
            .unwrap();
            file.as_file().set_len(length as u64).unwrap();
            let failure = input.parse(pohlepko::word).unwrap_err();
            let said = failure.render(Format::Json);
            assert!(
                said.contains(": the file shrank while it was read"),
                "{said}"
            );
            assert_eq!(failure.code(), 2);
        }
    }
}
