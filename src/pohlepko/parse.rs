//! Lines become rows of letters, which are handed on in batches.

use fearless_simd::Level;

use super::likely_causes::{SEVERAL_BOARDS, bad_first_row, wrong_width};
use super::parse_simd::{LetterCases, take_rows};
use super::size::SizeLine;
use crate::error::{Error, ErrorKind, LikelyCause, Result};
use crate::input::likely_causes::empty_last_cell;
use crate::input::{Cell, Cells, Line, Lines, ParseOptions, RowFormat, StridedRows};
use crate::support::memory::append;
use crate::support::size::Size;
use crate::support::text::counted;

pub(crate) trait RowSink {
    fn push(&mut self, rows: StridedRows) -> Result<()>;
}

pub(crate) struct Board<R> {
    pub(crate) rows: R,
    /// Whether every letter is a capital.
    pub(crate) is_uppercase: bool,
}

/// Reads a board into the sink that `start` makes for its size.
/// Without a `level`, every line takes the plain path.
pub(crate) fn parse<R: RowSink>(
    lines: &mut Lines,
    options: ParseOptions,
    start: impl FnOnce(Size) -> Result<R>,
) -> Result<Board<R>> {
    let start = |size| options.admit(size).and_then(|()| start(size));
    let mut parser = Parser {
        level: options.simd,
        cases: LetterCases::default(),
        format: RowFormat::default(),
        letters: Vec::new(),
    };
    let has_title = lines.skip_title()?.is_some();
    let (size_line, rest) = SizeLine::read(lines.current())?;
    let (rows, size) = if let Some(cell) = rest.clone().next().transpose()? {
        let location = lines.current().location(cell.span());
        let board = parser.read_only_line(lines, &size_line, start);
        // Under a title, only a fence or a heading below shows that the line is the whole input.
        let columns = board.as_ref().map_or(0, |(_, size)| size.columns);
        if has_title && (advance(lines, columns)? || !lines.was_closed()) {
            let error = Error::new(ErrorKind::Size, "text follows the size").at(location);
            return Err(error.with_hint("give the size and each row a line of its own"));
        }
        board?
    } else {
        parser.read_rows(lines, &size_line, start)?
    };
    if advance(lines, size.columns)? {
        let line = lines.current();
        let is_size = SizeLine::read(line).is_ok();
        return Err(line
            .after_last_row(size.rows)
            .with_likely_cause(is_size.then_some(SEVERAL_BOARDS)));
    }
    if parser.cases.small && parser.cases.capital {
        lines.note("the board mixes capitals and small letters; case is ignored".to_owned());
    }
    let is_uppercase = !parser.cases.small;
    Ok(Board { rows, is_uppercase })
}

struct Parser {
    level: Option<Level>,
    cases: LetterCases,
    format: RowFormat,
    /// The last rows that were not taken where they lay.
    letters: Vec<u8>,
}

impl Parser {
    fn read_rows<R: RowSink>(
        &mut self,
        lines: &mut Lines,
        size_line: &SizeLine,
        start: impl FnOnce(Size) -> Result<R>,
    ) -> Result<(R, Size)> {
        if !lines.advance()? {
            let error = Error::new(ErrorKind::Rows, "no rows follow the size line");
            return Err(error.at(size_line.location.clone()));
        }
        let first = match self.read_row(lines.current()) {
            Ok(first) => first,
            Err(error) => {
                return Err(error.with_likely_cause(bad_first_row(lines, size_line.only_number())));
            }
        };
        let size = size_line.decide(first.width);
        let size =
            size.map_err(|error| error.with_likely_cause(empty_last_cell(lines.current().text)))?;
        if first.width != size.columns {
            let (width, error) = (
                first.width,
                wrong_width(lines.current(), 1, first.width, size.columns),
            );
            return Err(self.explain_swap(lines, size, width, error));
        }
        let mut rows = start(size).map_err(|error| error.at(size_line.location.clone()))?;
        rows.push(first)?;

        let mut count = 1;
        loop {
            if let Some(level) = self.level {
                let width = self.format.line_width(size.columns);
                count += lines.take_batches(width, size.rows - count, |batch| {
                    let taken = self.take_in_format(level, batch)?;
                    taken.map_or(Ok(0), |taken| rows.push(taken).map(|()| taken.count))
                })?;
            }
            if count == size.rows {
                return Ok((rows, size));
            }
            if !advance(lines, size.columns)? {
                return Err(Error::too_few_rows(count, size.rows, &size_line.location));
            }
            let row = self.read_row(lines.current())?;
            count += 1;
            if row.width != size.columns {
                return Err(wrong_width(lines.current(), count, row.width, size.columns));
            }
            rows.push(row)?;
        }
    }

