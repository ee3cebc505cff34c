//! Reads lines as rows of letters, and hands them on in batches.
//!
//! The usual file is read by [`read_rows`]. If that fails, `likely_causes.rs` writes the error message.

use super::letters::LetterReader;
use super::size::SizeLine;
use super::{likely_causes, one_line};
use crate::error::{Error, ErrorKind, Result};
use crate::input::{Line, Lines, ParseOptions, StridedRows, pasted};
use crate::support::size::Size;

/// Takes the rows of a board as they are read.
pub(crate) trait RowSink {
    /// Adds rows that have the board's width, and are all ASCII letters in either case.
    fn push(&mut self, rows: StridedRows) -> Result<()>;
}

pub(crate) struct Board<R> {
    pub(crate) sink: R,
    /// Whether every letter is uppercase.
    pub(crate) is_uppercase: bool,
}

/// Why the rows could not be read. The line at fault is the current one.
pub(super) enum Fault {
    /// The line under the size is not a row of letters.
    FirstRowUnreadable(Error),
    /// The size is one number, which does not fit the width of the first row.
    SizeDoesNotFit(Error),
    /// Row number `row` has `width` letters.
    WrongWidth {
        row: usize,
        width: usize,
        size: Size,
    },
    TextAfterLastRow {
        rows: usize,
    },
    /// Any error whose cause needs no guess.
    Other(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// Reads a board into the sink that `new_sink` makes once the size is known.
pub(crate) fn parse<R: RowSink>(
    lines: &mut Lines,
    options: ParseOptions,
    new_sink: impl FnOnce(Size) -> Result<R>,
) -> Result<Board<R>> {
    let has_title = pasted::skip_title(lines)?.is_some();
    let (size_line, mut after_size) = SizeLine::read(lines.current())?;
    let new_sink = |size| {
        let sink = options.admit(size).and_then(|()| new_sink(size));
        sink.map_err(|error| error.at(size_line.location.clone()))
    };

    let mut reader = LetterReader::new(options.simd);
    let outcome = match after_size.next() {
        None => read_rows(lines, &size_line, &mut reader, new_sink),
        Some(_) => one_line::read(lines, has_title, &mut reader, new_sink),
    };
    let sink =
        outcome.map_err(|fault| likely_causes::explain(fault, lines, &size_line, &mut reader))?;

    let cases = reader.cases;
    if cases.has_lowercase && cases.has_uppercase {
        lines.note("the board mixes capitals and small letters; case is ignored".to_owned());
    }
    Ok(Board {
        sink,
        is_uppercase: !cases.has_lowercase,
    })
}

/// Reads one row from each line, from the line under the size to the end of the input.
fn read_rows<R: RowSink>(
    lines: &mut Lines,
    size_line: &SizeLine,
    reader: &mut LetterReader,
    new_sink: impl FnOnce(Size) -> Result<R>,
) -> Result<R, Fault> {
    if !lines.advance()? {
        let error = Error::new(ErrorKind::Rows, "no rows follow the size line");
        return Err(error.at(size_line.location.clone()).into());
    }
    let first = reader
        .read_row(lines.current())
        .map_err(Fault::FirstRowUnreadable)?;
    let size = size_line
        .size_for(first.width)
        .map_err(Fault::SizeDoesNotFit)?;
    check_width(1, first.width, size)?;
    let mut sink = new_sink(size)?;
    sink.push(first)?;

    let mut count = 1;
    loop {
        // This takes all the remaining rows of a usual file.
        count += reader.read_batches(lines, size.columns, size.rows - count, &mut sink)?;
        if count == size.rows {
            expect_end(lines, size)?;
            return Ok(sink);
        }
        // The next line is unlike the ones before it, so it is read by itself.
        if !advance(lines, size.columns)? {
            return Err(Error::too_few_rows(count, size.rows, &size_line.location).into());
        }
        let row = reader.read_row(lines.current())?;
        count += 1;
        check_width(count, row.width, size)?;
        sink.push(row)?;
    }
}

fn check_width(row: usize, width: usize, size: Size) -> Result<(), Fault> {
    if width == size.columns {
        Ok(())
    } else {
        Err(Fault::WrongWidth { row, width, size })
    }
}

pub(super) fn expect_end(lines: &mut Lines, size: Size) -> Result<(), Fault> {
    if advance(lines, size.columns)? {
        return Err(Fault::TextAfterLastRow { rows: size.rows });
    }
    Ok(())
}

/// Moves to the next line of a board with this many `columns`.
pub(super) fn advance(lines: &mut Lines, columns: usize) -> Result<bool> {
    let could_be_row = |line: Line| {
        let widths = line.cells().flatten().map(|cell| cell.text.len());
        line.is_all(u8::is_ascii_alphabetic) && widths.eq([columns])
    };
    pasted::advance(lines, could_be_row)
}
