//! The kinds of table that `generate` and `stress` can make. Each is aimed at a common mistake.
//!
//! Every shape describes an ordered table whose cells can be computed in any order. A rotated table
//! can therefore be written row by row without being stored.

use super::view::View;
use crate::sunflowers::Turn;
use crate::support::size::Size;
use crate::tools::puzzle::{CellMaker, Shape};
use crate::tools::random::Random;

/// The contest's greatest height.
pub(super) const TALLEST: u32 = 1_000_000_000;

pub(super) const SHAPES: &[Shape] = &[
    Shape {
        name: "random",
        catches: "basic mistakes, in any turn",
        varied: true,
        hard: false,
        make: |size, random| in_any_turn(size, random, spread),
    },
    Shape {
        name: "turn-0",
        catches: "turning a table that is in order",
        varied: false,
        hard: true,
        make: |size, random| turned(Turn::None, size, random, spread),
    },
    Shape {
        name: "turn-90",
        catches: "flipping instead of turning, or turning the wrong way",
        varied: false,
        hard: true,
        make: |size, random| turned(Turn::Quarter, size, random, spread),
    },
    Shape {
        name: "turn-180",
        catches: "turning only once",
        varied: false,
        hard: true,
        make: |size, random| turned(Turn::Half, size, random, spread),
    },
    Shape {
        name: "turn-270",
        catches: "checking only that the rows grow",
        varied: false,
        hard: true,
        make: |size, random| turned(Turn::ThreeQuarters, size, random, spread),
    },
    Shape {
        name: "mixed-digits",
        catches: "comparing heights as strings",
        varied: true,
        hard: true,
        make: |size, random| in_any_turn(size, random, mixed_digits),
    },
    Shape {
        name: "repeated",
        catches: "assuming that all heights differ",
        varied: true,
        hard: true,
        make: |size, random| in_any_turn(size, random, repeated),
    },
    Shape {
        name: "close",
        catches: "floats, and sums that overflow (close heights up to 10⁹)",
        varied: true,
        hard: true,
        make: |size, random| in_any_turn(size, random, close),
    },
];

/// Makes a table with the given side whose heights increase along every row and down every column.
type Ordered = fn(usize, Random) -> CellMaker;

fn turned(turn: Turn, size: Size, random: Random, ordered: Ordered) -> CellMaker {
    let mut height = ordered(size.rows, random);
    Box::new(move |at| height(View::turned(turn).source(at, size.rows)))
}

fn in_any_turn(size: Size, mut random: Random, ordered: Ordered) -> CellMaker {
    turned(Turn::ALL[random.below(4)], size, random, ordered)
}

/// The heights are spread over the whole allowed range.
fn spread(side: usize, mut random: Random) -> CellMaker {
    let step = TALLEST / (2 * side as u32);
    let noise = step / 4;
    let rows = rising(side, noise + 1, step, &mut random);
    let columns = rising(side, noise + 1, step, &mut random);
    Box::new(move |at| 1 + rows[at.row] + columns[at.column] + random.within(0..=noise))
}

/// The heights are small, and many of them occur in several rows.
fn repeated(side: usize, mut random: Random) -> CellMaker {
    let rows = rising(side, 1, 2, &mut random);
    let columns = rising(side, 1, 2, &mut random);
    Box::new(move |at| 1 + rows[at.row] + columns[at.column])
}

/// Neighbours differ by at most 3, and the last height is the greatest allowed.
fn close(side: usize, mut random: Random) -> CellMaker {
    let rows = rising(side, 1, 3, &mut random);
    let columns = rising(side, 1, 3, &mut random);
    let first = TALLEST - rows[side - 1] - columns[side - 1];
    Box::new(move |at| first + rows[at.row] + columns[at.column])
}

/// The top left height is 9, which is the smallest as a number but the greatest as a string. The
/// others go from 10 to 10⁹, with about equally many anti-diagonals for each number of digits.
fn mixed_digits(side: usize, mut random: Random) -> CellMaker {
    let steps = (2 * side as u64).saturating_sub(3).max(1);
    // The least height of each anti-diagonal.
    let mut floors = vec![9];
    for step in 0..=steps {
        let decade = 8 * step / steps;
        let part = 8 * step % steps;
        let power = 10_u64.pow(decade as u32 + 1);
        let floor = (power + 9 * power * part / steps) as u32;
        floors.push(floor.max(floors[floors.len() - 1] + 1));
    }
    floors.push(TALLEST + 1);
    Box::new(move |at| {
        let diagonal = at.row + at.column;
        random.within(floors[diagonal]..=floors[diagonal + 1] - 1)
    })
}

/// Returns `count` numbers that start at 0 and increase by random steps from `least` to `most`.
fn rising(count: usize, least: u32, most: u32, random: &mut Random) -> Vec<u32> {
    std::iter::successors(Some(0), |last| Some(last + random.within(least..=most)))
        .take(count)
        .collect()
}
