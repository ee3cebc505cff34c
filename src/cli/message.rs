//! Text for a person. Each message is one write, so that parallel jobs cannot tear it.

use std::io::{self, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};

use super::style::GOOD;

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

pub(super) fn note(text: &str) {
    print(&format!("{GOOD}note{GOOD:#}: {text}\n"));
}
