//! Compares a program's output with the answer, as a judge would.

use std::{fmt, io};

use serde::Serialize;

use super::picture::Picture;
use crate::input::InputBuffer;
use crate::input::buffer::ByteOrderMark;
use crate::input::lines::MOST_BLANKS;
use crate::support::memory::reserve;
use crate::support::text::{counted, grouped, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    Crash,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    /// `score --fail-fast` did not run the test.
    Skipped,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "presentation error",
            Self::Crash => "crash",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
            Self::Skipped => "skipped",
        })
    }
}

/// The reason for a verdict, with a picture where one helps.
pub(crate) struct Diagnosis<'a> {
    pub(crate) message: String,
    pub(crate) picture: Option<Picture<'a>>,
}

impl From<String> for Diagnosis<'_> {
    fn from(message: String) -> Self {
        Self {
            message,
            picture: None,
        }
    }
}

/// A program's output, reduced to what DMOJ's standard checker compares: the tokens, and which of
/// them share a line.
pub(crate) struct Submission<'a> {
    answer: &'a [u8],
    /// The output as [`Normalizer`] rewrites it.
    pub(crate) text: Vec<u8>,
    end: End,
    /// The number of the first line that ends sooner or later than the answer's. Blank lines count.
    misbroken_line: Option<usize>,
    /// Why a judge would reject the output's encoding, if it would.
    encoding_fault: Option<&'static str>,
}

/// Why reading stopped.
#[derive(PartialEq, Eq)]
enum End {
    OfOutput,
    FarTooLong,
    TooManyBlanks,
}

/// Rewrites an output with single spaces between tokens, LF line ends and no blank lines.
/// For example, `" 1  2\r\n\r\n3"` becomes `"1 2\n3\n"`.
struct Normalizer<'a> {
    answer: &'a [u8],
    text: Vec<u8>,
    /// The space or LF that will be written if another token follows.
    separator: Option<u8>,
    /// The number of whitespace bytes since the last token.
    blanks: usize,
    previous_byte: u8,
    line: usize,
    line_of_last_token: usize,
    misbroken_line: Option<usize>,
}

impl<'a> Normalizer<'a> {
    fn new(answer: &'a [u8]) -> Self {
        Self {
            answer,
            text: Vec::new(),
            separator: None,
            blanks: 0,
            previous_byte: 0,
            line: 1,
            line_of_last_token: 1,
            misbroken_line: None,
        }
    }

    /// Reads `output` to its end, or until it is plainly too long to be right.
    fn read(&mut self, output: &mut InputBuffer) -> io::Result<End> {
        const CHUNK: usize = 64 << 10;
        loop {
            let chunk = output.peek(1)?;
            let chunk = &chunk[..chunk.len().min(CHUNK)];
            reserve(&mut self.text, chunk.len() + 1)?;
            if self.text.len() > 2 * self.answer.len() + CHUNK {
                return Ok(End::FarTooLong);
            }
            if chunk.is_empty() {
                if !self.text.is_empty() {
                    self.text.push(b'\n');
                }
                return Ok(End::OfOutput);
            }
            for &byte in chunk {
                self.push(byte);
                if self.blanks > MOST_BLANKS {
                    return Ok(End::TooManyBlanks);
                }
            }
            let length = chunk.len();
            output.consume(length);
        }
    }

    #[inline]
    fn push(&mut self, byte: u8) {
        self.blanks += 1;
        match byte {
            b'\n' if self.previous_byte == b'\r' => {}
            b'\n' | b'\r' => {
                self.separator = Some(b'\n');
                self.line += 1;
            }
            b' ' | b'\t' | 0x0B | 0x0C => self.separator = self.separator.or(Some(b' ')),
            _ => self.push_token_byte(byte),
        }
        self.previous_byte = byte;
    }

    #[inline]
    fn push_token_byte(&mut self, byte: u8) {
        if let Some(separator) = self.separator.take()
            && !self.text.is_empty()
        {
            if self.answer.get(self.text.len()) != Some(&separator) {
                self.misbroken_line.get_or_insert(self.line_of_last_token);
            }
            self.text.push(separator);
        }
        self.text.push(byte);
        self.blanks = 0;
        self.line_of_last_token = self.line;
    }
}

impl<'a> Submission<'a> {
    /// Reads an output. The memory used is proportional to `answer`, however long `output` is.
    pub(crate) fn read(mut output: InputBuffer, answer: &'a [u8]) -> io::Result<Self> {
        let encoding_fault = ByteOrderMark::of(output.peek(3)?).map(|mark| match mark {
            ByteOrderMark::Utf8 => {
                "the output starts with a byte-order mark, which some judges reject"
            }
            ByteOrderMark::Utf16 => "the output is in UTF-16, which judges reject",
        });
        let mut normalizer = Normalizer::new(answer);
        let end = normalizer.read(&mut output.decoded()?)?;
        Ok(Self {
            answer,
            text: normalizer.text,
            end,
            misbroken_line: normalizer.misbroken_line,
            encoding_fault,
        })
    }

