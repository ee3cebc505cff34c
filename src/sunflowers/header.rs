//! Decides from the first line how the table is laid out, and how large it is.

use super::LONGEST_SIDE;
use super::heights::HeightReader;
use super::likely_causes::{self, FirstLineClues};
use super::parse::advance;
use crate::error::{Error, ErrorKind, Location, Result};
use crate::input::{Line, Lines, number, pasted};
use crate::support::text::{counted, grouped};

/// In the examples, `/` stands for a line end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// `2 / 1 3 / 2 9`. A first line of one number is always the size.
    SizeAndRows,
    /// `1 3 / 2 9`. The first line is a row, and its length is the size.
    OnlyRows,
    /// `2 1 3 2 9`. The only line holds the size, and then all the heights.
    OneLine,
}

pub(super) struct Header {
    pub(super) layout: Layout,
    pub(super) side: usize,
    /// The first line.
    pub(super) location: Location,
    pub(super) has_second_line: bool,
    pub(super) clues: FirstLineClues,
}

impl Header {
    /// Reads the first line, and moves to the second if there is one. Any heights of the first line
    /// are left in `reader`.
    pub(super) fn read(lines: &mut Lines, reader: &mut HeightReader) -> Result<Self> {
        let title = pasted::skip_title(lines)?;
        let has_title = title.is_some();
        let line = lines.current();
        let location = line.location(0..line.text.len());
        let clues = FirstLineClues::of(line, title);
        // If the first number is no valid size, that matters only once the layout is known.
        let first_number = first_number_as_size(line);
        let is_one_number = line.cells().nth(1).is_none();
        if !is_one_number {
            let read = reader.read(line);
            read.map_err(|error| error.with_likely_cause(likely_causes::board_on_one_line(line)))?;
        }

        let has_second_line = advance(lines)?;
        if has_second_line {
            likely_causes::refuse_a_board(lines.current(), reader)?;
        }
        let layout = if is_one_number {
            Layout::SizeAndRows
        } else if !has_second_line && is_whole_input(lines, has_title, reader.heights.len()) {
            Layout::OneLine
        } else {
            Layout::OnlyRows
        };
        let side = match layout {
            Layout::SizeAndRows => first_number?,
            Layout::OnlyRows => side_of_first_row(&reader.heights, &location)?,
            Layout::OneLine => side_of_only_line(first_number, reader, &location, &clues)?,
        };
        // `1,000` is a table of one cell, but was probably not meant as one.
        let could_be_one_number = reader.has_seen_delimiter || clues.thousands.is_some();
        if layout == Layout::OneLine && side == 1 && could_be_one_number {
            let height = reader.heights[0];
            lines.note(format!(
                "read the line as the size 1 and the height {height}"
            ));
        }
        Ok(Self {
            layout,
            side,
            location,
            has_second_line,
            clues,
        })
    }
}

fn first_number_as_size(line: Line) -> Result<usize> {
    match line.cells().next() {
        Some(cell) => number::side(line, cell?, LONGEST_SIDE),
        None => Ok(0),
    }
}

/// Whether the only line of numbers is a whole input, and not a lone row.
///
/// Under a title it is usually a row, such as `1,3` under `day 1,day 2`. There it counts as an input
/// only if a closing line such as `Output` follows, and it has more than a size and one height.
fn is_whole_input(lines: &Lines, has_title: bool, numbers: usize) -> bool {
    const SIZE_AND_ONE_HEIGHT: usize = 2;
    !has_title || (lines.is_closed() && numbers > SIZE_AND_ONE_HEIGHT)
}

fn side_of_first_row(row: &[u32], location: &Location) -> Result<usize> {
    if row.len() <= LONGEST_SIDE {
        return Ok(row.len());
    }
    let heights = counted(row.len(), "height");
    let limit = grouped(LONGEST_SIDE);
    let message = format!("the first row has {heights}, which is past the limit of {limit}");
    Err(Error::new(ErrorKind::Limit, message).at(location.clone()))
}

/// Takes the size out of the numbers that `reader` holds, and checks that the rest are a square.
fn side_of_only_line(
    first_number: Result<usize>,
    reader: &mut HeightReader,
    location: &Location,
    clues: &FirstLineClues,
) -> Result<usize> {
    const HINT: &str = "write N and then N×N heights, or give each row a line of its own";
    let side = first_number.map_err(|error| error.with_hint(HINT))?;
    reader.heights.remove(0);
    if reader.heights.len() == side * side {
        return Ok(side);
    }
    let found = counted(reader.heights.len(), "height");
    let expected = grouped(side * side);
    let message = format!("the only row has size {side} and then {found}, expected {expected}");
    Err(Error::new(ErrorKind::Rows, message)
        .at(location.clone())
        .with_hint(HINT)
        .with_likely_cause(clues.thousands.clone()))
}
