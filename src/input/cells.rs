//! The plain path: splits a line into cells at blanks, commas and semicolons, and takes quotes off.
//!
//! The lines `4 3 1`, `4;3;1;;` and `"4", "3", "1"` all have the same three cells.

use std::ops::Range;

use super::{Line, likely_causes};
use crate::error::{Error, ErrorKind, Result};

#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    /// The cell without its quotes. It is never empty.
    pub(crate) text: &'a [u8],
    /// The byte of its line at which the text starts.
    pub(crate) start: usize,
}

impl Cell<'_> {
    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// An iterator over the cells of a line. It ends after an error.
#[derive(Clone)]
pub(crate) struct Cells<'a> {
    line: Line<'a>,
    at: usize,
    is_delimited: bool,
}

impl<'a> Cells<'a> {
    pub(super) fn new(line: Line<'a>) -> Self {
        Self {
            line,
            at: 0,
            is_delimited: false,
        }
    }

    /// Whether a comma or a semicolon stood between any two of the cells so far.
    pub(crate) fn is_delimited(&self) -> bool {
        self.is_delimited
    }

    #[inline]
    fn next_cell(&mut self) -> Result<Option<Cell<'a>>> {
        let text = self.line.text;
        // An empty cell is an error only if a full one follows it: `1,,3` is, and `1,3,,` is not.
        let mut first_empty = None;
        let is_first = self.at == 0;
        let mut after_delimiter = false;
        loop {
            self.at = skip_blanks(text, self.at);
            let start = self.at;
            let span = match text.get(start) {
                None => return Ok(None),
                Some(b',' | b';') => {
                    if is_first || after_delimiter {
                        first_empty.get_or_insert(start);
                    }
                    after_delimiter = true;
                    self.at += 1;
                    continue;
                }
                Some(b'"') => self.take_quoted()?,
                Some(_) => self.take_bare(),
            };
            if span.is_empty() {
                first_empty.get_or_insert(start);
            } else if let Some(at) = first_empty {
                let error = self.error(at, "an empty cell inside a row", "fill it, or delete it");
                let cause = likely_causes::empty_corner(text).filter(|_| is_first);
                return Err(error.with_likely_cause(cause));
            } else {
                self.is_delimited |= after_delimiter;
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
        let text = self.line.text;
        let open = self.at;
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

/// The length of the blank that `text` starts with, if it does.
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
        // This arm only spares the usual bytes the search for a blank.
        Some(b'0'..=b'9' | b'A'..=b'z') => false,
        None | Some(b',' | b';') => true,
        Some(_) => leading_blank(rest).is_some(),
    }
}
