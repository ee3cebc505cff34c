//! Lines become a square table of heights.

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, Scope};

use fearless_simd::Level;

use super::LONGEST_SIDE;
use super::header::{Header, Layout};
use super::likely_causes::{OTHER_PUZZLE, is_row_of_letters, is_word, thousands};
use super::parse_simd::take_heights;
use super::table::Table;
use crate::error::{Error, ErrorKind, Result};
use crate::input::likely_causes::{self, empty_last_cell};
use crate::input::{Bookmark, Line, Lines, ParseOptions, RowFormat};
use crate::support::memory::reserve;
use crate::support::size::Size;
use crate::support::text::{counted, grouped};
use crate::support::threads;

/// In bytes. Tests take the helper's path on small tables too.
const SMALLEST_WORTH_A_HELPER: usize = if cfg!(any(test, fuzzing)) {
    100
} else {
    2 << 20
};

/// Reads a table whose size `admit` allows. Without a `level`, every line takes the plain path.
pub(super) fn parse(lines: &mut Lines, options: ParseOptions) -> Result<Table> {
    let level = options.simd;
    let mut parser = Parser::new(level);
    let (header, more) = parser.read_header(lines)?;
    options
        .admit(Size::square(header.side))
        .map_err(|error| error.at(header.location.clone()))?;
    let mut table = parser.new_table(header.side);
    parser.flush(&mut table, header.side)?;
    if more {
        thread::scope(|scope| {
            let helper = level.and_then(|_| Helper::start(scope, lines, level, header.side));
            parser.read_rows(lines, &header, &mut table, helper)
        })?;
    } else if table.len() < header.side {
        return Err(header.too_few_rows(&table));
    }
    Ok(table)
}

struct Parser {
    level: Option<Level>,
    format: RowFormat,
    /// Heights that are read, and not yet in the table.
    pending: Vec<u32>,
    /// Whether commas or semicolons have separated heights. Rows may then not wrap.
    delimited: bool,
}

/// A second thread, which reads the rows in the lower half of a large input.
struct Helper {
    from: Bookmark,
    result: Receiver<LowerRows>,
}

/// The helper stops at the first line that is not just one row, and leaves it to the main thread.
struct LowerRows {
    table: Table,
    end: Bookmark,
    delimited: bool,
}

impl Helper {
    fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        lines: &Lines<'scope>,
        level: Option<Level>,
        side: usize,
    ) -> Option<Self> {
        let (fork, (send, result)) = (lines.fork(SMALLEST_WORTH_A_HELPER)?, mpsc::channel());
        let from = fork.bookmark();
        let work = move || _ = send.send(Parser::new(level).read_lower_rows(fork, side));
        threads::alongside(scope, work).ok()?;
        Some(Self { from, result })
    }
}

impl Parser {
    fn new(level: Option<Level>) -> Self {
        Self {
            level,
            format: RowFormat::default(),
            pending: Vec::new(),
            delimited: false,
        }
    }

    fn new_table(&self, side: usize) -> Table {
        Table::new(
            side,
            ParseOptions {
                simd: self.level,
                ..ParseOptions::default()
            },
        )
    }

    fn read_lower_rows(mut self, mut lines: Lines, side: usize) -> LowerRows {
        let (mut table, mut end) = (self.new_table(side), lines.bookmark());
        while table.len() < side
            && lines.advance() == Ok(true)
            && self.read_heights(lines.current()).is_ok()
            && self.pending.len() == side
            && self.flush(&mut table, side).is_ok()
        {
            end = lines.bookmark();
        }
        LowerRows {
            table,
            end,
            delimited: self.delimited,
        }
    }

    /// Reads the first line and moves to the second. Also says whether there is one.
    fn read_header(&mut self, lines: &mut Lines) -> Result<(Header, bool)> {
        let title = lines.skip_title()?;
        let line = lines.current();
        let location = line.location(0..line.text.len());
        let mut cells = line.cells();
        // Whether the first number is the size is known only after a look at the next line.
        let size = cells
            .next()
            .map_or(Ok(0), |cell| line.side(cell?, LONGEST_SIDE));
        let is_size_line = cells.next().is_none();
        if !is_size_line {
            let ends_in_word = || cells.last().is_some_and(|cell| cell.is_ok_and(is_word));
            self.read_heights(line)
                .map_err(|error| error.with_likely_cause(ends_in_word().then_some(OTHER_PUZZLE)))?;
        }
        let thousands = thousands(line);
        let empty_last_cell = empty_last_cell(line.text);

        let more = advance(lines)?;
        if more && self.pending.len() <= 2 && is_row_of_letters(lines.current()) {
            self.read_heights(lines.current())
                .map_err(|error| error.with_likely_cause(OTHER_PUZZLE))?;
        }
        // `1,3` under column names is a lone row, not a table of one cell.
        let stands_alone = title.is_none() || (lines.was_closed() && self.pending.len() > 2);
        let (layout, side) = if is_size_line {
            (Layout::SizeAndRows, size?)
        } else if !more && stands_alone {
            let side = self.take_size(size).map_err(|error| match error.location {
                Some(_) => error,
                None => error
                    .at(location.clone())
                    .with_likely_cause(thousands.clone()),
            })?;
            if side == 1 && (self.delimited || thousands.is_some()) {
                lines.note(format!(
                    "read the line as the size 1 and the height {}",
                    self.pending[0]
                ));
            }
            (Layout::OneLine, side)
        } else {
            (Layout::OnlyRows, self.pending.len())
        };
        if side > LONGEST_SIDE {
            let (has, limit) = (counted(side, "height"), grouped(LONGEST_SIDE));
            let message = format!("the first row has {has}, which is past the limit of {limit}");
            return Err(Error::new(ErrorKind::Limit, message).at(location));
        }
        Ok((
            Header {
                layout,
                side,
                location,
                title,
                thousands,
                empty_last_cell,
            },
            more,
        ))
    }

