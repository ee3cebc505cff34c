//! Reading and writing, with the file's name put on every error.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::{Failure, Result};
use super::message::{self, Notes};
use crate::error::{self, Error, ErrorKind};
use crate::input::{Lines, MmapMode, Source};
use crate::output::{self, Format};
use crate::support::text::printable_path;

/// `path`, unless it is the `-` that means a standard stream.
pub(super) fn named(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}

/// The last of the files given with `-i`, or else standard input. A note says if others are dropped.
pub(super) fn last_input<'a>(inputs: &'a [PathBuf], notes: Notes, advice: &str) -> &'a Path {
    let Some((last, earlier)) = inputs.split_last() else {
        return Path::new("-");
    };
    if earlier.iter().any(|path| path != last) {
        let name = message::input_name(last);
        notes.print(
            last,
            &format!("only the last -i counts, so only {name} is read; {advice}"),
        );
    }
    last
}

/// What is written to a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// An answer or a verdict, as text.
    Result,
    Json,
    /// A picture made of characters.
    Drawing,
    Svg,
    /// An input of a puzzle.
    Input,
}

impl From<Format> for Content {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Result,
            Format::Json => Self::Json,
        }
    }
}

/// Prints a note if the extension of `output` promises another format than its `content` has.
pub(super) fn note_misleading_name(output: Option<&Path>, content: Content, notes: Notes) {
    const FORMATS: [&str; 20] = [
        "bmp", "csv", "docx", "gif", "gz", "htm", "html", "jpeg", "jpg", "json", "jsonl", "pdf",
        "png", "svg", "tsv", "webp", "xlsx", "xml", "yaml", "zip",
    ];
    let Some(path) = output else { return };
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let extension = extension.to_lowercase();
    if !FORMATS.contains(&extension.as_str()) {
        return;
    }
    let actual = match (content, extension.as_str()) {
        (Content::Json, "json" | "jsonl") | (Content::Svg, "svg" | "xml" | "htm" | "html") => {
            return;
        }
        (Content::Result, "json" | "jsonl") => "plain text; add --json for JSON",
        (Content::Result | Content::Input, _) | (Content::Drawing, "svg") => "plain text",
        (Content::Drawing, _) => "plain text; the only other format of `show` is SVG",
        (Content::Json, _) => "JSON",
        (Content::Svg, _) => "SVG",
    };
    let name = printable_path(path);
    notes.print(path, &format!("despite its name, {name} gets {actual}"));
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
        mapping: MmapMode,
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
                .notes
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
        ErrorKind::Io | ErrorKind::Memory => error.during(&format!("cannot read {file}")).into(),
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
    use crate::pohlepko;

    #[test]
    fn a_mapped_file_that_shrinks_is_an_error_and_not_a_signal() {
        let board = format!("2 9000\n{0}\n{0}\n", "a".repeat(9000));
        // To nothing, by whole pages, and within the last page.
        for length in [0, 4096, board.len() - 10] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(board.as_bytes()).unwrap();
            let input = Input::open(
                file.path(),
                MmapMode::Always,
                "",
                Notes::unnamed(Format::Json),
            )
            .ok()
            .unwrap();
            file.as_file().set_len(length as u64).unwrap();
            let failure = input
                .parse(|lines| pohlepko::solve(lines, Default::default(), pohlepko::Wanted::Word))
                .unwrap_err();
            let said = failure.render(Format::Json);
            assert!(
                said.contains(": the file shrank while it was read"),
                "{said}"
            );
            assert_eq!(failure.code(), 2);
        }
    }
}
