//! The one error type: what went wrong, and where in the input.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, io};

use crate::support::memory::OutOfMemory;
use crate::support::text::{character_start, counted, grouped, is_continuation, printable, quoted};

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    Empty,
    Encoding,
    Size,
    Rows,
    Cell,
    Order,
    Limit,
    Memory,
    Io,
}

impl ErrorKind {
    /// The `kind` of a JSON error.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Encoding => "encoding",
            Self::Size => "size",
            Self::Rows => "shape",
            Self::Cell => "cell",
            Self::Order => "order",
            Self::Limit => "limit",
            Self::Memory => "memory",
            Self::Io => "io",
        }
    }
}

/// Why an input was refused. It prints the cause, after the line and column where they are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    pub(crate) location: Option<Box<Location>>,
    pub(crate) hint: Option<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            location: None,
            hint: None,
        }
    }

    /// Not `From`, which would be public and so promised for good.
    pub(crate) fn io(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory => OutOfMemory.into(),
            _ => Self::new(ErrorKind::Io, error.to_string()),
        }
    }

    /// The input ended early. `promise` is the line that gave the size.
    pub(crate) fn too_few_rows(found: usize, expected: usize, promise: &Location) -> Self {
        let (found, expected) = (counted(found, "row"), grouped(expected));
        Self::new(
            ErrorKind::Rows,
            format!("the input ends after {found}, expected {expected}"),
        )
        .at(promise.clone())
        .with_hint("add the missing rows, or correct the size")
    }

    /// Row `row` has `count` of `noun`.
    pub(crate) fn wrong_width(row: usize, count: usize, noun: &str, expected: usize) -> Self {
        let (row, has, expected) = (grouped(row), counted(count, noun), grouped(expected));
        let message = format!("row {row} has {has}, expected {expected}");
        Self::new(ErrorKind::Rows, message)
    }

    pub(crate) fn past_limit(name: &str, digits: &[u8], limit: impl ToString) -> Self {
        let (number, limit) = (quoted(digits), grouped(limit));
        let message = format!("{name} {number} is past the limit of {limit}");
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn at(mut self, location: Location) -> Self {
        self.location = Some(Box::new(location));
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Adds a likely cause to the message, where JSON users see it too, and takes its advice.
    pub(crate) fn with_likely_cause(
        mut self,
        likely_cause: impl Into<Option<LikelyCause>>,
    ) -> Self {
        if let Some(LikelyCause { cause, advice }) = likely_cause.into() {
            self.message = format!("{}; {cause}", self.message);
            self.hint = Some(advice.into());
        }
        self
    }
}

/// A likely cause of an error, and what would mend that.
#[derive(Clone)]
pub(crate) struct LikelyCause {
    cause: Cow<'static, str>,
    advice: Cow<'static, str>,
}

impl LikelyCause {
    pub(crate) const fn new(cause: &'static str, advice: &'static str) -> Self {
        let (cause, advice) = (Cow::Borrowed(cause), Cow::Borrowed(advice));
        Self { cause, advice }
    }

    pub(crate) fn owned(cause: impl Into<String>, advice: impl Into<String>) -> Self {
        let (cause, advice) = (cause.into().into(), advice.into().into());
        Self { cause, advice }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(
                formatter,
                "line {}, column {}: ",
                location.line, location.column
            )?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<OutOfMemory> for Error {
    fn from(error: OutOfMemory) -> Self {
        Self::new(ErrorKind::Memory, error.to_string())
    }
}

/// A spot in the input. It owns its excerpt, because a pipe's buffer is soon overwritten.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) line: u64,
    /// In characters, from 1.
    pub(crate) column: usize,
    /// A short, printable piece of the line.
    pub(crate) excerpt: String,
    /// The bytes of `excerpt` to underline.
    pub(crate) marked: Range<usize>,
}

impl Location {
    /// How many bytes are quoted of the span, and on each side of it.
    const QUOTED: usize = 24;

    pub(crate) fn new(line: u64, text: &[u8], span: Range<usize>) -> Self {
        let cut = |at: usize| character_start(text, at.min(text.len()));
        let start = span.start;
        let end = cut(span.end.min(start + Self::QUOTED)).max(start);
        let from = cut(start.saturating_sub(Self::QUOTED));
        let to = cut(end + Self::QUOTED);

        let mut excerpt = String::from(if from > 0 { "..." } else { "" });
        excerpt += &printable(&text[from..start]);
        let marked_from = excerpt.len();
        excerpt += &printable(&text[start..end]);
        let marked = marked_from..excerpt.len();
        excerpt += &printable(&text[end..to]);
        excerpt += if to < text.len() { "..." } else { "" };

        let column = 1 + text[..start]
            .iter()
            .filter(|&&byte| !is_continuation(byte))
            .count();
        Self {
            line,
            column,
            excerpt,
            marked,
        }
    }
}
