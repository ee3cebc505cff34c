//! Explains why a program's output is not the restored table.

use super::view::{Restored, View};
use crate::sunflowers::Turn;
use crate::support::size::{Position, Size};
use crate::support::text::{counted, grouped, printable, quoted};
use crate::tools::checker::{Diagnosis, lines, tokens};
use crate::tools::grid::Grid;
use crate::tools::picture::{Label, Mark, Panel, Picture, Spot};

pub(super) fn explain<'a>(table: Restored<'a>, answer: &[u8], output: &[u8]) -> Diagnosis<'a> {
    // A common mistake is to print the size line too. The rows below it are then judged alone.
    let has_extra_line = lines(output).count() == table.side + 1 && !output.starts_with(answer);
    let below_size = output
        .strip_prefix(format!("{}\n", table.side).as_bytes())
        .filter(|_| has_extra_line);
    let fault = |rows| {
        let is_other_order = !tokens(rows).eq(tokens(answer));
        let view = is_other_order.then(|| wrong_view(table, rows)).flatten();
        view.unwrap_or_else(|| first_difference(table, answer, rows))
    };
    let message = match below_size {
        Some(rows) if rows == answer => {
            "the size line is printed; the answer is only the rows".to_owned()
        }
        Some(rows) => format!("the size line is printed, and below it {}", fault(rows)),
        None => fault(output),
    };
    let picture = draw_differences(table, below_size.unwrap_or(output));
    Diagnosis { message, picture }
}

/// Says how the output is the answer turned or mirrored, if it is.
fn wrong_view(table: Restored, output: &[u8]) -> Option<String> {
    let shows = |view: &View| {
        let heights = table
            .given
            .size()
            .positions()
            .map(|at| Some(table.height(view.source(at, table.side))));
        tokens(output).map(parse_height).eq(heights)
    };
    let views = [false, true].map(|transposed| Turn::ALL.map(|turn| View { transposed, turn }));
    // A symmetric table matches two views. Printing the input unchanged is the likelier mistake, so
    // that view is tried first.
    let given = View::turned(table.turn);
    let view = [given]
        .into_iter()
        .chain(views.into_iter().flatten())
        .find(shows)?;

    let right_turn = table.turn.undone();
    let needed = match right_turn {
        Turn::None => "the input needs no turn".to_owned(),
        turn => format!("the input needs a turn of {}", turn.in_words()),
    };
    Some(match (view.transposed, view.turn) {
        _ if view == given => format!("the table is not turned; {needed}"),
        (false, turn) => {
            let made = right_turn.then(turn).in_words();
            match right_turn {
                // Only a quarter turn has a right way and a wrong way.
                Turn::None | Turn::Half => format!("the table is turned by {made}, but {needed}"),
                _ => format!("the table is turned the wrong way, by {made}; {needed}"),
            }
        }
        (true, Turn::None) => {
            format!("the table is transposed, as by a flip instead of a turn; {needed}")
        }
        (true, Turn::Quarter) => format!("the table is mirrored left to right; {needed}"),
        (true, Turn::Half) => format!("the table is mirrored in its other diagonal; {needed}"),
        (true, Turn::ThreeQuarters) => format!("the table is mirrored top to bottom; {needed}"),
    })
}

/// Describes the first wrong number, the first row of the wrong length, and a wrong row count.
///
/// A wrong number matters more than a row's length, so it is named first even if it comes later.
fn first_difference(table: Restored, answer: &[u8], output: &[u8]) -> String {
    if let Some(extra) = output
        .strip_prefix(answer)
        .and_then(|rest| lines(rest).next())
    {
        return format!("extra output after the right table: {}", quoted(extra));
    }
    let side = table.side;
    let row_count = lines(output).count();

    let mut wrong_number = first_wrong_cell(table, output);
    if wrong_number.is_none() && row_count != side {
        // Misplaced line breaks can move a wrong number outside the square that was just checked.
        wrong_number = first_wrong_token(answer, output);
    }
    let wrong_length = first_wrong_row_length(side, output);
    let faults: Vec<String> = wrong_number.into_iter().chain(wrong_length).collect();
    let faults = faults.join("; ");

    let has = format!(
        "the output has {}, expected {}",
        counted(row_count, "row"),
        grouped(side)
    );
    if row_count == side {
        faults
    } else if faults.is_empty() {
        format!("rows are missing: {has}")
    } else if row_count > side && tokens(output).count() > side * side {
        format!("extra output: {has}, and {faults}")
    } else {
        format!("{faults}; {has}")
    }
}