    /// Takes the first number of the only line as its size.
    fn take_size(&mut self, size: Result<usize>) -> Result<usize> {
        const ADVICE: &str = "write N and then N×N heights, or give each row a line of its own";
        let side = size.map_err(|error| error.with_hint(ADVICE))?;
        self.pending.remove(0);
        if self.pending.len() != side * side {
            let (has, expected) = (counted(self.pending.len(), "height"), grouped(side * side));
            let message =
                format!("the only row has size {side} and then {has}, expected {expected}");
            return Err(Error::new(ErrorKind::Rows, message).with_hint(ADVICE));
        }
        Ok(side)
    }

    /// Reads from the current line to the end of the input.
    fn read_rows(
        &mut self,
        lines: &mut Lines,
        header: &Header,
        table: &mut Table,
        mut helper: Option<Helper>,
    ) -> Result<()> {
        let side = header.side;
        // The first line that is not one row. It is the error, unless the rows prove to be wrapped.
        let mut misfit: Option<Error> = None;
        loop {
            let (line, before) = (lines.current(), self.pending.len());
            self.read_heights(line).map_err(|error| {
                let has_label =
                    !line.starts_with_number() && likely_causes::words(line.text).count() > side;
                error
                    .with_likely_cause(likely_causes::labelled_row(line.text).filter(|_| has_label))
            })?;
            let heights = &self.pending[before..];
            if heights.len() != side && misfit.is_none() {
                misfit = Some(header.wrong_width(line, table.len() + 1, heights));
            }
            let overflows = table.len() * side + self.pending.len() > side * side;
            let may_wrap = header.layout == Layout::SizeAndRows && !self.delimited && !overflows;
            if let Some(error) = misfit.take_if(|_| !may_wrap) {
                return Err(error);
            }
            self.flush(table, side)?;
            if let Some(helper) =
                helper.take_if(|helper| helper.from.unread == lines.bookmark().unread)
                && let Ok(lower) = helper.result.recv()
                && misfit.is_none()
                && table.len().min(lower.table.len()) >= 2
                && table.len() + lower.table.len() <= side
            {
                table.append(lower.table);
                lines.jump(lower.end);
                self.delimited |= lower.delimited;
            }

            match (table.len() == side, advance(lines)?) {
                (false, true) => {}
                (true, false) => break,
                (false, false) => return Err(misfit.unwrap_or_else(|| header.too_few_rows(table))),
                (true, true) => return Err(header.left_over(lines.current(), table, misfit)),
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

    /// Adds the heights of `line` to the pending ones. A line that breaks the format may start a
    /// new one.
    fn read_heights(&mut self, line: Line) -> Result<()> {
        reserve(&mut self.pending, line.text.len().div_ceil(2))?;
        if let Some(level) = self.level {
            let before = self.pending.len();
            let text = line.unpadded();
            let mut has_format = take_heights(level, &self.format, text, &mut self.pending);
            if !has_format {
                self.format = RowFormat::of(text).unwrap_or_default();
                has_format = take_heights(level, &self.format, text, &mut self.pending);
            }
            if has_format {
                self.delimited |= self.format.is_delimited && self.pending.len() > before + 1;
                return Ok(());
            }
        }
        let (mut cells, mut groups) = (line.cells(), None);
        for cell in &mut cells {
            let cell = cell?;
            let Ok(height) = u32::try_from(line.whole_number(cell, &mut groups)?) else {
                let error = Error::past_limit("height", cell.text, u32::MAX);
                return Err(error.at(line.location(cell.span())));
            };
            self.pending.push(height);
        }
        self.delimited |= cells.delimited();
        Ok(())
    }
}

/// No line that ends a sample could be a row of numbers.
fn advance(lines: &mut Lines) -> Result<bool> {
    lines.advance_in_sample(|_| false)
}
