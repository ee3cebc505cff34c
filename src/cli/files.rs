//! Reads and writes the files that the arguments name, and puts their names on any error.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::failure::Reading;
use super::message;
use super::notes::Notes;
use crate::error;
use crate::input::Lines;
use crate::input::source::{MmapMode, Source};
use crate::output::{self, printable_path};

/// `path`, unless it is the `-` that stands for standard input or output.
pub(super) fn unless_dash(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}

/// An input's name, as messages give it.
pub(super) fn input_name(path: &Path) -> String {
    unless_dash(path).map_or_else(|| "<stdin>".to_owned(), printable_path)
}

/// The context for an error in reading `path`, or in what it holds.
pub(super) fn reading(path: &Path) -> Reading {
    Reading(input_name(path))
}

/// The context for an error in writing to `path`, or else to standard output.
pub(super) fn writing(path: Option<&Path>) -> String {
    let name = path.map_or_else(|| "<stdout>".to_owned(), printable_path);
    format!("cannot write {name}")
}

/// The last file that was given with `-i`, or else standard input. If that drops other files, a
/// note says so and gives `advice`.
pub(super) fn last_input<'a>(inputs: &'a [PathBuf], notes: Notes, advice: &str) -> &'a Path {
    let Some((last, earlier)) = inputs.split_last() else {
        return Path::new("-");
    };
    if earlier.iter().any(|path| path != last) {
        let name = input_name(last);
        notes.print(&format!(
            "only the last -i counts, so only {name} is read; {advice}"
        ));
    }
    last
}

/// An open input file, or standard input.
pub(super) struct Input<'a> {
    pub(super) path: &'a Path,
    notes: Notes,
    pub(super) source: Source,
}

impl<'a> Input<'a> {
    /// If the input is a terminal, a note tells the user to type what `form` describes.
    pub(super) fn open(path: &'a Path, mmap: MmapMode, form: &str, notes: Notes) -> Result<Self> {
        let source = Source::open(unless_dash(path), mmap).with_context(|| reading(path))?;
        if source.is_terminal() {
            let end = if cfg!(windows) {
                "Ctrl-Z and Enter"
            } else {
                "Ctrl-D"
            };
            notes.print_on_input(path, &format!("type {form}, and end with {end}"));
        }
        Ok(Self {
            path,
            notes,
            source,
        })
    }

    /// Lets `parser` read the lines, and prints the notes that it leaves.
    pub(super) fn parse<T>(
        &self,
        parser: impl FnOnce(&mut Lines) -> error::Result<T>,
    ) -> Result<T> {
        let parsed = self.source.parse(|lines| {
            let parsed = parser(lines);
            for note in &lines.notes {
                self.notes.print_on_input(self.path, note);
            }
            parsed
        });
        parsed.with_context(|| reading(self.path))
    }
}

/// Lets `content` write to `path`, or else to standard output.
pub(super) fn write(
    path: Option<&Path>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let path = path.and_then(unless_dash);
    output::write_to(path, content).with_context(|| writing(path))
}

/// Prints `text` to standard output, without its colours unless they are wanted.
pub(super) fn print(text: &str) -> Result<()> {
    message::write(io::stdout().lock(), text)
        .or_else(output::forgive_closed_pipe)
        .with_context(|| writing(None))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::cli::failure::Failure;
    use crate::input::ParseOptions;
    use crate::output::Format;
    use crate::pohlepko::{Wanted, solve};

    #[test]
    fn a_mapped_file_that_shrinks_is_an_error_and_not_a_signal() {
        let board = format!("2 9000\n{0}\n{0}\n", "a".repeat(9000));
        // The file shrinks to nothing, by whole pages, and within its last page.
        for length in [0, 4096, board.len() - 10] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(board.as_bytes()).unwrap();
            let notes = Notes::new(Format::Json);
            let input = Input::open(file.path(), MmapMode::Always, "", notes).unwrap();
            file.as_file().set_len(length as u64).unwrap();
            let solved = input.parse(|lines| solve(lines, ParseOptions::default(), Wanted::Word));
            let failure = Failure::of(&solved.unwrap_err());
            let said = failure.render(Format::Json);
            assert!(
                said.contains(": the file shrank while it was read"),
                "{said}"
            );
            assert_eq!(failure.code, 2);
        }
    }
}
