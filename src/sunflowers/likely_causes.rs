//! Writes the error message for a table that cannot be read, and guesses at its cause.
//!
//! In the examples, `/` stands for a line end.

use super::header::{Header, Layout};
use super::heights::HeightReader;
use super::parse::Fault;
use super::table::Table;
use crate::error::{Error, LikelyCause, Result};
use crate::input::likely_causes::{
    COLUMN_NUMBERS, ROW_LABELS, count_up, empty_last_cell, numbers_the_columns, prefixed_row, words,
};
use crate::input::pasted::starts_with_number;
use crate::input::{Cell, InputBuffer, Line, Lines};
use crate::support::text::quoted;

const OTHER_PUZZLE: LikelyCause = LikelyCause::new(
    "this looks like input for `gridpuzzles pohlepko`",
    "give it to that command",
);
const SEVERAL_TABLES: LikelyCause = LikelyCause::new(
    "the file seems to hold several tables, and only one is read",
    "give each table a file of its own, with no count of tables",
);
const COUNT_OF_TABLES: LikelyCause = LikelyCause::new(
    "the first number may be a count of tables",
    "delete the count",
);
const SIZE_TWICE: LikelyCause = LikelyCause::new(
    "the first line seems to be the size, but the size is one number",
    "write only N there, since the table is a square",
);

/// What the top of the input suggests. It is noted early, because that text is gone from the buffer
/// by the time that a later line fails.
pub(super) struct FirstLineClues {
    /// The last line that was skipped as a title.
    title: Option<Vec<u8>>,
    pub(super) thousands: Option<LikelyCause>,
    empty_last_cell: Option<LikelyCause>,
}

impl FirstLineClues {
    pub(super) fn of(line: Line, title: Option<Vec<u8>>) -> Self {
        Self {
            title,
            thousands: thousands(line),
            empty_last_cell: empty_last_cell(line.text),
        }
    }
}

/// The error for a `fault` at the current line, after the rows in `table` were read.
pub(super) fn explain(
    fault: Fault,
    lines: &mut Lines,
    header: &Header,
    reader: &HeightReader,
    table: &Table,
) -> Error {
    let line = lines.current();
    match fault {
        Fault::NotHeights(error) => error.with_likely_cause(of_bad_row(line, header.side)),
        Fault::WrongWidth => {
            let row = table.len() + 1;
            let error = wrong_width(line, row, reader.heights.len(), header.side);
            // This is found first, because looking ahead may move the line out of the buffer.
            let cause_in_line = of_wrong_width(line, row, &reader.heights, header);
            let cause = size_twice(header, table)
                .or_else(|| count_above(lines, row, &reader.heights))
                .or(cause_in_line);
            with_hint_for_layout(error, header).with_likely_cause(cause)
        }
        Fault::TooFewRows => {
            let error = Error::too_few_rows(table.len(), header.side, &header.location);
            with_hint_for_layout(error, header).with_likely_cause(of_too_few_rows(header, table))
        }
        Fault::TextAfterLastRow if starts_with_number(line) => {
            let error = line.after_last_row(header.side);
            let cause = of_extra_row(lines, header, table);
            with_hint_for_layout(error, header).with_likely_cause(cause)
        }
        Fault::TextAfterLastRow => line.after_last_row(header.side),
        Fault::Other(error) => error,
    }
}

/// The error points at the extra heights, or else at where the missing ones should be.
fn wrong_width(line: Line, row: usize, count: usize, side: usize) -> Error {
    let spans = || line.cells().flatten().map(Cell::span);
    let end = spans().last().map_or(0, |last| last.end);
    let start = spans().nth(side).map_or(end, |extra| extra.start);
    Error::wrong_width(row, count, "height", side)
        .at(line.location(start..end))
        .with_hint(format!("give each row {side} heights, or correct the size"))
}

/// Without a size line, the usual advice to correct the size would mislead.
fn with_hint_for_layout(error: Error, header: &Header) -> Error {
    let side = header.side;
    if header.layout != Layout::OnlyRows {
        return error;
    }
    error.with_hint(format!(
        "with no size line, the first line is a row: give the file just {side} rows of {side} heights"
    ))
}

fn of_bad_row(line: Line, side: usize) -> Option<LikelyCause> {
    let has_label = !starts_with_number(line) && words(line.text).count() > side;
    prefixed_row(line.text).filter(|_| has_label)
}

fn of_wrong_width(line: Line, row: usize, heights: &[u32], header: &Header) -> Option<LikelyCause> {
    let side = header.side;
    let count = heights.len();
    if count > side
        && let Some(cause) = thousands(line)
    {
        return Some(cause);
    }
    // `1 / 2 1 3 2 9`
    if row == 1 && side == 1 && is_whole_table(heights) {
        return Some(COUNT_OF_TABLES);
    }
    if count < side
        && let Some(cause) = empty_last_cell(line.text)
    {
        return Some(cause);
    }
    // `2 / 0 1 3 / 1 2 9`, or the same with commas and labels from 1.
    let starts_with_label = heights[0] == 0 || (heights[0] == 1 && line.text.contains(&b','));
    if row <= 2 && count == side + 1 && starts_with_label {
        return Some(ROW_LABELS);
    }
    header.clues.thousands.clone()
}

