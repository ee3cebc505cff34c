//! Turns a command's error into a message, a JSON kind and an exit code.
//!
//! Commands return `anyhow::Result`, and add context as usual. [`Failure::of`] is the one place
//! that looks for the typed error underneath.

use std::{fmt, io};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::exit;
use super::message::{self, BOLD, FAULT, FRAME};
use crate::error::{Error, ErrorKind, Location};
use crate::output::Format;
use crate::support::memory::OutOfMemory;

/// The errors that only the command line can have.
#[derive(Debug)]
pub(crate) enum CommandError {
    /// The arguments can be parsed, but not carried out.
    Usage { message: String, hint: String },
    /// An answer that is stored with a test is not the right one.
    WrongStoredAnswer { file: String, message: String },
}

impl fmt::Display for CommandError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Usage { message, .. } | Self::WrongStoredAnswer { message, .. }) = self;
        formatter.write_str(message)
    }
}

impl std::error::Error for CommandError {}

pub(crate) fn usage_error(message: impl Into<String>, hint: impl Into<String>) -> anyhow::Error {
    anyhow::Error::new(CommandError::Usage {
        message: message.into(),
        hint: hint.into(),
    })
}

/// The context of an error that arose while the file of this name was being read.
#[derive(Debug)]
pub(crate) struct Reading(pub(crate) String);

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "cannot read {}", self.0)
    }
}

/// Everything that is reported about an error.
pub(crate) struct Failure {
    pub(crate) code: exit::Code,
    /// The `kind` in JSON. A usage error has none: it is always printed as text, as clap's are.
    kind: Option<&'static str>,
    message: String,
    /// The file whose content is at fault.
    file: Option<String>,
    location: Option<Location>,
    hint: Option<String>,
}

#[derive(Serialize)]
struct Json<'a> {
    kind: &'a str,
    message: &'a str,
    line: Option<u64>,
    column: Option<usize>,
}

impl Failure {
    pub(crate) fn of(error: &anyhow::Error) -> Self {
        let typed = error.downcast_ref::<Error>();
        let io_kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
        let is_out_of_memory = error.is::<OutOfMemory>()
            || io_kind == Some(io::ErrorKind::OutOfMemory)
            || typed.is_some_and(|typed| typed.kind == ErrorKind::Memory);
        let kind = if is_out_of_memory {
            ErrorKind::Memory
        } else {
            ErrorKind::Io
        };
        let general = Self {
            code: exit::CANNOT_RUN,
            kind: Some(kind.name()),
            message: format!("{error:#}"),
            file: None,
            location: None,
            hint: typed.and_then(|typed| typed.hint.clone()),
        };

        if let Some(typed) = typed
            && !matches!(typed.kind, ErrorKind::Io | ErrorKind::Memory)
            && let Some(Reading(file)) = error.downcast_ref()
        {
            return Self {
                code: exit::BAD_INPUT,
                kind: Some(typed.kind.name()),
                message: typed.message.clone(),
                file: Some(file.clone()),
                location: typed.location.as_deref().cloned(),
                ..general
            };
        }
        match error.downcast_ref() {
            Some(CommandError::Usage { hint, .. }) => Self {
                kind: None,
                hint: Some(hint.clone()),
                ..general
            },
            Some(CommandError::WrongStoredAnswer { file, .. }) => Self {
                kind: Some("answer"),
                file: Some(file.clone()),
                ..general
            },
            None => general,
        }
    }

    /// Puts the file's name into the message. JSON has no field for it, and a command that reads
    /// many files must say which one is at fault.
    pub(crate) fn naming_its_file(mut self) -> Self {
        if let Some(file) = &self.file {
            self.message = format!("{file}: {}", self.message);
        }
        self
    }

    /// Prints the failure to standard error, and returns its exit code.
    pub(crate) fn report(&self, format: Format) -> exit::Code {
        let text = self.render(format);
        match format {
            Format::Text => message::print(&text),
            // A line of JSON must stay one line.
            Format::Json => _ = message::write(io::stderr().lock(), &text),
        }
        self.code
    }

    /// The failure as it is printed, with its colours and its final newline.
    pub(crate) fn render(&self, format: Format) -> String {
        let (Format::Json, Some(kind)) = (format, self.kind) else {
            return self.text();
        };
        let json = Json {
            kind,
            message: &self.message,
            line: self.location.as_ref().map(|location| location.line),
            column: self.location.as_ref().map(|location| location.column),
        };
        let json = serde_json::to_string(&json).unwrap_or_default();
        format!("{{\"error\":{json}}}\n")
    }

    /// Lays the failure out as rustc would. The crate annotate-snippets cannot do this for us,
    /// because it shows the wrong column when the excerpt is cut from a long line.
    fn text(&self) -> String {
        let mut text = format!("{FAULT}error{FAULT:#}{BOLD}: {}{BOLD:#}\n", self.message);
        let mut margin = " ".to_owned();
        if let (Some(file), Some(location)) = (&self.file, &self.location) {
            let Location {
                line,
                column,
                excerpt,
                marked,
            } = location;
            margin = " ".repeat(line.to_string().len());
            let indent = " ".repeat(excerpt[..marked.start].width());
            let carets = "^".repeat(excerpt[marked.clone()].width().max(1));
            text += &format!("{margin}{FRAME}-->{FRAME:#} {file}:{line}:{column}\n");
            text += &format!("{margin} {FRAME}|{FRAME:#}\n");
            text += &format!("{FRAME}{line} |{FRAME:#} {excerpt}\n");
            text += &format!("{margin} {FRAME}|{FRAME:#} {indent}{FAULT}{carets}{FAULT:#}\n");
        } else if let Some(file) = &self.file {
            text += &format!("{margin}{FRAME}-->{FRAME:#} {file}\n");
        }
        if let Some(hint) = &self.hint {
            text += &format!("{margin} {FRAME}={FRAME:#} {BOLD}help{BOLD:#}: {hint}\n");
        }
        text
    }
}
