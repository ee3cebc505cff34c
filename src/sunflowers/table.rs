//! The given table. Each row's order is checked as it is added, while it is still in the cache.

use fearless_simd::{Level, dispatch};

use crate::error::{Error, ErrorKind, Result};
use crate::input::ParseOptions;
use crate::support::row_store::RowStore;
use crate::support::size::Position;

/// Which way the heights grow. Where a field is false, they fall in that direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Directions {
    pub(super) grows_right: bool,
    pub(super) grows_down: bool,
}

pub(crate) struct Table {
    pub(super) rows: RowStore<u32>,
    /// The length of each row, and the number of rows once the table is full.
    pub(super) side: usize,
    level: Level,
    /// The directions in the top left corner.
    corner: Directions,
    /// Whether all the neighbours so far agree with that corner.
    is_ordered: bool,
}

impl Table {
    pub(crate) fn new(side: usize, options: ParseOptions) -> Self {
        Self {
            rows: RowStore::new(side, side),
            side,
            level: options.level(),
            // A table of one cell counts as not turned.
            corner: Directions {
                grows_right: true,
                grows_down: true,
            },
            is_ordered: true,
        }
    }

    /// The number of rows so far.
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.len() == self.side
    }

    pub(crate) fn push(&mut self, row: &[u32]) -> Result<()> {
        let above = match self.len() {
            0 => &[],
            count => self.rows.row(count - 1),
        };
        match (self.len(), row) {
            (0, [first, second, ..]) => self.corner.grows_right = first < second,
            (1, _) => self.corner.grows_down = above[0] < row[0],
            _ => {}
        }
        let corner = self.corner;
        self.is_ordered &= dispatch!(self.level, _simd => {
            in_order(row, &row[1..], corner.grows_right) && in_order(above, row, corner.grows_down)
        });
        self.rows.push()?.copy_from_slice(row);
        Ok(())
    }

    /// Adds the rows of `below`. Each table needs at least two rows, to have both its directions.
    pub(super) fn append(&mut self, below: Self) {
        let last_row = self.rows.row(self.len() - 1);
        self.is_ordered &= below.is_ordered
            && self.corner == below.corner
            && in_order(last_row, below.rows.row(0), self.corner.grows_down);
        self.rows.append(below.rows);
    }

    /// The directions of the whole table. It fails if two neighbours go against them.
    pub(crate) fn directions(&self) -> Result<Directions> {
        if self.is_ordered {
            Ok(self.corner)
        } else {
            Err(first_pair_out_of_order(&self.rows))
        }
    }
}

/// Whether each height in `before` is less than its partner in `after`. If the heights are not
/// `growing`, each must be greater instead.
#[inline(always)]
fn in_order(before: &[u32], after: &[u32], growing: bool) -> bool {
    let (lower, higher) = if growing {
        (before, after)
    } else {
        (after, before)
    };
    // The loop has no early exit, so that the compiler can vectorise it.
    let mut least_rise = u32::MAX;
    for (low, high) in lower.iter().zip(higher) {
        least_rise = least_rise.min(high.saturating_sub(*low));
    }
    least_rise > 0
}

/// The directions that most pairs of neighbours have. The corner is no guide in a table that is
/// out of order, because the mistyped height may be in it.
fn majority(table: &RowStore<u32>) -> Directions {
    let rises_less_falls = |before: &[u32], after: &[u32]| -> i64 {
        let pairs = before.iter().zip(after);
        pairs
            .map(|(a, b)| i64::from(a < b) - i64::from(a > b))
            .sum()
    };
    let right = table.rows().map(|row| rises_less_falls(row, &row[1..]));
    let pairs_of_rows = table.rows().zip(table.rows().skip(1));
    let down = pairs_of_rows.map(|(above, row)| rises_less_falls(above, row));
    Directions {
        grows_right: right.sum::<i64>() >= 0,
        grows_down: down.sum::<i64>() >= 0,
    }
}

#[cold]
fn first_pair_out_of_order(table: &RowStore<u32>) -> Error {
    let Directions {
        grows_right,
        grows_down,
    } = majority(table);
    let side = table.len();
    for (row, heights) in table.rows().enumerate() {
        let below = (row + 1 < side).then(|| table.row(row + 1));
        for (column, &height) in heights.iter().enumerate() {
            let here = Position::new(row, column);
            if let Some(&right) = heights.get(column + 1)
                && !in_order(&[height], &[right], grows_right)
            {
                return out_of_order(table, here, Position::new(row, column + 1), grows_right);
            }
            if let Some(below) = below
                && !in_order(&[height], &[below[column]], grows_down)
            {
                return out_of_order(table, here, Position::new(row + 1, column), grows_down);
            }
        }
    }
    unreachable!("a table that agrees with both majorities agrees with its corner too")
}

fn out_of_order(table: &RowStore<u32>, here: Position, next: Position, growing: bool) -> Error {
    let height = table.row(here.row)[here.column];
    let next_height = table.row(next.row)[next.column];
    let hint = if height == next_height {
        "heights never repeat within a row or a column".to_owned()
    } else {
        let change = if growing { "grow" } else { "fall" };
        let direction = if here.row == next.row {
            "to the right"
        } else {
            "downwards"
        };
        format!("heights should {change} {direction} here; one of these two may be mistyped")
    };
    let cells = format!("{here} has {height} and {next} has {next_height}");
    let message = format!("no turn puts the table in order: {cells}");
    Error::new(ErrorKind::Order, message).with_hint(hint)
}
