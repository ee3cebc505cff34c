//! Lines become rows of letters, which are handed on one at a time.

use fearless_simd::{Level, dispatch};

use super::rows::Rows;
use super::size::{OTHER_PUZZLE, SizeLine};
use super::vector::{self, Cases};
use crate::error::{Error, Kind, Result};
use crate::grid::Size;
use crate::input::{Cell, Cells, Line, Lines};
use crate::memory::append;

const SEVERAL_BOARDS: &str = "the file seems to hold several boards, and only one is read";
const ONLY_LINE: &str = "give the size a line of its own, or put the whole file on one line";

pub(super) struct Board<R> {
    pub(super) rows: R,
    /// Whether every letter is a capital.
    pub(super) capitals: bool,
}

/// Reads a board into the sink that `start` makes for its size.
/// Without a `level`, every line takes the plain path.
pub(super) fn parse<R: Rows>(
    lines: &mut Lines,
    level: Option<Level>,
    start: impl FnOnce(Size) -> Result<R>,
) -> Result<Board<R>> {
    let mut parser = Parser {
        level,
        cases: Cases::default(),
        letters: Vec::new(),
    };
    let has_title = lines.skip_title()?;
    let (size_line, rest) = SizeLine::read(lines.current())?;
    let (rows, size) = match rest.clone().next().transpose()? {
        None => parser.read_rows(lines, &size_line, start)?,
        Some(cell) if has_title => {
            let error = Error::new(Kind::Size, "text follows the size");
            return Err(error.at(lines.current().place(cell.span())).hint(ONLY_LINE));
        }
        Some(_) => parser.read_only_line(lines.current(), rest, &size_line, start)?,
    };
    if lines.advance()? {
        let line = lines.current();
        let is_size = line.is_all(u8::is_ascii_digit);
        return Err(line
            .after_last_row(size.rows)
            .suspect_if(is_size, SEVERAL_BOARDS));
    }
    if parser.cases.small && parser.cases.capital {
        lines.note("the board mixes capitals and small letters; case is ignored".to_owned());
    }
    let capitals = !parser.cases.small;
    Ok(Board { rows, capitals })
}

struct Parser {
    level: Option<Level>,
    cases: Cases,
    /// The last row that had to be tidied.
    letters: Vec<u8>,
}

impl Parser {
    fn read_rows<R: Rows>(
        &mut self,
        lines: &mut Lines,
        size_line: &SizeLine,
        start: impl FnOnce(Size) -> Result<R>,
    ) -> Result<(R, Size)> {
        if !lines.advance()? {
            let error = Error::new(Kind::Shape, "no rows follow the size line");
            return Err(error.at(size_line.place.clone()));
        }
        if let Err(error) = self.tidy(lines.current()) {
            return Err(explain_numbers(lines, size_line, error));
        }
        let size = size_line.decide(self.letters.len())?;
        if self.letters.len() != size.columns {
            let error = wrong_width(lines.current(), 1, self.letters.len(), size.columns);
            return Err(self.explain_swap(lines, size, error));
        }
        let mut rows = start(size).map_err(|error| error.at(size_line.place.clone()))?;
        rows.push(&self.letters)?;

        let mut row = 1;
        loop {
            if let Some(level) = self.level {
                let left = Size::new(size.rows - row, size.columns);
                row += dispatch!(level, simd => {
                    vector::take_clean_rows(simd, lines, left, &mut self.cases, &mut rows)
                })?;
            }
            if row == size.rows {
                return Ok((rows, size));
            }
            if !lines.advance()? {
                return Err(Error::too_few_rows(row, size.rows, &size_line.place));
            }
            self.tidy(lines.current())?;
            let width = self.letters.len();
            if width != size.columns {
                return Err(wrong_width(lines.current(), row + 1, width, size.columns));
            }
            rows.push(&self.letters)?;
            row += 1;
        }
    }