    /// Stops a byte-order mark or UTF-16 from affecting the verdict, and returns that fault.
    pub(crate) fn forgive_encoding(&mut self) -> Option<&'static str> {
        self.encoding_fault.take()
    }

    /// Converts the output's letters to the case of the answer, if that is a word. A diagnosis is then
    /// about the letters themselves.
    pub(crate) fn forgive_letter_case(&mut self) {
        match self.answer.first() {
            Some(b'a'..=b'z') => self.text.make_ascii_lowercase(),
            Some(b'A'..=b'Z') => self.text.make_ascii_uppercase(),
            _ => {}
        }
    }

    /// Whether the output starts as a compiled program does, and not as text with a few stray bytes.
    pub(crate) fn is_binary(&self) -> bool {
        let head = String::from_utf8_lossy(&self.text[..self.text.len().min(64)]);
        let is_odd = |&c: &char| c != '\n' && (c.is_control() || c == char::REPLACEMENT_CHARACTER);
        // Zeros come from an array that was never filled, or from UTF-16, and get their own diagnosis.
        let has_other_cause = head.starts_with("\0\0") || looks_like_utf16(&self.text);
        head.chars().filter(is_odd).count() > 16 && !has_other_cause
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.encoding_fault.is_some() {
            Verdict::WrongAnswer
        } else {
            self.verdict_on_text()
        }
    }

    fn verdict_on_text(&self) -> Verdict {
        match self.end {
            End::OfOutput if self.text == self.answer => Verdict::Accepted,
            End::OfOutput if tokens(&self.text).eq(tokens(self.answer)) => {
                Verdict::PresentationError
            }
            _ => Verdict::WrongAnswer,
        }
    }

    /// Gives the reason for the verdict. If finding it needs the puzzle's rules, `ask_puzzle` is
    /// called with the normalized output.
    pub(crate) fn explain<'g, E>(
        &self,
        ask_puzzle: impl FnOnce(&[u8]) -> Result<Diagnosis<'g>, E>,
    ) -> Result<Diagnosis<'g>, E> {
        let verdict = self.verdict_on_text();
        let mut diagnosis = match self.generic_reason(verdict) {
            Some(message) => message.into(),
            None => ask_puzzle(&self.text)?,
        };
        diagnosis.message = match self.encoding_fault {
            Some(fault) if verdict == Verdict::Accepted => fault.to_owned(),
            Some(fault) => format!("{fault}; also, {}", diagnosis.message),
            None => diagnosis.message,
        };
        Ok(diagnosis)
    }

    /// Gives the reason for `verdict` if it does not depend on the puzzle.
    fn generic_reason(&self, verdict: Verdict) -> Option<String> {
        let message = match (verdict, &self.end) {
            (Verdict::Accepted, _) => "the output is the right answer",
            (Verdict::PresentationError, _) => &self.describe_line_breaks(),
            (_, End::TooManyBlanks) => "the output has more than 64 MiB of nothing but blanks",
            _ if self.text.is_empty() => "the output is empty",
            _ if looks_like_utf16(&self.text) => {
                "every other byte at the start is zero, as in UTF-16, which judges reject"
            }
            (_, End::OfOutput) => return None,
            _ if self.text.starts_with(self.answer) => {
                "a great deal of extra output follows the right answer"
            }
            _ => &format!(
                "the output is far longer than the answer's {}; it starts with {}",
                counted(self.answer.len(), "byte"),
                quoted(tokens(&self.text[..30]).next().unwrap_or_default()),
            ),
        };
        Some(message.to_owned())
    }

    fn describe_line_breaks(&self) -> String {
        let counts = |text| lines(text).map(|line| tokens(line).count());
        let mut pairs = counts(&self.text).zip(counts(self.answer));
        let (has, expected) = pairs
            .find(|(has, expected)| has != expected)
            .unwrap_or_default();
        let line = grouped(self.misbroken_line.unwrap_or(1));
        let has = counted(has, "token");
        let expected = grouped(expected);
        format!(
            "the tokens are right, but not the line breaks: \
             line {line} has {has}, expected {expected}"
        )
    }
}

/// Whether `text` starts like ASCII that was saved as UTF-16 without a byte-order mark.
fn looks_like_utf16(text: &[u8]) -> bool {
    matches!(
        text,
        [b'!'..=b'~', 0, 1..=255, 0, ..] | [0, b'!'..=b'~', 0, 1..=255, ..]
    )
}

/// Splits an answer or a normalized output into lines.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n')
        .filter(|line| !line.is_empty())
}

pub(crate) fn tokens(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    text.split(|byte| matches!(byte, b' ' | b'\n'))
        .filter(|token| !token.is_empty())
}
