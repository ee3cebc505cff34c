//! The shapes of tables. Each makes a table in order, of which any cell can be had at any time.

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

type Ordered = fn(usize, Random) -> CellMaker;

fn turned(turn: Turn, size: Size, random: Random, ordered: Ordered) -> CellMaker {
    let mut height = ordered(size.rows, random);
    Box::new(move |at| height(View::turned(turn).source(at, size.rows)))
}

fn in_any_turn(size: Size, mut random: Random, ordered: Ordered) -> CellMaker {
    turned(Turn::ALL[random.below(4)], size, random, ordered)
}

/// Heights from all over the range.
fn spread(side: usize, mut random: Random) -> CellMaker {
    let step = TALLEST / (2 * side as u32);
    let noise = step / 4;
    let [rows, columns] = [(); 2].map(|()| rising(side, noise + 1, step, &mut random));
    Box::new(move |at| 1 + rows[at.row] + columns[at.column] + random.within(0..=noise))
}

/// Small heights, many of which occur in several rows.
fn repeated(side: usize, mut random: Random) -> CellMaker {
    let [rows, columns] = [(); 2].map(|()| rising(side, 1, 2, &mut random));
    Box::new(move |at| 1 + rows[at.row] + columns[at.column])
}

/// Neighbours differ by at most 3, and the last height is the greatest allowed.
fn close(side: usize, mut random: Random) -> CellMaker {
    let [rows, columns] = [(); 2].map(|()| rising(side, 1, 3, &mut random));
    let first = TALLEST - rows[side - 1] - columns[side - 1];
    Box::new(move |at| first + rows[at.row] + columns[at.column])
}

/// 9 in the first corner, which is the greatest as a string, and then from 10 up to 10⁹ with
/// about as many anti-diagonals for each number of digits.
fn mixed_digits(side: usize, mut random: Random) -> CellMaker {
    let steps = (2 * side as u64).saturating_sub(3).max(1);
    // The least height of each anti-diagonal.
    let mut floors = vec![9];
    for step in 0..=steps {
        let (decade, part) = (8 * step / steps, 8 * step % steps);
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

/// `count` numbers from 0, each greater than the last by `least` to `most`.
fn rising(count: usize, least: u32, most: u32, random: &mut Random) -> Vec<u32> {
    std::iter::successors(Some(0), |last| Some(last + random.within(least..=most)))
        .take(count)
        .collect()
}
