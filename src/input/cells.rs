//! The plain path: a line split at blanks, commas and semicolons, with quotes taken off.

use std::ops::Range;

use super::{Line, likely_causes};
use crate::error::{Error, ErrorKind, Result};

#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    /// Never empty.
    pub(crate) text: &'a [u8],
    /// Where it starts in its line.
    pub(crate) start: usize,
}

impl Cell<'_> {
    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[derive(Clone)]
pub(crate) struct Cells<'a> {
    line: Line<'a>,
    at: usize,
    delimited: bool,
}

impl<'a> Line<'a> {
    pub(crate) fn cells(self) -> Cells<'a> {
        Cells {
            line: self,
            at: 0,
            delimited: false,
        }
    }

    /// Whether the line has cells, all made of bytes that `allowed` accepts.
    pub(crate) fn is_all(self, allowed: fn(&u8) -> bool) -> bool {
        let fits = |cell: Result<Cell>| cell.is_ok_and(|cell| cell.text.iter().all(allowed));
        !self.is_blank() && self.cells().all(fits)
    }

    /// Whether a comma outside quotes, and no semicolon, separates the cells, if there are several.
    pub(super) fn is_comma_separated(self) -> bool {
        let mut unquoted = self.text.split(|&byte| byte == b'"').step_by(2);
        let has_comma = unquoted.any(|part| part.contains(&b','));
        !self.text.contains(&b';') && (has_comma || self.cells().nth(1).is_none())
    }

    pub(super) fn is_blank(self) -> bool {
        !self.text.first().is_some_and(u8::is_ascii_alphanumeric) && self.cells().next().is_none()
    }
}

impl<'a> Cells<'a> {
    /// Whether a comma or semicolon stood between any two of the cells so far.
    pub(crate) fn delimited(&self) -> bool {
        self.delimited
    }

    #[inline]
    fn next_cell(&mut self) -> Result<Option<Cell<'a>>> {
        let text = self.line.text;
        // An empty cell is an error only if a full one follows it.
        let mut first_empty = None;
        let is_first = self.at == 0;
        let mut after_delimiter = false;
        loop {
            self.at = skip_blanks(text, self.at);
            let start = self.at;
            let span = match text.get(start) {
                None => return Ok(None),
                Some(b',' | b';') => {
                    first_empty = first_empty.or((is_first || after_delimiter).then_some(start));
                    after_delimiter = true;
                    self.at += 1;
                    continue;
                }
                Some(b'"') => self.take_quoted()?,
                Some(_) => self.take_bare(),
            };
            if span.is_empty() {
                first_empty = first_empty.or(Some(start));
            } else if let Some(at) = first_empty {
                let error = self.error(at, "an empty cell inside a row", "fill it, or delete it");
                let is_corner = is_first && likely_causes::numbers_the_columns(text);
                return Err(error.with_likely_cause(is_corner.then_some(likely_causes::ROW_LABELS)));
            } else {
                self.delimited |= after_delimiter;
                return Ok(Some(Cell {
                    start: span.start,
                    text: &text[span],
                }));
            }
        }
    }

    #[inline]
    fn take_bare(&mut self) -> Range<usize> {
        let start = self.at;
        while !ends_cell(&self.line.text[self.at..]) {
            self.at += 1;
        }
        start..self.at
    }

    /// Takes a cell in quotes, and returns what is inside them without its outer blanks.
    fn take_quoted(&mut self) -> Result<Range<usize>> {
        let (text, open) = (self.line.text, self.at);
        let Some(length) = memchr::memchr(b'"', &text[open + 1..]) else {
            return Err(self.error(open, "this quote is never closed", "close it, or delete it"));
        };
        let close = open + 1 + length;
        self.at = close + 1;
        if !ends_cell(&text[self.at..]) {
            return Err(self.error(close, "text follows this closing quote", "add a separator"));
        }
        let start = skip_blanks(text, open + 1);
        let mut end = close;
        while let Some(width) = trailing_blank(&text[start..end]) {
            end -= width;
        }
        Ok(start..end)
    }

    #[cold]
    fn error(&self, at: usize, message: &str, hint: &str) -> Error {
        Error::new(ErrorKind::Cell, message)
            .at(self.line.location(at..at + 1))
            .with_hint(hint)
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Result<Cell<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_cell()
            .inspect_err(|_| self.at = self.line.text.len())
            .transpose()
    }
}

/// A space, a tab, and Unicode's three no-break spaces.
const BLANKS: [&str; 5] = [" ", "\t", "\u{a0}", "\u{2007}", "\u{202f}"];

#[inline]
fn leading_blank(text: &[u8]) -> Option<usize> {
    BLANKS
        .iter()
        .find(|blank| text.starts_with(blank.as_bytes()))
        .map(|blank| blank.len())
}

fn trailing_blank(text: &[u8]) -> Option<usize> {
    BLANKS
        .iter()
        .find(|blank| text.ends_with(blank.as_bytes()))
        .map(|blank| blank.len())
}

#[inline]
fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while let Some(width) = leading_blank(&text[at..]) {
        at += width;
    }
    at
}

#[inline]
fn ends_cell(rest: &[u8]) -> bool {
    match rest.first() {
        Some(b'0'..=b'9' | b'A'..=b'z') => false,
        None | Some(b',' | b';') => true,
        Some(_) => leading_blank(rest).is_some(),
    }
}
