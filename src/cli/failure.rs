//! Why a command could not do its job, as a message and an exit code.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::style::{BOLD, FAULT, FRAME};
use super::{exit, message};
use crate::error::{Error, ErrorKind, Location};
use crate::output::Format;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) enum Failure {
    /// Arguments that clap accepts, but that cannot be carried out.
    Usage {
        message: String,
        hint: String,
    },
    /// A fault in what a file holds.
    Input {
        file: String,
        error: Error,
    },
    /// A stored answer is not the right one.
    Answer {
        file: String,
        message: String,
    },
    OutOfMemory(Error),
    /// A file or a program that cannot be used, with what was being done to it.
    System {
        error: anyhow::Error,
        hint: Option<String>,
    },
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::System { error, hint: None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.kind {
            ErrorKind::Memory => Self::OutOfMemory(error),
            _ => Self::System {
                hint: error.hint.clone(),
                error: error.into(),
            },
        }
    }
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>, hint: impl Into<String>) -> Self {
        let (message, hint) = (message.into(), hint.into());
        Self::Usage { message, hint }
    }

    /// JSON has no field for the file, so where there are many, the message must name it.
    pub(crate) fn naming_its_file(mut self) -> Self {
        if let Self::Input {
            file,
            error: Error { message, .. },
        }
        | Self::Answer { file, message } = &mut self
        {
            *message = format!("{file}: {message}");
        }
        self
    }

    pub(crate) fn code(&self) -> exit::Code {
        match self {
            Self::Input { .. } => exit::BAD_INPUT,
            Self::Usage { .. }
            | Self::Answer { .. }
            | Self::OutOfMemory(_)
            | Self::System { .. } => exit::CANNOT_RUN,
        }
    }

    /// Prints it and returns its exit code.
    pub(crate) fn report(&self, format: Format) -> exit::Code {
        message::print(&self.render(format));
        self.code()
    }

    /// With colours and the final newline. A usage error is always text, as clap's are.
    pub(crate) fn render(&self, format: Format) -> String {
        match (self, format) {
            (Self::Usage { .. }, _) | (_, Format::Text) => self.parts().text(),
            (_, Format::Json) => {
                let error = serde_json::to_string(&self.parts()).unwrap_or_default();
                format!("{{\"error\":{error}}}\n")
            }
        }
    }

    fn parts(&self) -> Parts<'_> {
        let bare = |kind, message: &str| Parts {
            kind,
            message: message.to_owned(),
            ..Parts::default()
        };
        match self {
            Self::Usage { message, hint } => Parts {
                hint: Some(hint),
                ..bare("usage", message)
            },
            Self::Input { file, error } => Parts {
                line: error.location.as_ref().map(|location| location.line),
                column: error.location.as_ref().map(|location| location.column),
                file: Some(file),
                location: error.location.as_deref(),
                hint: error.hint.as_deref(),
                ..bare(error.kind.name(), &error.message)
            },
            Self::Answer { file, message } => Parts {
                file: Some(file),
                ..bare("answer", message)
            },
            Self::OutOfMemory(error) => bare(error.kind.name(), &error.message),
            Self::System { error, hint } => Parts {
                hint: hint.as_deref(),
                ..bare(ErrorKind::Io.name(), &format!("{error:#}"))
            },
        }
    }
}

#[derive(Default, Serialize)]
struct Parts<'a> {
    kind: &'static str,
    message: String,
    line: Option<u64>,
    column: Option<usize>,
    #[serde(skip)]
    file: Option<&'a str>,
    #[serde(skip)]
    location: Option<&'a Location>,
    #[serde(skip)]
    hint: Option<&'a str>,
}

impl Parts<'_> {
    // annotate-snippets cannot show a true column beside an excerpt cut from a long line.
    fn text(&self) -> String {
        let mut text = format!("{FAULT}error{FAULT:#}{BOLD}: {}{BOLD:#}\n", self.message);
        let number = self.line.map_or(" ".to_owned(), |line| line.to_string());
        let margin = " ".repeat(number.len());
        if let Some(file) = self.file {
            let at = self.column.map(|column| format!(":{number}:{column}"));
            let at = at.unwrap_or_default();
            text += &format!("{margin}{FRAME}-->{FRAME:#} {file}{at}\n");
        }
        if let Some(location) = self.location {
            let (excerpt, marked) = (&location.excerpt, location.marked.clone());
            let indent = " ".repeat(excerpt[..marked.start].width());
            let carets = "^".repeat(excerpt[marked].width().max(1));
            text += &format!("{margin} {FRAME}|{FRAME:#}\n");
            text += &format!("{FRAME}{number} |{FRAME:#} {excerpt}\n");
            text += &format!("{margin} {FRAME}|{FRAME:#} {indent}{FAULT}{carets}{FAULT:#}\n");
        }
        if let Some(hint) = self.hint {
            text += &format!("{margin} {FRAME}={FRAME:#} {BOLD}help{BOLD:#}: {hint}\n");
        }
        text
    }
}
