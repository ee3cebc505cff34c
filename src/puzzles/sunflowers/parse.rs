//! Lines become a square table of heights.

use fearless_simd::Level;

use super::catalogue::LONGEST_SIDE;
use super::table::Table;
use super::vector;
use crate::error::{Error, Kind, Place, Result};
use crate::grid::Size;
use crate::input::{Cell, Line, Lines};
use crate::memory::reserve;
use crate::wording::{counted, grouped, quoted};

const OTHER_PUZZLE: &str = "this looks like input for `gridpuzzles pohlepko`";
const SEVERAL_TABLES: &str = "the file seems to hold several tables, and only one is read";
const ONLY_LINE: &str =
    "a table on one line is N and then N×N heights, with no other line in the file";
const NO_SIZE_LINE: &str =
    "a size line is one number, so the first line is read as a row of a square";

/// Reads a table whose size `admit` allows. Without a `level`, every line takes the plain path.
pub(super) fn parse(
    lines: &mut Lines,
    level: Option<Level>,
    admit: fn(Size) -> Result<()>,
) -> Result<Table> {
    let mut parser = Parser {
        level,
        pending: Vec::new(),
        delimited: false,
        thousands: None,
    };
    parser
        .read_table(lines, admit)
        .map_err(|error| match parser.thousands {
            Some(number) if error.kind == Kind::Shape => {
                error.suspect(&format!("{number} may have a thousands separator"))
            }
            _ => error,
        })
}

struct Parser {
    level: Option<Level>,
    /// Heights that are read, and not yet in the table.
    pending: Vec<u32>,
    /// Whether commas or semicolons have separated heights. Rows may then not wrap.
    delimited: bool,
    /// A quotation of the first two cells that look like one number, such as `1,000`.
    thousands: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    SizeAndRows,
    OnlyRows,
    OneLine,
}

/// What the first line says of the table.
struct Header {
    side: usize,
    place: Place,
    layout: Layout,
}

impl Parser {
    fn read_table(&mut self, lines: &mut Lines, admit: fn(Size) -> Result<()>) -> Result<Table> {
        let has_title = lines.skip_title()?;
        let line = lines.current();
        let place = line.place(0..line.text.len());
        let mut cells = line.cells();
        // Whether the first number is the size is known only after a look at the next line.
        let size = cells
            .next()
            .map_or(Ok(0), |cell| line.side(cell?, LONGEST_SIDE));
        let is_size_line = cells.next().is_none();
        if !is_size_line {
            let ends_in_word = || cells.last().is_some_and(|cell| cell.is_ok_and(is_word));
            self.read_heights(line)
                .map_err(|error| error.suspect_if(ends_in_word(), OTHER_PUZZLE))?;
        }

        let more = lines.advance()?;
        if more && self.pending.len() <= 2 && is_row_of_letters(lines.current()) {
            self.read_heights(lines.current())
                .map_err(|error| error.suspect(OTHER_PUZZLE))?;
        }
        let layout = match more {
            _ if is_size_line => Layout::SizeAndRows,
            // `1,3` under column names is a lone row, not a table of one cell.
            false if !has_title => Layout::OneLine,
            _ => Layout::OnlyRows,
        };
        let side = match layout {
            Layout::SizeAndRows => size?,
            Layout::OnlyRows => self.side_of_first_row(&place)?,
            Layout::OneLine => self.side_of_only_line(size, &place)?,
        };
        admit(Size::square(side)).map_err(|error| error.at(place.clone()))?;

        let header = Header {
            side,
            place,
            layout,
        };
        let mut table = Table::new(side, self.level.unwrap_or(Level::baseline()));
        self.flush(&mut table, side)?;
        if more {
            self.read_rows(lines, &header, &mut table)?;
        } else if table.len() < side {
            return Err(header.too_few_rows(table.len()));
        }
        Ok(table)
    }

    fn side_of_first_row(&self, place: &Place) -> Result<usize> {
        let side = self.pending.len();
        if side > LONGEST_SIDE {
            let (has, limit) = (counted(side, "height"), grouped(LONGEST_SIDE));
            let message = format!("the first row has {has}, which is past the limit of {limit}");
            return Err(Error::new(Kind::Limit, message).at(place.clone()));
        }
        Ok(side)
    }

    fn side_of_only_line(&mut self, size: Result<usize>, place: &Place) -> Result<usize> {
        let side = size.map_err(|error| error.hint(ONLY_LINE))?;
        self.pending.remove(0);
        if self.pending.len() != side * side {
            let (has, expected) = (counted(self.pending.len(), "height"), grouped(side * side));
            let message =
                format!("the only row has size {side} and then {has}, expected {expected}");
            return Err(Error::new(Kind::Shape, message)
                .at(place.clone())
                .hint(ONLY_LINE));
        }
        Ok(side)
    }

