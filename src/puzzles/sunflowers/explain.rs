//! Why another table is wrong.

use super::plain::{Restored, View};
use super::turn::Turn;
use crate::grid::{Grid, Position, Size};
use crate::judge::{lines, tokens};
use crate::picture::{Label, Mark, Panel, Picture, Spot};
use crate::puzzle::Diagnosis;
use crate::wording::{counted, grouped, quoted};

pub(super) fn explain<'a>(table: Restored<'a>, output: &[u8]) -> Diagnosis<'a> {
    let side = table.side;
    let starts_with_size = lines(output).next() == Some(side.to_string().as_bytes());
    if starts_with_size && lines(output).count() == side + 1 {
        return "the size line is printed; the answer is only the rows"
            .to_owned()
            .into();
    }
    let message = wrong_view(table, output).unwrap_or_else(|| first_difference(table, output));
    Diagnosis {
        message,
        picture: compare(table, output),
    }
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

fn first_difference(table: Restored, output: &[u8]) -> String {
    let (side, count) = (table.side, lines(output).count());
    let rows = format!(
        "the output has {}, expected {}",
        counted(count, "row"),
        grouped(side)
    );
    if count < side && lines(output).all(|line| tokens(line).count() <= side) {
        return format!("rows are missing: {rows}");
    }
    for (row, line) in lines(output).enumerate() {
        if row == side {
            return format!("extra output after the right table: {}", quoted(line));
        }
        let wrong_cell = tokens(line)
            .take(side)
            .enumerate()
            .find_map(|(column, token)| {
                let (at, found) = (Position::new(row, column), height(token));
                (found != Some(table.height(at)))
                    .then(|| format!("{at} is {}, expected {}", quoted(token), table.height(at)))
            });
        let width = tokens(line).count();
        let wrong_width = (width != side).then(|| {
            format!(
                "row {} has {}, expected {}",
                grouped(row + 1),
                counted(width, "number"),
                grouped(side)
            )
        });
        match wrong_cell.or(wrong_width) {
            Some(fault) if count > side => return format!("extra output: {rows}, and {fault}"),
            Some(fault) => return fault,
            None => {}
        }
    }
    rows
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
