//! Whether an input is what a judge promises, and whether an output is its answer.

use std::{fmt, io};

use serde::Serialize;

use crate::grid::{Grid, Size};
use crate::input::{Result, Strict, Window};
use crate::puzzle::{Diagnosis, Judge, Puzzle};
use crate::wording::{counted, grouped, quoted};

/// Finds the first byte at which `input` leaves the form and bounds of `judge`.
pub(crate) fn validate(puzzle: &dyn Puzzle, judge: &Judge, input: &[u8]) -> Result<()> {
    let mut file = Strict::new(input);
    let sides = || *judge.sides.start() as u32..=*judge.sides.end() as u32;
    let mut size = Size::square(file.number("the size N", sides())? as usize);
    if !judge.square {
        file.space()?;
        size.columns = file.number("the size M", sides())? as usize;
    }
    file.line_end()?;
    puzzle.validate_rows(&mut file, size, judge)?;
    file.end()
}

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
    /// Whether reading stopped because the output is far too long to be right.
    cut_short: bool,
}

impl<'a> Submission<'a> {
    /// Takes memory in proportion to `answer`, however long `output` is.
    pub(crate) fn read(output: Window, answer: &'a [u8]) -> io::Result<Self> {
        const PIECE: usize = 64 << 10;
        let mut output = output.decoded()?;
        let mut text = Vec::new();
        let mut gap = None;
        while text.len() <= 2 * answer.len() + PIECE {
            let piece = output.peek(1)?;
            let piece = &piece[..piece.len().min(PIECE)];
            text.try_reserve(piece.len() + 1)?;
            if piece.is_empty() {
                text.extend((!text.is_empty()).then_some(b'\n'));
                return Ok(Self {
                    answer,
                    text,
                    cut_short: false,
                });
            }
            for &byte in piece {
                match byte {
                    b'\n' | b'\r' => gap = Some(b'\n'),
                    b' ' | b'\t' | 0x0B | 0x0C => gap = gap.or(Some(b' ')),
                    _ => {
                        text.extend(gap.take().filter(|_| !text.is_empty()));
                        text.push(byte);
                    }
                }
            }
            let length = piece.len();
            output.consume(length);
        }
        Ok(Self {
            answer,
            text,
            cut_short: true,
        })
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.text == self.answer {
            Verdict::Accepted
        } else if tokens(&self.text).eq(tokens(self.answer)) {
            Verdict::PresentationError
        } else {
            Verdict::WrongAnswer
        }
    }

    /// The reason for the verdict. The answer must be that of `grid`.
    pub(crate) fn explain<'g>(&self, puzzle: &dyn Puzzle, grid: &'g Grid) -> Result<Diagnosis<'g>> {
        let message = match self.verdict() {
            Verdict::Accepted => "the output is the right answer".to_owned(),
            Verdict::PresentationError => self.describe_line_breaks(),
            _ if self.text.is_empty() => "the output is empty".to_owned(),
            _ if self.cut_short => match self.text.strip_prefix(self.answer) {
                Some(_) => "a great deal of extra output follows the right answer".to_owned(),
                None => format!(
                    "the output is far longer than the answer's {}; it starts with {}",
                    counted(self.answer.len(), "byte"),
                    quoted(tokens(&self.text[..30]).next().unwrap_or_default()),
                ),
            },
            _ => return puzzle.explain(grid, &self.text),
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

/// The lines of a text that [`Puzzle::explain`] is given.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n')
        .filter(|line| !line.is_empty())
}

pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|byte| matches!(byte, b' ' | b'\n'))
        .filter(|token| !token.is_empty())
}
