//! The four turns, and how a table's order tells which one it was given.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use crate::grid::Position;
use crate::input::{Error, Kind, Result};
use crate::memory::RowStore;

/// How far a table was turned clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

impl Turn {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    /// The turn that takes this one back.
    pub(super) fn undone(self) -> Self {
        Self::ALL[(4 - self as usize) % 4]
    }

    pub(super) fn then(self, next: Self) -> Self {
        Self::ALL[(self as usize + next as usize) % 4]
    }

    pub(super) fn degrees(self) -> u32 {
        self as u32 * 90
    }

    /// The turn of the square table with these rows, if any turn puts it in order.
    pub(super) fn of(table: &RowStore<u32>, level: Level) -> Result<Self> {
        if table.len() == 1 {
            return Ok(Self::None);
        }
        let (first, second) = (table.row(0), table.row(1));
        let (grows_right, grows_down) = (first[0] < first[1], first[0] < second[0]);
        if !dispatch!(level, simd => is_ordered(simd, table, grows_right, grows_down)) {
            return Err(first_pair_out_of_order(table));
        }
        Ok(match (grows_right, grows_down) {
            (true, true) => Self::None,
            (false, true) => Self::Quarter,
            (false, false) => Self::Half,
            (true, false) => Self::ThreeQuarters,
        })
    }
}

#[simd]
fn is_ordered<S: Simd>(_: S, table: &RowStore<u32>, grows_right: bool, grows_down: bool) -> bool {
    let mut above = None;
    for row in table.rows() {
        if !in_order(row, &row[1..], grows_right) {
            return false;
        }
        if let Some(above) = above.replace(row)
            && !in_order(above, row, grows_down)
        {
            return false;
        }
    }
    true
}

/// Whether each of `before` is less than its partner in `after`, or else each is greater.
#[inline(always)]
fn in_order(before: &[u32], after: &[u32], growing: bool) -> bool {
    let (lower, higher) = if growing {
        (before, after)
    } else {
        (after, before)
    };
    // No early exit, so that the loop vectorises.
    let mut ordered = true;
    for (low, high) in lower.iter().zip(higher) {
        ordered &= low < high;
    }
    ordered
}

/// Takes each axis's direction by majority, so that a mistyped corner is blamed itself.
#[cold]
fn first_pair_out_of_order(table: &RowStore<u32>) -> Error {
    let vote = |before: &[u32], after: &[u32]| -> i64 {
        before
            .iter()
            .zip(after)
            .map(|(a, b)| i64::from(a < b) - i64::from(a > b))
            .sum()
    };
    let grows_right = table.rows().map(|row| vote(row, &row[1..])).sum::<i64>() >= 0;
    let pairs_of_rows = table.rows().zip(table.rows().skip(1));
    let grows_down = pairs_of_rows
        .map(|(above, row)| vote(above, row))
        .sum::<i64>()
        >= 0;

    let side = table.len();
    for (row, heights) in table.rows().enumerate() {
        let below = (row + 1 < side).then(|| table.row(row + 1));
        for (column, &height) in heights.iter().enumerate() {
            let here = (Position::new(row, column), height);
            if let Some(&right) = heights.get(column + 1)
                && !in_order(&[height], &[right], grows_right)
            {
                let there = (Position::new(row, column + 1), right);
                return out_of_order(here, there, grows_right, "to the right");
            }
            if let Some(below) = below
                && !in_order(&[height], &[below[column]], grows_down)
            {
                let there = (Position::new(row + 1, column), below[column]);
                return out_of_order(here, there, grows_down, "downwards");
            }
        }
    }
    unreachable!("a table that agrees with both majorities agrees with its corner too")
}

fn out_of_order(here: (Position, u32), there: (Position, u32), growing: bool, way: &str) -> Error {
    let hint = match growing {
        _ if here.1 == there.1 => "heights never repeat within a row or a column".to_owned(),
        true => format!("heights should grow {way} here; one of these two may be mistyped"),
        false => format!("heights should fall {way} here; one of these two may be mistyped"),
    };
    let cells = format!("{} has {} and {} has {}", here.0, here.1, there.0, there.1);
    Error::new(
        Kind::Order,
        format!("no turn puts the table in order: {cells}"),
    )
    .hint(hint)
}