/// Compares by row and column. Cells that are missing or lie outside the table are ignored.
fn first_wrong_cell(table: Restored, output: &[u8]) -> Option<String> {
    for (row, line) in lines(output).take(table.side).enumerate() {
        for (column, token) in tokens(line).take(table.side).enumerate() {
            let at = Position::new(row, column);
            let expected = table.height(at);
            if parse_height(token) != Some(expected) {
                return Some(format!("{at} is {}, expected {expected}", quoted(token)));
            }
        }
    }
    None
}

/// Compares the tokens in reading order, whatever lines they are on.
fn first_wrong_token(answer: &[u8], output: &[u8]) -> Option<String> {
    let (index, (found, expected)) = tokens(output)
        .zip(tokens(answer))
        .enumerate()
        .find(|(_, (found, expected))| found != expected)?;
    Some(format!(
        "token {} is {}, expected {}",
        grouped(index + 1),
        quoted(found),
        printable(expected)
    ))
}

fn first_wrong_row_length(side: usize, output: &[u8]) -> Option<String> {
    let (row, line) = lines(output)
        .take(side)
        .enumerate()
        .find(|(_, line)| tokens(line).count() != side)?;
    let all_numbers = tokens(line).all(|token| parse_height(token).is_some());
    let noun = if all_numbers { "number" } else { "token" };
    let has = counted(tokens(line).count(), noun);
    Some(format!(
        "row {} has {has}, expected {}",
        grouped(row + 1),
        grouped(side)
    ))
}

/// Draws the output beside the answer, if some cell differs and the table could fit a terminal.
fn draw_differences<'a>(table: Restored<'a>, output: &[u8]) -> Option<Picture<'a>> {
    const LONGEST_SIDE: usize = 33;
    if table.side > LONGEST_SIDE {
        return None;
    }
    let size = Size::square(table.side);
    let found = Grid::from_fn(size, |at| output_label(output, at)).ok()?;
    let expected = Grid::from_fn(size, |at| Label::Number(table.height(at))).ok()?;
    if found == expected {
        return None;
    }

    let panel = |title, labels: &Grid<Label>, if_different| {
        let spots = Grid::from_fn(size, |at| Spot {
            label: labels[at],
            mark: if found[at] == expected[at] {
                Mark::Plain
            } else {
                if_different
            },
        });
        let spots = spots.ok()?;
        Some(Panel::new(Some(title), move |at| spots[at]))
    };
    Some(Picture {
        caption: None,
        size,
        panels: vec![
            panel("your table", &found, Mark::Wrong)?,
            panel("the answer", &expected, Mark::Right)?,
        ],
        legend: vec![(Mark::Wrong, "differs"), (Mark::Right, "should be")],
    })
}

/// What is drawn for one cell of the output: its number, `?` for other text, or `-` if missing.
fn output_label(output: &[u8], at: Position) -> Label {
    let line = lines(output).nth(at.row);
    match line.and_then(|line| tokens(line).nth(at.column)) {
        Some(token) => parse_height(token).map_or(Label::Character('?'), Label::Number),
        None => Label::Character('-'),
    }
}

/// Parses a number only if it is written as in the answer: `7`, but not `07` or `+7`.
fn parse_height(token: &[u8]) -> Option<u32> {
    let plain = matches!(token, [b'0'] | [b'1'..=b'9', ..]);
    str::from_utf8(token).ok().filter(|_| plain)?.parse().ok()
}
