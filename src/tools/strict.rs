//! The reader behind `validate`, which accepts only a judge's exact format.
//!
//! It checks each byte as it comes, so the fault that it names is the first in the file. The
//! lenient parsers cannot do that: they would pass over a CRLF to report a later bad cell.

use std::ops::{Range, RangeInclusive};

use memchr::{memchr, memchr_iter, memrchr};

use crate::error::{Error, ErrorKind, Location, Result};
use crate::input::buffer::ByteOrderMark;
use crate::input::likely_causes;
use crate::support::text::{first_character, grouped, name_character, quoted};

pub(crate) struct StrictReader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> StrictReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// Reads a number without leading zeros. `name` is what it stands for, such as "a height".
    pub(crate) fn number(&mut self, name: &str, bounds: RangeInclusive<u32>) -> Result<u32> {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = &rest[..length];
        let value = str::from_utf8(digits)
            .ok()
            .and_then(|digits| digits.parse().ok());
        let fault = match (digits, value) {
            ([], _) => return Err(self.unexpected(name)),
            ([b'0', _, ..], _) => format!("{} has a leading zero", quoted(digits)),
            (_, Some(value)) if bounds.contains(&value) => {
                self.at += length;
                return Ok(value);
            }
            _ => {
                let least = grouped(bounds.start());
                let most = grouped(bounds.end());
                format!(
                    "{name} must be from {least} to {most}, not {}",
                    quoted(digits)
                )
            }
        };
        Err(Error::new(ErrorKind::Cell, fault).at(self.location(self.at..self.at + length)))
    }

    /// Reads one byte that is in `allowed`.
    pub(crate) fn byte(&mut self, name: &str, allowed: RangeInclusive<u8>) -> Result<()> {
        if !self
            .bytes
            .get(self.at)
            .is_some_and(|byte| allowed.contains(byte))
        {
            return Err(self.unexpected(name));
        }
        self.at += 1;
        Ok(())
    }

    pub(crate) fn space(&mut self) -> Result<()> {
        self.byte("a space", b' '..=b' ')
    }

    pub(crate) fn line_end(&mut self) -> Result<()> {
        let result = self.byte("the end of the line", b'\n'..=b'\n');
        result.map_err(|error| {
            if self.is_at_end() {
                error.with_hint("add a final newline")
            } else {
                error
            }
        })
    }

    pub(crate) fn end(&self) -> Result<()> {
        if self.is_at_end() {
            Ok(())
        } else {
            Err(self.unexpected("the end of the file"))
        }
    }

    fn is_at_end(&self) -> bool {
        self.at == self.bytes.len()
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Error {
        let (before, rest) = self.bytes.split_at(self.at);
        let found = match (before.last(), rest.first()) {
            (None | Some(b'\n'), Some(b'\n')) => "a blank line".to_owned(),
            _ => name_character(rest),
        };
        let width = first_character(rest).map_or(1, char::len_utf8);
        let error = Error::new(
            ErrorKind::Rows,
            format!("expected {expected}, found {found}"),
        )
        .at(self.location(self.at..self.at + width));
        match rest {
            [b'\r', ..] => error.with_hint("save the file with LF line ends"),
            _ if ByteOrderMark::of(rest).is_some() => {
                error.with_hint("save the file as UTF-8 without a byte-order mark")
            }
            _ => error.with_likely_cause(likely_causes::other_format(self.bytes)),
        }
    }

    /// Converts a range of bytes in the file to a line and a range within that line.
    fn location(&self, span: Range<usize>) -> Location {
        let (before, rest) = self.bytes.split_at(span.start);
        let start = memrchr(b'\n', before).map_or(0, |at| at + 1);
        let end = span.start + memchr(b'\n', rest).unwrap_or(rest.len());
        let line = 1 + memchr_iter(b'\n', before).count() as u64;
        Location::new(
            line,
            &self.bytes[start..end],
            span.start - start..span.end - start,
        )
    }
}
