//! Why another table is wrong.

use std::cmp::Ordering;

use super::view::{Restored, View};
use crate::sunflowers::Turn;
use crate::support::size::{Position, Size};
use crate::support::text::{counted, grouped, printable, quoted};
use crate::tools::checker::{Diagnosis, lines, tokens};
use crate::tools::grid::Grid;
use crate::tools::picture::{Label, Mark, Panel, Picture, Spot};

pub(super) fn explain<'a>(table: Restored<'a>, answer: &[u8], output: &[u8]) -> Diagnosis<'a> {
    let has_one_more = lines(output).count() == table.side + 1 && !output.starts_with(answer);
    let below_size = output
        .strip_prefix(format!("{}\n", table.side).as_bytes())
        .filter(|_| has_one_more);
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
    let picture = compare(table, below_size.unwrap_or(output));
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
        tokens(output).map(height).eq(heights)
    };
    let views = [false, true].map(|transposed| Turn::ALL.map(|turn| View { transposed, turn }));
    // A symmetric table fits two views. Then the likelier mistake is named.
    let given = View::turned(table.turn);
    let view = [given]
        .into_iter()
        .chain(views.into_iter().flatten())
        .find(shows)?;

    let needed = match table.turn.undone() {
        Turn::None => "the input needs no turn".to_owned(),
        turn => format!("the input needs a turn of {}", amount(turn)),
    };
    Some(match (view.transposed, view.turn) {
        _ if view == given => format!("the table is not turned; {needed}"),
        (false, turn) => {
            let made = amount(table.turn.undone().then(turn));
            format!("the table is turned the wrong way, by {made}; {needed}")
        }
        (true, Turn::None) => {
            format!("the table is transposed, as by a flip instead of a turn; {needed}")
        }
        (true, Turn::Quarter) => format!("the table is mirrored left to right; {needed}"),
        (true, Turn::Half) => format!("the table is mirrored in its other diagonal; {needed}"),
        (true, Turn::ThreeQuarters) => format!("the table is mirrored top to bottom; {needed}"),
    })
}

fn amount(turn: Turn) -> &'static str {
    ["0°", "90° clockwise", "180°", "90° anticlockwise"][turn as usize]
}

/// A wrong cell is worse than a wrong count of them, so it is named first wherever it is.
fn first_difference(table: Restored, answer: &[u8], output: &[u8]) -> String {
    let (side, count) = (table.side, lines(output).count());
    if let Some(extra) = output
        .strip_prefix(answer)
        .and_then(|rest| lines(rest).next())
    {
        return format!("extra output after the right table: {}", quoted(extra));
    }
    let rows = || lines(output).take(side).enumerate();
    let wrong_cell = rows().find_map(|(row, line)| {
        tokens(line)
            .take(side)
            .enumerate()
            .find_map(|(column, token)| {
                let at = Position::new(row, column);
                let expected = table.height(at);
                (height(token) != Some(expected))
                    .then(|| format!("{at} is {}, expected {expected}", quoted(token)))
            })
    });
    let wrong_width = rows().find_map(|(row, line)| {
        let (width, is_numbers) = (
            tokens(line).count(),
            tokens(line).all(|token| height(token).is_some()),
        );
        let has = counted(width, if is_numbers { "number" } else { "token" });
        (width != side).then(|| {
            format!(
                "row {} has {has}, expected {}",
                grouped(row + 1),
                grouped(side)
            )
        })
    });
    let mut pairs = tokens(output).zip(tokens(answer)).enumerate();
    // Rows that are broken in the wrong places hide no wrong number.
    let out_of_place = pairs
        .find(|(_, (found, expected))| found != expected)
        .filter(|_| wrong_cell.is_none() && count != side);
    let out_of_place = out_of_place.map(|(at, (found, expected))| {
        format!(
            "token {} is {}, expected {}",
            grouped(at + 1),
            quoted(found),
            printable(expected)
        )
    });
    let faults = Vec::from_iter(
        [wrong_cell, out_of_place, wrong_width]
            .into_iter()
            .flatten(),
    )
    .join("; ");
    let has = format!(
        "the output has {}, expected {}",
        counted(count, "row"),
        grouped(side)
    );
    match count.cmp(&side) {
        Ordering::Equal => faults,
        _ if faults.is_empty() => format!("rows are missing: {has}"),
        Ordering::Greater if tokens(output).count() > side * side => {
            format!("extra output: {has}, and {faults}")
        }
        _ => format!("{faults}; {has}"),
    }
}

/// The output beside the answer, if they are small enough for a terminal.
fn compare<'a>(table: Restored<'a>, output: &[u8]) -> Option<Picture<'a>> {
    const LARGEST: usize = 33;
    let side = Some(table.side).filter(|&side| side <= LARGEST)?;
    let label = |token| height(token).map_or(Label::Character('?'), Label::Number);
    let cell = |at: Position| tokens(lines(output).nth(at.row)?).nth(at.column).map(label);
    let size = Size::square(side);
    let found = Grid::from_fn(size, |at| cell(at).unwrap_or(Label::Character('-'))).ok()?;
    let expected = move |at| Label::Number(table.height(at));
    let differs = Grid::from_fn(size, |at| found[at] != expected(at)).ok()?;
    let marks = |mark| Grid::from_fn(size, |at| if differs[at] { mark } else { Mark::Plain }).ok();
    let (wrong, right) = (marks(Mark::Wrong)?, marks(Mark::Right)?);
    let spot = |label, mark| Spot { label, mark };
    differs.cells().contains(&true).then(|| Picture {
        caption: None,
        size,
        panels: vec![
            Panel::new(Some("your table"), move |at| spot(found[at], wrong[at])),
            Panel::new(Some("the answer"), move |at| spot(expected(at), right[at])),
        ],
        legend: vec![(Mark::Wrong, "differs"), (Mark::Right, "should be")],
    })
}

/// The value of a token that is written as the answer would write it.
fn height(token: &[u8]) -> Option<u32> {
    let plain = matches!(token, [b'0'] | [b'1'..=b'9', ..]);
    str::from_utf8(token).ok().filter(|_| plain)?.parse().ok()
}