fn of_too_few_rows(header: &Header, table: &Table) -> Option<LikelyCause> {
    if header.layout != Layout::OnlyRows {
        return None;
    }
    let title = header.clues.title.as_deref();
    let title_as_wide_as_a_row = title.filter(|title| words(title).count() == header.side);
    let names_the_columns = |title: &[u8]| {
        numbers_the_columns(title) || !words(title).any(|word| word[0].is_ascii_digit())
    };
    // `id,a,b / 0,1,3 / 1,2,9`
    let first_column = table.rows.rows().map(|row| row[0]);
    let has_labels = table.len() + 1 == header.side && count_up(first_column);
    if has_labels && title_as_wide_as_a_row.is_none_or(names_the_columns) {
        return Some(ROW_LABELS);
    }
    // `x 3 / 2 5`
    if let Some(title) = title_as_wide_as_a_row {
        return Some(LikelyCause::owned(
            format!("the skipped line {} may be a row", quoted(title)),
            "correct its first cell if it is one, and else add the missing rows",
        ));
    }
    // `2 1 3 2 9 / 2 1 3 2 9`
    if table.len() > 1 && table.rows.rows().all(is_whole_table) {
        return Some(SEVERAL_TABLES);
    }
    header.clues.thousands.clone()
}

/// The current line has numbers, and follows a full table.
fn of_extra_row(lines: &mut Lines, header: &Header, table: &Table) -> Option<LikelyCause> {
    if let Some(cause) = size_twice(header, table) {
        return Some(cause);
    }
    let first_row = table.rows.row(0);
    let ahead = lines.look_ahead();
    // In `1 / 2 / 1 3 / 2 9`, the size was read as the only height.
    if let [side @ (2..)] = first_row
        && count_tables(&[format!("{side}\n").as_bytes(), &ahead].concat()) > 0
    {
        return Some(COUNT_OF_TABLES);
    }
    if count_tables(&ahead) > 0 {
        return Some(SEVERAL_TABLES);
    }
    let column_numbers = count_up(first_row.iter().copied()).then_some(COLUMN_NUMBERS);
    let cause = header.clues.empty_last_cell.clone().or(column_numbers);
    cause.filter(|_| header.layout == Layout::OnlyRows)
}

/// Recognises a size line such as `3 3`. It was read as a row, but no row repeats a height.
fn size_twice(header: &Header, table: &Table) -> Option<LikelyCause> {
    let first_row = table.rows.rows().next()?;
    let is_size = matches!(first_row, [rows, columns] if rows == columns);
    (is_size && header.layout == Layout::OnlyRows).then_some(SIZE_TWICE)
}

/// Recognises `2 / 2 / 1 3 / 2 9 / ...`, where the current line with its `heights` is a size.
fn count_above(lines: &mut Lines, row: usize, heights: &[u32]) -> Option<LikelyCause> {
    if row > 1 || !matches!(heights, [(2..)]) {
        return None;
    }
    match count_tables(&lines.look_ahead()) {
        0 => None,
        1 => Some(COUNT_OF_TABLES),
        _ => Some(SEVERAL_TABLES),
    }
}

/// How many whole tables, each under its size, stand at the start of `text`.
fn count_tables(text: &[u8]) -> usize {
    let mut lines = Lines::of_utf8(InputBuffer::of_bytes(text));
    let mut next_row = || {
        let mut reader = HeightReader::new(None);
        let is_row = lines.advance() == Ok(true) && reader.read(lines.current()).is_ok();
        is_row.then_some(reader.heights)
    };
    let mut count = 0;
    while let Some(&[side @ (1..)]) = next_row().as_deref()
        && (0..side).all(|_| next_row().is_some_and(|row| row.len() == side as usize))
    {
        count += 1;
    }
    count
}

/// Recognises `2 1 3 2 9`.
fn is_whole_table(numbers: &[u32]) -> bool {
    u64::from(numbers[0]).pow(2) + 1 == numbers.len() as u64
}

/// Recognises `2 5 qwert yuiop`.
pub(super) fn board_on_one_line(line: Line) -> Option<LikelyCause> {
    let last_cell = line.cells().skip(2).last()?.ok()?;
    is_word(last_cell).then_some(OTHER_PUZZLE)
}

/// Fails if the input starts as a Pohlepko board does, with `N` or `N M` over a row of letters.
/// `reader` holds the numbers of the first line, unless that is only one.
pub(super) fn refuse_a_board(second_line: Line, reader: &mut HeightReader) -> Result<()> {
    let follows_board_size = reader.heights.len() <= 2;
    if !follows_board_size || !is_row_of_letters(second_line) {
        return Ok(());
    }
    let read = reader.read(second_line);
    read.map_err(|error| error.with_likely_cause(OTHER_PUZZLE))
}

/// Whether `line` is one run of letters, or all single letters.
fn is_row_of_letters(line: Line) -> bool {
    line.is_all(u8::is_ascii_alphabetic)
        && (line.cells().count() == 1 || !line.cells().flatten().any(is_word))
}

fn is_word(cell: Cell) -> bool {
    cell.text.len() > 1 && cell.text.iter().all(u8::is_ascii_alphabetic)
}

/// Recognises two cells that could be one number with a thousands separator, as in `1,000`.
fn thousands(line: Line) -> Option<LikelyCause> {
    // Every table's first line comes here, so leave at once unless it has a comma, or the last byte
    // of a no-break space.
    memchr::memchr3(b',', 0xA0, 0xAF, line.text)?;
    let cells = line.cells().flatten().take(1000);
    let (first, second) = cells.clone().zip(cells.skip(1)).find(|(first, second)| {
        let between = &line.text[first.span().end..second.start];
        let separates = [",", "\u{a0}", "\u{202f}"]
            .map(str::as_bytes)
            .contains(&between);
        separates && first.text.len() <= 3 && second.text.len() == 3
    })?;
    let number = quoted(&line.text[first.start..second.span().end]);
    Some(LikelyCause::owned(
        format!("{number} may have a thousands separator"),
        "write each height with only its digits, and make the rows a square",
    ))
}
