//! Reads a table whose lines break anywhere, as a solution that uses `scanf` would.
//!
//! ```text
//! 2
//! 1 3 2
//! 9
//! ```
//!
//! This needs a size line, blanks as the only separators, and exactly N² heights. With commas, a
//! line is meant as a row, and one of the wrong length is a mistake.

use super::heights::HeightReader;
use super::parse::{Fault, advance};
use super::table::Table;
use crate::input::{Lines, pasted};

/// Reads on from the first line that was not one row, whose heights `reader` still holds. Returns
/// false if the rest of the input does not make a wrapped table.
pub(super) fn read_rest(
    lines: &mut Lines,
    reader: &mut HeightReader,
    table: &mut Table,
) -> Result<bool, Fault> {
    let side = table.side;
    loop {
        let heights_so_far = table.len() * side + reader.heights.len();
        if reader.has_seen_delimiter || heights_so_far > side * side {
            return Ok(false);
        }
        reader.move_rows_into(table)?;

        let has_next_line = advance(lines)?;
        match (table.is_full(), has_next_line) {
            (false, true) => reader.read(lines.current()).map_err(Fault::NotHeights)?,
            (true, false) => break,
            (false, false) => return Ok(false),
            (true, true) if pasted::starts_with_number(lines.current()) => return Ok(false),
            (true, true) => return Err(Fault::TextAfterLastRow),
        }
    }
    lines.note(format!(
        "the lines are not rows; read their heights as {side} rows of {side}"
    ));
    Ok(true)
}