    /// Reads `2 5 qwert yuiop`, or the same with all its letters separated.
    fn read_only_line<R: RowSink>(
        &mut self,
        lines: &mut Lines,
        size_line: &SizeLine,
        start: impl FnOnce(Size) -> Result<R>,
    ) -> Result<(R, Size)> {
        let line = lines.current();
        let (_, cells) = SizeLine::read(line)?;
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
            [size] if self.letters.len() == count => {
                if let Some(number) = size_line
                    .only_number()
                    .filter(|&number| number != size.rows.to_string())
                {
                    let (rows, letters) =
                        (counted(size.rows, "row"), counted(size.columns, "letter"));
                    lines.note(format!("read the size `{number}` as {rows} of {letters}"));
                }
                size_line.decide(size.columns)?
            }
            _ => {
                let size = size_line.decide(first_width.unwrap_or(0))?;
                check_runs(line, cells, size)?;
                if count < size.rows {
                    let error = Error::too_few_rows(count, size.rows, &size_line.location);
                    return Err(error.with_hint(
                        "put all the rows on this line, or each below the size on its own",
                    ));
                }
                size
            }
        };
        if let Some(other) = fitting.iter().find(|&&other| other != size) {
            lines.note(format!(
                "read the size as {size}, but {other} fits too; write it as `N M`"
            ));
        }
        let mut rows = start(size).map_err(|error| error.at(size_line.location.clone()))?;
        rows.push(StridedRows::packed(&self.letters, size.columns))?;
        Ok((rows, size))
    }

    /// The letters of `line`, as a batch of one. A line that breaks the format may start a new one.
    fn read_row<'a>(&'a mut self, line: Line<'a>) -> Result<StridedRows<'a>> {
        let Some(level) = self.level else {
            return self.read_plainly(line);
        };
        let text = line.unpadded();
        let whole = StridedRows::packed(text, text.len());
        if self.take_in_format(level, whole)?.is_none() {
            self.format = RowFormat::of(text).unwrap_or_default();
            if self.take_in_format(level, whole)?.is_none() {
                return self.read_plainly(line);
            }
        }
        if self.format.between.is_empty()
            && let Some(in_place) = self.format.unframe(whole)
        {
            return Ok(in_place);
        }
        Ok(StridedRows::packed(&self.letters, self.letters.len()))
    }

    /// The first of `lines` as rows, if the vector path takes any.
    fn take_in_format<'a>(
        &'a mut self,
        level: Level,
        lines: StridedRows<'a>,
    ) -> Result<Option<StridedRows<'a>>> {
        take_rows(
            level,
            &self.format,
            lines,
            &mut self.cases,
            &mut self.letters,
        )
    }

    fn read_plainly(&mut self, line: Line) -> Result<StridedRows<'_>> {
        self.letters.clear();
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
            let error = Error::new(ErrorKind::Rows, "this row is split into several words");
            let hint = "give each row a line, as one run of letters or with all of them separated";
            return Err(error.at(line.location(cell.span())).with_hint(hint));
        }
        Ok(StridedRows::packed(&self.letters, self.letters.len()))
    }

    fn take_letters(&mut self, line: Line, cell: Cell) -> Result<()> {
        if let Some(at) = cell
            .text
            .iter()
            .position(|byte| !byte.is_ascii_alphabetic())
        {
            return Err(line.stray(cell.start + at, ErrorKind::Cell, "a letter from a to z"));
        }
        self.cases.small |= cell.text.iter().any(u8::is_ascii_lowercase);
        self.cases.capital |= cell.text.iter().any(u8::is_ascii_uppercase);
        Ok(append(&mut self.letters, cell.text)?)
    }

    /// The first row has the wrong width. Reads on, to see whether the board is M rows of N.
    fn explain_swap(
        &mut self,
        lines: &mut Lines,
        size: Size,
        mut width: usize,
        error: Error,
    ) -> Error {
        let mut rows = 0;
        while width == size.rows && rows < size.columns {
            rows += 1;
            match advance(lines, size.rows) {
                Ok(false) if rows == size.columns => {
                    let hint = format!("the size line should be `{} {}`", size.columns, size.rows);
                    return error
                        .with_likely_cause(LikelyCause::owned("N and M are swapped", hint));
                }
                Ok(true) => width = self.read_row(lines.current()).map_or(0, |row| row.width),
                _ => break,
            }
        }
        error
    }
}

/// Moves to the next line of a board whose rows have this many `columns`.
fn advance(lines: &mut Lines, columns: usize) -> Result<bool> {
    lines.advance_in_sample(|line| {
        let is_run = line.is_all(u8::is_ascii_alphabetic) && line.cells().count() == 1;
        is_run
            && line
                .cells()
                .flatten()
                .all(|cell| cell.text.len() == columns)
    })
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
        return Err(error.at(line.location(cell.span())));
    }
    Ok(())
}
