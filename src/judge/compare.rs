//! Whether an output is the answer.

use std::{fmt, io};

use serde::Serialize;

use crate::input::{MOST_BLANKS, Window};
use crate::memory::reserve;
use crate::wording::{counted, grouped, quoted};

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

/// An output, reduced to what DMOJ's standard rule compares: its tokens, and the lines they are on.
pub(crate) struct Submission<'a> {
    answer: &'a [u8],
    /// Tokens between single spaces, on lines that end in LF.
    text: Vec<u8>,
    end: End,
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
    pub(crate) fn read(output: Window, answer: &'a [u8]) -> io::Result<Self> {
        const PIECE: usize = 64 << 10;
        let mut output = output.decoded()?;
        let mut text = Vec::new();
        let (mut gap, mut blanks) = (None, 0);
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
                    b'\n' | b'\r' => gap = Some(b'\n'),
                    b' ' | b'\t' | 0x0B | 0x0C => gap = gap.or(Some(b' ')),
                    _ => {
                        text.extend(gap.take().filter(|_| !text.is_empty()));
                        text.push(byte);
                        blanks = 0;
                    }
                }
                if blanks > MOST_BLANKS {
                    break 'reading End::TooManyBlanks;
                }
            }
            let length = piece.len();
            output.consume(length);
        };
        Ok(Self { answer, text, end })
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.end != End::OfOutput {
            Verdict::WrongAnswer
        } else if self.text == self.answer {
            Verdict::Accepted
        } else if tokens(&self.text).eq(tokens(self.answer)) {
            Verdict::PresentationError
        } else {
            Verdict::WrongAnswer
        }
    }

    /// The reason for the verdict. Where it takes the puzzle to see one, `ask` gets the text.
    pub(crate) fn explain<D: From<String>, E>(
        &self,
        ask: impl FnOnce(&[u8]) -> Result<D, E>,
    ) -> Result<D, E> {
        let message = match self.verdict() {
            Verdict::Accepted => "the output is the right answer".to_owned(),
            Verdict::PresentationError => self.describe_line_breaks(),
            _ if self.end == End::TooManyBlanks => {
                "the output has more than 64 MiB of nothing but blanks".to_owned()
            }
            _ if self.text.is_empty() => "the output is empty".to_owned(),
            _ if self.end == End::FarTooLong => match self.text.strip_prefix(self.answer) {
                Some(_) => "a great deal of extra output follows the right answer".to_owned(),
                None => format!(
                    "the output is far longer than the answer's {}; it starts with {}",
                    counted(self.answer.len(), "byte"),
                    quoted(tokens(&self.text[..30]).next().unwrap_or_default()),
                ),
            },
            _ => return ask(&self.text),
        };
        Ok(message.into())
    }

    fn describe_line_breaks(&self) -> String {
        let counts = |text| lines(text).map(|line| tokens(line).count());
        let mut pairs = counts(&self.text).zip(counts(self.answer)).enumerate();
        let (line, (has, expected)) = pairs.find(|(_, (a, b))| a != b).unwrap_or_default();
        let (line, has, expected) = (grouped(line + 1), counted(has, "token"), grouped(expected));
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
