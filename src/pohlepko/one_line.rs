//! Reads a board that stands on the same line as its size, as `echo` gives it.
//!
//! After the size come either whole rows, as in `2 3 abc def`, or single letters, as in
//! `2 3 a b c d e f`.

use super::letters::LetterReader;
use super::likely_causes::wrong_width;
use super::parse::{Fault, RowSink, advance, expect_end};
use super::size::SizeLine;
use crate::error::{Error, ErrorKind, Result};
use crate::input::{Cells, Line, Lines, StridedRows};
use crate::support::size::Size;
use crate::support::text::counted;

/// Reads the current line as a whole board, and checks that nothing follows it.
pub(super) fn read<R: RowSink>(
    lines: &mut Lines,
    has_title: bool,
    reader: &mut LetterReader,
    new_sink: impl FnOnce(Size) -> Result<R>,
) -> Result<R, Fault> {
    let size = if has_title {
        read_under_title(lines, reader)?
    } else {
        read_line(lines, reader)?
    };
    let mut sink = new_sink(size)?;
    sink.push(StridedRows::packed(&reader.letters, size.columns))?;
    expect_end(lines, size)?;
    Ok(sink)
}

/// Under a title, a line such as `2 boards` may well be more of the title. So the line counts as a
/// board only if a closing line, such as a code fence, follows it. Otherwise its own faults are
/// beside the point, and are not reported.
fn read_under_title(lines: &mut Lines, reader: &mut LetterReader) -> Result<Size> {
    let line = lines.current();
    let (_, mut after_size) = SizeLine::read(line)?;
    let span = after_size
        .next()
        .transpose()?
        .map_or(0..0, |cell| cell.span());
    let location = line.location(span);

    let size = read_line(lines, reader);
    let columns = size.as_ref().map_or(0, |size| size.columns);
    if advance(lines, columns)? || !lines.is_closed() {
        let error = Error::new(ErrorKind::Size, "text follows the size").at(location);
        return Err(error.with_hint("give the size and each row a line of its own"));
    }
    size
}

/// Leaves all the letters of the current line in `reader`, and returns the board's size.
fn read_line(lines: &mut Lines, reader: &mut LetterReader) -> Result<Size> {
    let line = lines.current();
    let (size_line, cells) = SizeLine::read(line)?;
    let cell_count = reader.read_cells(line, cells.clone())?;

    let mut fitting = size_line.readings();
    fitting.retain(|size| size.cells() == cell_count);
    let are_single_letters = reader.letters.len() == cell_count;
    if are_single_letters && let [size] = fitting[..] {
        if let Some(number) = size_line.only_number()
            && number != size.rows.to_string()
        {
            let rows = counted(size.rows, "row");
            let letters = counted(size.columns, "letter");
            lines.note(format!("read the size `{number}` as {rows} of {letters}"));
        }
        return size_line.size_for(size.columns);
    }

    // Each cell is a row. That also settles a size such as `111` before 11 single letters, which
    // fits both 11×1 and 1×11.
    let size = size_of_rows(line, &size_line, cells)?;
    if are_single_letters && let Some(other) = fitting.iter().find(|&&other| other != size) {
        lines.note(format!(
            "read the size as {size}, but {other} fits too; write it as `N M`"
        ));
    }
    Ok(size)
}

/// Checks that each of `cells` is one row, and that there are just as many as the size says.
fn size_of_rows(line: Line, size_line: &SizeLine, cells: Cells) -> Result<Size> {
    let mut rows = cells.flatten().peekable();
    let size = size_line.size_for(rows.peek().map_or(0, |first| first.text.len()))?;
    let mut count = 0;
    for row in rows {
        count += 1;
        if count > size.rows {
            return Err(line.after_last_row(size.rows).at(line.location(row.span())));
        }
        if row.text.len() != size.columns {
            let error = wrong_width(line, count, row.text.len(), size.columns);
            return Err(error.at(line.location(row.span())));
        }
    }
    if count < size.rows {
        let hint = "put all the rows on this line, or each below the size on its own";
        return Err(Error::too_few_rows(count, size.rows, &size_line.location).with_hint(hint));
    }
    Ok(size)
}
