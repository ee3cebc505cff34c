//! Coloured text for a person. Each message is one write, so that the messages of parallel jobs
//! cannot be mixed up with each other.

use std::io::{self, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const FAULT: Style = AnsiColor::Red.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const FRAME: Style = AnsiColor::BrightBlue.on_default().bold();

/// Applies `--color` to everything that is printed from now on.
pub(super) fn set_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Always => ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => ColorChoice::Never.write_global(),
        clap::ColorChoice::Auto => {}
    }
}

/// Writes `text`, without its colours unless they are wanted.
pub(super) fn write(stream: impl RawStream + AsLockedWrite, text: &str) -> io::Result<()> {
    // If the stream stripped the colours itself, it would write the pieces between them one by one.
    let text = match AutoStream::choice(&stream) {
        ColorChoice::Never => &without_colors(text),
        _ => text,
    };
    let mut stream = AutoStream::always(stream);
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

pub(super) fn without_colors(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Prints to standard error. If that fails, there is nowhere left to report it.
pub(super) fn print(text: &str) {
    _ = write(io::stderr().lock(), text);
}
