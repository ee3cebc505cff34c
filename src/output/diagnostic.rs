//! Errors and notes, for standard error.

use std::io::Write;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Format;
use super::style::{BOLD, FAULT, FRAME, GOOD};
use crate::input::{Error, Kind, Place};

/// Prints to standard error, in colour if that is wanted. Failure here has nowhere to be reported.
pub(crate) fn print(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub(crate) fn note(text: &str) {
    print(&format!("{GOOD}note{GOOD:#}: {text}\n"));
}

/// The whole report of `error`, which arose in `file`, with its final newline.
pub(crate) fn render(error: &Error, file: Option<&str>, format: Format) -> String {
    match format {
        Format::Text => render_text(error, file),
        Format::Json => render_json(error),
    }
}

/// Like [`render`] for an error with no place, but without colour, and cheap enough for every run.
pub(crate) fn render_plain(error: &Error, format: Format) -> String {
    match format {
        Format::Text => format!("error: {error}\n"),
        Format::Json => render_json(error),
    }
}

// annotate-snippets cannot show a true column beside an excerpt cut from a long line.
fn render_text(error: &Error, file: Option<&str>) -> String {
    let mut text = format!("{FAULT}error{FAULT:#}{BOLD}: {}{BOLD:#}\n", error.message);
    let number = error
        .place
        .as_ref()
        .map_or(" ".to_owned(), |place| place.line.to_string());
    let margin = " ".repeat(number.len());
    if let Some(file) = file {
        let at = error
            .place
            .as_ref()
            .map(|place| format!(":{number}:{}", place.column));
        text += &format!(
            "{margin}{FRAME}-->{FRAME:#} {file}{}\n",
            at.unwrap_or_default()
        );
    }
    if let Some(Place {
        excerpt, marked, ..
    }) = error.place.as_deref()
    {
        let indent = " ".repeat(excerpt[..marked.start].width());
        let carets = "^".repeat(excerpt[marked.clone()].width().max(1));
        text += &format!("{margin} {FRAME}|{FRAME:#}\n");
        text += &format!("{FRAME}{number} |{FRAME:#} {excerpt}\n");
        text += &format!("{margin} {FRAME}|{FRAME:#} {indent}{FAULT}{carets}{FAULT:#}\n");
    }
    if let Some(hint) = &error.hint {
        text += &format!("{margin} {FRAME}={FRAME:#} {BOLD}help{BOLD:#}: {hint}\n");
    }
    text
}

fn render_json(error: &Error) -> String {
    #[derive(Serialize)]
    struct Fields<'a> {
        kind: Kind,
        message: &'a str,
        line: Option<u64>,
        column: Option<usize>,
    }
    let place = error.place.as_deref();
    let fields = Fields {
        kind: error.kind,
        message: &error.message,
        line: place.map(|place| place.line),
        column: place.map(|place| place.column),
    };
    format!(
        "{{\"error\":{}}}\n",
        serde_json::to_string(&fields).unwrap_or_default()
    )
}