    /// Reads from the current line to the end of the input.
    fn read_rows(&mut self, lines: &mut Lines, header: &Header, table: &mut Table) -> Result<()> {
        let side = header.side;
        // The first line that is not one row. It is the error, unless the rows prove to be wrapped.
        let mut misfit: Option<Error> = None;
        loop {
            let line = lines.current();
            let count = self.read_heights(line)?;
            if count != side && misfit.is_none() {
                misfit = Some(header.wrong_width(line, table.len() + 1, count));
            }
            let overflows = table.len() * side + self.pending.len() > side * side;
            if let Some(error) =
                misfit.take_if(|_| header.layout == Layout::OnlyRows || self.delimited || overflows)
            {
                return Err(error);
            }
            self.flush(table, side)?;

            match (table.len() == side, lines.advance()?) {
                (false, true) => {}
                (true, false) => break,
                (false, false) => {
                    return Err(misfit.unwrap_or_else(|| header.too_few_rows(table.len())));
                }
                (true, true) => return Err(header.left_over(lines.current(), misfit)),
            }
        }
        if misfit.is_some() {
            lines.note(format!(
                "the lines are not rows; read their heights as {side} rows of {side}"
            ));
        }
        Ok(())
    }

    /// Moves the whole rows among the pending heights into `table`.
    fn flush(&mut self, table: &mut Table, side: usize) -> Result<()> {
        for row in self.pending.chunks_exact(side) {
            table.push(row)?;
        }
        self.pending.drain(..self.pending.len() / side * side);
        Ok(())
    }

    /// Adds the heights of `line` to the pending ones, and returns how many it has.
    fn read_heights(&mut self, line: Line) -> Result<usize> {
        let before = self.pending.len();
        reserve(&mut self.pending, line.text.len().div_ceil(2))?;
        let trimmed = line.trimmed();
        if !self
            .level
            .is_some_and(|level| vector::parse_clean(level, trimmed, &mut self.pending))
        {
            self.read_plainly(line)?;
        }
        Ok(self.pending.len() - before)
    }

    fn read_plainly(&mut self, line: Line) -> Result<()> {
        let mut cells = line.cells();
        let mut previous = None;
        for cell in &mut cells {
            let cell = cell?;
            let Ok(height) = u32::try_from(line.whole_number(cell, Kind::Cell)?) else {
                let error = Error::past_limit("height", cell.text, u32::MAX);
                return Err(error.at(line.place(cell.span())));
            };
            self.pending.push(height);
            if let (None, Some(previous)) = (&self.thousands, previous.replace(cell)) {
                self.thousands = as_thousands(line, previous, cell).map(quoted);
            }
        }
        self.delimited |= cells.delimited();
        Ok(())
    }
}

impl Header {
    fn wrong_width(&self, line: Line, row: usize, count: usize) -> Error {
        let side = self.side;
        let spans = || line.cells().flatten().map(Cell::span);
        let end = spans().last().map_or(0, |last| last.end);
        let span = spans().nth(side).map_or(end..end, |extra| extra.start..end);
        let hint = match (row, count) {
            (1, 1) => "a file holds one table, with no count of tables above it".to_owned(),
            _ => format!("size {side} means {side} rows of {side} heights"),
        };
        let error = Error::wrong_width(row, count, "height", side);
        self.recall_first_row(error.at(line.place(span)).hint(hint))
    }

    fn too_few_rows(&self, found: usize) -> Error {
        self.recall_first_row(Error::too_few_rows(found, self.side, &self.place))
    }

    /// `line` follows a full table. If it holds more heights, a `misfit` was no wrapped row.
    fn left_over(&self, line: Line, misfit: Option<Error>) -> Error {
        let error = line.after_last_row(self.side);
        if !line.is_all(u8::is_ascii_digit) {
            return error;
        }
        let is_size = self.side > 1 && line.cells().count() == 1;
        misfit.unwrap_or_else(|| self.recall_first_row(error.suspect_if(is_size, SEVERAL_TABLES)))
    }

    /// Without a size line, a hint about the size would mislead.
    fn recall_first_row(&self, error: Error) -> Error {
        if self.layout == Layout::SizeAndRows {
            error
        } else {
            error.hint(NO_SIZE_LINE)
        }
    }
}

fn is_row_of_letters(line: Line) -> bool {
    line.is_all(u8::is_ascii_alphabetic)
        && (line.cells().count() == 1 || !line.cells().flatten().any(is_word))
}

fn is_word(cell: Cell) -> bool {
    cell.text.len() > 1 && cell.text.iter().all(u8::is_ascii_alphabetic)
}

/// The text of two cells, if it could be one number with its thousands set apart.
fn as_thousands<'a>(line: Line<'a>, first: Cell, second: Cell) -> Option<&'a [u8]> {
    let between = &line.text[first.span().end..second.start];
    let separates = [",", "\u{a0}", "\u{202f}"]
        .map(str::as_bytes)
        .contains(&between);
    (separates && first.text.len() <= 3 && second.text.len() == 3)
        .then(|| &line.text[first.start..second.span().end])
}
