//! Text for a person. Each message is one write, so that parallel jobs cannot tear it.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use super::style::GOOD;
use crate::output::Format;
use crate::support::text::printable_path;

/// Writes `text`, without its colours unless they are wanted.
pub(super) fn write(stream: impl RawStream + AsLockedWrite, text: &str) -> io::Result<()> {
    // Left to strip the colours itself, the stream would write the pieces between them one by one.
    let text = match AutoStream::choice(&stream) {
        ColorChoice::Never => &plain(text),
        _ => text,
    };
    let mut stream = AutoStream::always(stream);
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

pub(super) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Prints to standard error. Failure here has nowhere to be reported.
pub(super) fn print(text: &str) {
    _ = write(io::stderr().lock(), text);
}

/// How notes on an input are printed.
#[derive(Clone, Copy)]
pub(super) struct Notes {
    pub(super) format: Format,
    pub(super) name_the_file: bool,
}

impl Notes {
    pub(super) fn unnamed(format: Format) -> Self {
        Self {
            format,
            name_the_file: false,
        }
    }

    pub(super) fn print(self, file: &Path, text: &str) {
        match self.format {
            Format::Text if self.name_the_file => note(&format!("{}: {text}", input_name(file))),
            Format::Text => note(text),
            Format::Json => {
                let file = self.name_the_file.then(|| file.to_string_lossy());
                let line = serde_json::to_string(&JsonNote { file, note: text });
                _ = io::stderr().write_all((line.unwrap_or_default() + "\n").as_bytes());
            }
        }
    }
}

#[derive(Serialize)]
struct JsonNote<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<Cow<'a, str>>,
    note: &'a str,
}

pub(super) fn note(text: &str) {
    print(&format!("{GOOD}note{GOOD:#}: {text}\n"));
}

pub(super) fn input_name(path: &Path) -> String {
    if path == "-" {
        "<stdin>".to_owned()
    } else {
        printable_path(path)
    }
}
