//! The library's error type: what is wrong with an input, and where.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, io};

use crate::support::memory::OutOfMemory;
use crate::support::text::{character_start, counted, grouped, is_continuation, printable, quoted};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The sort of fault that an [`Error`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input holds nothing but blanks.
    Empty,
    /// The input is neither UTF-8, nor UTF-16 with a byte-order mark.
    Encoding,
    /// The size line is missing or wrong.
    Size,
    /// There are too few or too many rows, or a row has the wrong length. Its name is `shape`.
    Rows,
    /// A cell is not a height, or not a letter.
    Cell,
    /// No turn puts the table in order.
    Order,
    /// The input is past one of the solver's limits.
    Limit,
    /// No memory is left.
    Memory,
    /// The input cannot be read.
    Io,
}

impl ErrorKind {
    /// The name that the command line gives this kind in JSON.
    pub fn name(self) -> &'static str {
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

/// Why an input was refused.
///
/// It is displayed as its message, after the line and column where those are known.
///
/// # Examples
///
/// ```
/// use gridpuzzles::ErrorKind;
///
/// let error = gridpuzzles::sunflowers(b"2\n1 3\n2 1O\n").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Cell);
/// assert_eq!(error.message(), "`O` is not a digit");
/// assert_eq!((error.line(), error.column()), (Some(3), Some(4)));
/// assert_eq!(error.hint(), Some("did you mean the digit 0?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    pub(crate) location: Option<Box<Location>>,
    pub(crate) hint: Option<String>,
}

impl Error {
    /// The sort of fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong, without the line and column. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the fault, counted from 1, if it has one.
    pub fn line(&self) -> Option<u64> {
        self.location.as_ref().map(|location| location.line)
    }

    /// The column of the fault, in characters and counted from 1, if it has one.
    pub fn column(&self) -> Option<usize> {
        self.location.as_ref().map(|location| location.column)
    }

    /// How to mend the input, if that is known.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            location: None,
            hint: None,
        }
    }

    /// This is not a `From` implementation, because that would be part of the public interface.
    pub(crate) fn io(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory => OutOfMemory.into(),
            _ => Self::new(ErrorKind::Io, error.to_string()),
        }
    }

    /// The input ended early. The error points at the line that gave the size.
    pub(crate) fn too_few_rows(found: usize, expected: usize, size_line: &Location) -> Self {
        let found = counted(found, "row");
        let expected = grouped(expected);
        let message = format!("the input ends after {found}, expected {expected}");
        Self::new(ErrorKind::Rows, message)
            .at(size_line.clone())
            .with_hint("add the missing rows, or correct the size")
    }

    /// Row number `row` has `count` cells, each of which is called a `noun`.
    pub(crate) fn wrong_width(row: usize, count: usize, noun: &str, expected: usize) -> Self {
        let row = grouped(row);
        let found = counted(count, noun);
        let expected = grouped(expected);
        let message = format!("row {row} has {found}, expected {expected}");
        Self::new(ErrorKind::Rows, message)
    }

    /// The number with these `digits`, which is called `name`, is too large.
    pub(crate) fn past_limit(name: &str, digits: &[u8], limit: impl ToString) -> Self {
        let number = quoted(digits);
        let limit = grouped(limit);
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

    /// Adds a likely cause, if there is one. The cause goes into the message, so that JSON has it
    /// too, and its advice replaces the hint.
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

/// A guess at the cause of an error, such as "N and M are swapped", and what would mend that.
#[derive(Clone)]
pub(crate) struct LikelyCause {
    cause: Cow<'static, str>,
    advice: Cow<'static, str>,
}

impl LikelyCause {
    pub(crate) const fn new(cause: &'static str, advice: &'static str) -> Self {
        Self {
            cause: Cow::Borrowed(cause),
            advice: Cow::Borrowed(advice),
        }
    }

    pub(crate) fn owned(cause: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            cause: Cow::Owned(cause.into()),
            advice: Cow::Owned(advice.into()),
        }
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

/// A place in the input. It has its own copy of the text there, because the buffer over a pipe is
/// soon overwritten.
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

    /// The bytes in `span` of `text`, which is the line with the number `line`.
    pub(crate) fn new(line: u64, text: &[u8], span: Range<usize>) -> Self {
        let boundary = |at: usize| character_start(text, at.min(text.len()));
        let start = span.start;
        let end = boundary(span.end.min(start + Self::QUOTED)).max(start);
        let from = boundary(start.saturating_sub(Self::QUOTED));
        let to = boundary(end + Self::QUOTED);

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