    /// Reads `2 5 qwert yuiop`, of which `cells` are the rows, or else all the single letters.
    fn read_only_line<R: Rows>(
        &mut self,
        line: Line,
        cells: Cells,
        size_line: &SizeLine,
        start: impl FnOnce(Size) -> Result<R>,
    ) -> Result<(R, Size)> {
        let (mut count, mut first_width) = (0, None);
        for cell in cells.clone() {
            let cell = cell?;
            self.take_letters(line, cell)?;
            first_width.get_or_insert(cell.text.len());
            count += 1;
        }
        let mut fitting = size_line.readings();
        fitting.retain(|size| size.cells() == count);
        let size = match fitting[..] {
            [size] if self.letters.len() == count => size_line.decide(size.columns)?,
            _ => {
                let size = size_line.decide(first_width.unwrap_or(0))?;
                check_runs(line, cells, size)?;
                if count < size.rows {
                    return Err(
                        Error::too_few_rows(count, size.rows, &size_line.place).hint(ONLY_LINE)
                    );
                }
                size
            }
        };
        let mut rows = start(size).map_err(|error| error.at(size_line.place.clone()))?;
        self.letters
            .chunks(size.columns)
            .try_for_each(|row| rows.push(row))?;
        Ok((rows, size))
    }

    /// Leaves the letters of `line` in `self.letters`.
    fn tidy(&mut self, line: Line) -> Result<()> {
        self.letters.clear();
        let trimmed = line.trimmed();
        if let Some(level) = self.level
            && dispatch!(level, simd => vector::is_clean(simd, trimmed, &mut self.cases))
        {
            return Ok(append(&mut self.letters, trimmed)?);
        }
        let mut second_cell = None;
        let mut count = 0;
        for cell in line.cells() {
            let cell = cell?;
            self.take_letters(line, cell)?;
            count += 1;
            if count == 2 {
                second_cell = Some(cell);
            }
        }
        if let Some(cell) = second_cell.filter(|_| count != self.letters.len()) {
            let error = Error::new(Kind::Shape, "this row is split into several words");
            let hint = "a row is one run of letters, or single letters all separated";
            return Err(error.at(line.place(cell.span())).hint(hint));
        }
        Ok(())
    }

    fn take_letters(&mut self, line: Line, cell: Cell) -> Result<()> {
        if let Some(at) = cell
            .text
            .iter()
            .position(|byte| !byte.is_ascii_alphabetic())
        {
            return Err(line.stray(cell.start + at, Kind::Cell, "a letter from a to z"));
        }
        self.cases.small |= cell.text.iter().any(u8::is_ascii_lowercase);
        self.cases.capital |= cell.text.iter().any(u8::is_ascii_uppercase);
        Ok(append(&mut self.letters, cell.text)?)
    }

    /// The first row has the wrong width. Reads on, to see whether the board is M rows of N.
    fn explain_swap(&mut self, lines: &mut Lines, size: Size, error: Error) -> Error {
        let mut rows = 0;
        while self.letters.len() == size.rows && rows < size.columns {
            rows += 1;
            match lines.advance() {
                Ok(false) if rows == size.columns => {
                    let hint = format!("the size line should be `{} {}`", size.columns, size.rows);
                    return error.suspect("N and M are swapped").hint(hint);
                }
                Ok(true) if self.tidy(lines.current()).is_ok() => {}
                _ => break,
            }
        }
        error
    }
}

/// The first row is not letters. If it is numbers, the line after it tells why.
fn explain_numbers(lines: &mut Lines, size_line: &SizeLine, error: Error) -> Error {
    if !lines.current().is_all(u8::is_ascii_digit) {
        return error;
    }
    let letters_follow =
        lines.advance() == Ok(true) && lines.current().is_all(u8::is_ascii_alphabetic);
    match (letters_follow, size_line.is_one_number()) {
        (false, _) => error.suspect(OTHER_PUZZLE),
        (true, true) => error
            .suspect(SEVERAL_BOARDS)
            .hint("give each board a file of its own"),
        (true, false) => error,
    }
}

/// Checks that each of `cells` is a row of the right width, and that none is left over.
fn check_runs(line: Line, cells: Cells, size: Size) -> Result<()> {
    for (row, cell) in cells.enumerate() {
        let cell = cell?;
        let error = if row == size.rows {
            line.after_last_row(size.rows)
        } else if cell.text.len() != size.columns {
            wrong_width(line, row + 1, cell.text.len(), size.columns)
        } else {
            continue;
        };
        return Err(error.at(line.place(cell.span())));
    }
    Ok(())
}

fn wrong_width(line: Line, row: usize, width: usize, expected: usize) -> Error {
    let mut letters = (0..line.text.len()).filter(|&at| line.text[at].is_ascii_alphabetic());
    let end = letters.next_back().map_or(0, |last| last + 1);
    let start = if width > expected {
        letters.nth(expected).unwrap_or(end - 1)
    } else {
        end
    };
    Error::wrong_width(row, width, "letter", expected).at(line.place(start..end))
}
