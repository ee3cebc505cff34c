//! Reads lines into a square table of heights.
//!
//! The usual file is read by [`read_rows`], one row from each line. If that fails, `wrapped.rs`
//! tries whether the rows are merely wrapped, and `likely_causes.rs` writes the error message.

use std::thread;

use super::header::{Header, Layout};
use super::heights::HeightReader;
use super::second_thread::SecondThread;
use super::table::Table;
use super::{likely_causes, wrapped};
use crate::error::{Error, Result};
use crate::input::{Lines, ParseOptions, pasted};
use crate::support::size::Size;

/// Why the rows could not be read. The line at fault is the current one.
pub(super) enum Fault {
    /// The line holds something other than heights.
    NotHeights(Error),
    /// The line has more or fewer heights than a row.
    WrongWidth,
    TooFewRows,
    TextAfterLastRow,
    /// The input could not be read, or memory ran out.
    Other(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

pub(super) fn parse(lines: &mut Lines, options: ParseOptions) -> Result<Table> {
    let mut reader = HeightReader::new(options.simd);
    let header = Header::read(lines, &mut reader)?;
    let side = header.side;
    options
        .admit(Size::square(side))
        .map_err(|error| error.at(header.location.clone()))?;

    // Unless the first line is only the size, it has held a row already, or the whole table.
    let mut table = Table::new(side, options);
    reader.move_rows_into(&mut table)?;

    let outcome = if header.has_second_line {
        thread::scope(|scope| {
            let second_thread = SecondThread::start(scope, lines, side, options);
            read_rows(lines, &mut reader, &mut table, second_thread)
        })
    } else if table.is_full() {
        Ok(())
    } else {
        Err(Fault::TooFewRows)
    };
    let Err(fault) = outcome else {
        return Ok(table);
    };

    let may_be_wrapped = matches!(fault, Fault::WrongWidth) && header.layout == Layout::SizeAndRows;
    let error = likely_causes::explain(fault, lines, &header, &reader, &table);
    if !may_be_wrapped {
        return Err(error);
    }
    match wrapped::read_rest(lines, &mut reader, &mut table) {
        Ok(true) => Ok(table),
        Ok(false) => Err(error),
        Err(fault) => Err(likely_causes::explain(
            fault, lines, &header, &reader, &table,
        )),
    }
}

/// Reads one row from each line, from the current line to the end of the input.
fn read_rows(
    lines: &mut Lines,
    reader: &mut HeightReader,
    table: &mut Table,
    mut second_thread: Option<SecondThread>,
) -> Result<(), Fault> {
    loop {
        reader.read(lines.current()).map_err(Fault::NotHeights)?;
        if reader.heights.len() != table.side {
            return Err(Fault::WrongWidth);
        }
        reader.move_rows_into(table)?;
        if let Some(thread) = second_thread.take_if(|thread| thread.starts_after(lines)) {
            thread.hand_over(lines, reader, table);
        }

        let has_next_line = advance(lines)?;
        match (table.is_full(), has_next_line) {
            (false, true) => {}
            (true, false) => return Ok(()),
            (false, false) => return Err(Fault::TooFewRows),
            (true, true) => return Err(Fault::TextAfterLastRow),
        }
    }
}

/// Moves to the next line. No closing line, such as a code fence, could be a row of numbers.
pub(super) fn advance(lines: &mut Lines) -> Result<bool> {
    pasted::advance(lines, |_| false)
}
