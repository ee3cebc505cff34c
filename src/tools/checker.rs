//! Whether an output is the answer.

use std::{fmt, io};

use serde::Serialize;

use super::picture::Picture;
use crate::input::{ByteOrderMark, InputBuffer, MOST_BLANKS};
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
        })
    }
}

pub(crate) struct Diagnosis<'a> {
    pub(crate) message: String,
    pub(crate) picture: Option<Picture<'a>>,
}

impl From<String> for Diagnosis<'_> {
    fn from(message: String) -> Self {
        let picture = None;
        Self { message, picture }
    }
}

/// An output, reduced to what DMOJ's standard rule compares: its tokens, and the lines they are on.
pub(crate) struct Submission<'a> {
    answer: &'a [u8],
    /// Tokens between single spaces, on lines that end in LF.
    text: Vec<u8>,
    end: End,
    /// The number of the first line, blank ones counted, that is broken unlike the answer's.
    odd_line: Option<usize>,
    /// What is wrong with its encoding, in a judge's eyes.
    encoding: Option<&'static str>,
}

/// Why reading stopped.
#[derive(PartialEq, Eq)]
enum End {
    OfOutput,
    FarTooLong,
    TooManyBlanks,
}

impl<'a> Submission<'a> {
    /// Takes memory in proportion to `answer`, however long `output` is.
    pub(crate) fn read(mut output: InputBuffer, answer: &'a [u8]) -> io::Result<Self> {
        const PIECE: usize = 64 << 10;
        let encoding = ByteOrderMark::of(output.peek(3)?).map(|mark| match mark {
            ByteOrderMark::Utf8 => "the output starts with a byte-order mark, which judges reject",
            ByteOrderMark::Utf16 => "the output is in UTF-16, which judges reject",
        });
        let mut output = output.decoded()?;
        let (mut text, mut gap, mut blanks) = (Vec::new(), None, 0);
        let (mut line, mut line_of_token, mut odd_line, mut previous) = (1, 1, None, 0);
        let end = 'reading: loop {
            let piece = output.peek(1)?;
            let piece = &piece[..piece.len().min(PIECE)];
            reserve(&mut text, piece.len() + 1)?;
            if text.len() > 2 * answer.len() + PIECE {
                break End::FarTooLong;
            } else if piece.is_empty() {
                text.extend((!text.is_empty()).then_some(b'\n'));
                break End::OfOutput;
            }
            for &byte in piece {
                blanks += 1;
                match byte {
                    b'\n' if previous == b'\r' => {}
                    b'\n' | b'\r' => (gap, line) = (Some(b'\n'), line + 1),
                    b' ' | b'\t' | 0x0B | 0x0C => gap = gap.or(Some(b' ')),
                    _ => {
                        if let Some(gap) = gap.take().filter(|_| !text.is_empty()) {
                            if answer.get(text.len()) != Some(&gap) {
                                odd_line.get_or_insert(line_of_token);
                            }
                            text.push(gap);
                        }
                        text.push(byte);
                        (blanks, line_of_token) = (0, line);
                    }
                }
                if blanks > MOST_BLANKS {
                    break 'reading End::TooManyBlanks;
                }
                previous = byte;
            }
            let length = piece.len();
            output.consume(length);
        };
        Ok(Self {
            answer,
            text,
            end,
            odd_line,
            encoding,
        })
    }

    /// Overlooks a byte-order mark and UTF-16, and says what it overlooked.
    pub(crate) fn forgive_encoding(&mut self) -> Option<&'static str> {
        self.encoding.take()
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.encoding
            .map_or_else(|| self.verdict_on_text(), |_| Verdict::WrongAnswer)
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

    /// The reason for the verdict. Where it takes the puzzle to see one, `ask` gets the text.
    pub(crate) fn explain<'g, E>(
        &self,
        ask: impl FnOnce(&[u8]) -> Result<Diagnosis<'g>, E>,
    ) -> Result<Diagnosis<'g>, E> {
        let verdict = self.verdict_on_text();
        let mut diagnosis = match self.fault_in_any_puzzle(verdict) {
            Some(message) => message.into(),
            None => ask(&self.text)?,
        };
        diagnosis.message = match self.encoding {
            Some(fault) if verdict == Verdict::Accepted => fault.to_owned(),
            Some(fault) => format!("{fault}; also, {}", diagnosis.message),
            None => diagnosis.message,
        };
        Ok(diagnosis)
    }

    fn fault_in_any_puzzle(&self, verdict: Verdict) -> Option<String> {
        let message = match (verdict, &self.end) {
            (Verdict::Accepted, _) => "the output is the right answer",
            (Verdict::PresentationError, _) => &self.describe_line_breaks(),
            (_, End::TooManyBlanks) => "the output has more than 64 MiB of nothing but blanks",
            _ if self.text.is_empty() => "the output is empty",
            _ if matches!(
                self.text[..],
                [b'!'..=b'~', 0, _, 0, ..] | [0, b'!'..=b'~', 0, _, ..]
            ) =>
            {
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
        let line = grouped(self.odd_line.unwrap_or(1));
        let (has, expected) = (counted(has, "token"), grouped(expected));
        format!(
            "the tokens are right, but not the line breaks: \
             line {line} has {has}, expected {expected}"
        )
    }
}

/// The lines of the text of a [`Submission`].
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n')
        .filter(|line| !line.is_empty())
}

pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|byte| matches!(byte, b' ' | b'\n'))
        .filter(|token| !token.is_empty())
}
