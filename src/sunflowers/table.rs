//! The given table, whose order is checked while each row is still in the cache.

use fearless_simd::{Level, dispatch};

use super::turn::Turn;
use crate::error::{Error, ErrorKind, Result};
use crate::support::grid::Position;
use crate::support::row_store::RowStore;

pub(super) struct Table {
    pub(super) rows: RowStore<u32>,
    level: Level,
    /// The directions of the top left corner.
    grows_right: bool,
    grows_down: bool,
    /// Whether all neighbours so far agree with that corner.
    ordered: bool,
}

impl Table {
    pub(super) fn new(side: usize, level: Level) -> Self {
        Self {
            rows: RowStore::new(side, side),
            level,
            grows_right: true,
            grows_down: true,
            ordered: true,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn push(&mut self, row: &[u32]) -> Result<()> {
        let above = self
            .len()
            .checked_sub(1)
            .map_or(&[][..], |last| self.rows.row(last));
        match (self.len(), row) {
            (0, [first, second, ..]) => self.grows_right = first < second,
            (1, _) => self.grows_down = above[0] < row[0],
            _ => {}
        }
        let (right, down) = (self.grows_right, self.grows_down);
        self.ordered &= dispatch!(self.level, _simd => {
            in_order(row, &row[1..], right) && in_order(above, row, down)
        });
        self.rows.push()?.copy_from_slice(row);
        Ok(())
    }

    /// Adds the rows of `below`. Both tables must have two, and so a direction.
    pub(super) fn append(&mut self, below: Self) {
        let directions = |table: &Self| (table.grows_right, table.grows_down);
        self.ordered &= below.ordered
            && directions(self) == directions(&below)
            && in_order(
                self.rows.row(self.len() - 1),
                below.rows.row(0),
                self.grows_down,
            );
        self.rows.append(below.rows);
    }

    /// How far the whole table was turned, if any turn puts it in order.
    pub(super) fn turn(&self) -> Result<Turn> {
        if !self.ordered {
            return Err(first_pair_out_of_order(&self.rows));
        }
        Ok(match (self.grows_right, self.grows_down) {
            (true, true) => Turn::None,
            (false, true) => Turn::Quarter,
            (false, false) => Turn::Half,
            (true, false) => Turn::ThreeQuarters,
        })
    }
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
    let mut least_rise = u32::MAX;
    for (low, high) in lower.iter().zip(higher) {
        least_rise = least_rise.min(high.saturating_sub(*low));
    }
    least_rise > 0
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
        ErrorKind::Order,
        format!("no turn puts the table in order: {cells}"),
    )
    .with_hint(hint)
}
