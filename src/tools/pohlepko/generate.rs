//! The kinds of board that `generate` and `stress` can make. Each is aimed at a common mistake.

use crate::support::size::{Position, Size};
use crate::tools::puzzle::{CellMaker, Shape};
use crate::tools::random::Random;

const A: u32 = b'a' as u32;
const B: u32 = A + 1;
const Z: u32 = b'z' as u32;

pub(super) const SHAPES: &[Shape] = &[
    Shape {
        name: "random",
        catches: "basic mistakes, and slow reading",
        varied: true,
        hard: true,
        make: |_, random| letters(A, Z, random),
    },
    Shape {
        name: "two-letters",
        catches: "ties that are broken by a fixed rule",
        varied: true,
        hard: false,
        make: |_, random| letters(A, B, random),
    },
    Shape {
        name: "last-letters",
        catches: "`z` used as infinity, and ties among three letters",
        varied: true,
        hard: false,
        make: |_, random| letters(Z - 2, Z, random),
    },
    Shape {
        name: "all-a",
        catches: "keeping every path, or a string for every cell",
        varied: false,
        hard: true,
        make: |_, random| letters(A, A, random),
    },
    Shape {
        name: "all-z",
        catches: "`z` used as infinity",
        varied: false,
        hard: false,
        make: |_, random| letters(Z, Z, random),
    },
    Shape {
        name: "mostly-a",
        catches: "slow handling of many scattered ties (one `b` in eight)",
        varied: true,
        hard: true,
        make: mostly_a,
    },
    Shape {
        name: "long-tie-right",
        catches: "going down on a tie, or looking only some steps ahead",
        varied: false,
        hard: true,
        make: |size, random| long_tie(size, random, FirstStep::Right),
    },
    Shape {
        name: "long-tie-down",
        catches: "going right on a tie, or looking only some steps ahead",
        varied: false,
        hard: true,
        make: |size, random| long_tie(size, random, FirstStep::Down),
    },
    Shape {
        name: "wide-tie-right",
        catches: "keeping only the lowest of the tied cells",
        varied: false,
        hard: true,
        make: |size, random| wide_tie(size, random, FirstStep::Right),
    },
    Shape {
        name: "wide-tie-down",
        catches: "keeping only the highest of the tied cells",
        varied: false,
        hard: true,
        make: |size, random| wide_tie(size, random, FirstStep::Down),
    },
    Shape {
        name: "decoy",
        catches: "taking each diagonal's least letter, or the least sum",
        varied: false,
        hard: false,
        make: decoy,
    },
    NO_TIES,
];

const NO_TIES: Shape = Shape {
    name: "no-ties",
    catches: "mistakes in the greedy walk of the 40-point subtask",
    varied: false,
    hard: true,
    make: |size, random| no_ties(A, Z, size, random),
};

pub(super) const SHAPES_WITHOUT_TIES: &[Shape] = &[
    Shape {
        varied: true,
        ..NO_TIES
    },
    Shape {
        name: "no-ties-last",
        catches: "`z` used as infinity, and looking further than one step",
        varied: true,
        hard: true,
        make: |size, random| no_ties(Z - 2, Z, size, random),
    },
];

/// The first step of the path that wins.
#[derive(Clone, Copy)]
enum FirstStep {
    Right,
    Down,
}

fn letters(first: u32, last: u32, mut random: Random) -> CellMaker {
    Box::new(move |_| random.within(first..=last))
}

fn mostly_a(_: Size, mut random: Random) -> CellMaker {
    Box::new(move |_| if random.below(8) == 0 { B } else { A })
}

/// The inside of the board is all `z`. The two paths along the border spell the same word up to the
/// last letter but one, where the winner has an `a`. Here the path that starts to the right wins:
///
/// ```text
/// kdpf
/// dzza
/// pfmc
/// ```
fn long_tie(size: Size, random: Random, winner: FirstStep) -> CellMaker {
    let last_row = size.rows - 1;
    let last_column = size.columns - 1;
    let decider = match winner {
        FirstStep::Right => Position::new(last_row.saturating_sub(1), last_column),
        FirstStep::Down => Position::new(last_row, last_column.saturating_sub(1)),
    };
    let mut tied = tie_decided_at(decider, random);
    Box::new(move |at| {
        let on_border = [0, last_row].contains(&at.row) || [0, last_column].contains(&at.column);
        if on_border { tied(at) } else { Z }
    })
}

/// All paths tie until one of them reaches the only `a`, halfway along the right or bottom edge.
fn wide_tie(size: Size, random: Random, winner: FirstStep) -> CellMaker {
    let last_row = size.rows - 1;
    let last_column = size.columns - 1;
    let decider = match winner {
        FirstStep::Right => Position::new(last_row / 2, last_column),
        FirstStep::Down => Position::new(last_row, last_column / 2),
    };
    tie_decided_at(decider, random)
}

/// Fills each anti-diagonal with one letter, so that all paths tie, but puts an `a` at `decider`.
fn tie_decided_at(decider: Position, mut random: Random) -> CellMaker {
    const PERIOD: usize = 4096;
    let diagonals: Vec<u32> = (0..PERIOD).map(|_| random.within(B..=Z - 1)).collect();
    Box::new(move |at| {
        if at == decider {
            A
        } else {
            diagonals[(at.row + at.column) % PERIOD]
        }
    })
}

/// The best path is all `b` and follows two edges. A wall of `c` and `d` separates its first edge
/// from a tempting field of `a`:
///
/// ```text
/// bcaa
/// bdaa
/// bbbb
/// ```
fn decoy(size: Size, mut random: Random) -> CellMaker {
    let goes_down = random.below(2) == 0;
    Box::new(move |at| {
        let (from_first_edge, on_second_edge) = if goes_down {
            (at.column, at.row == size.rows - 1)
        } else {
            (at.row, at.column == size.columns - 1)
        };
        match (from_first_edge, on_second_edge) {
            (0, _) | (_, true) => B,
            (1, false) => random.within(B + 1..=B + 2),
            _ => A,
        }
    })
}

/// Each cell's right and lower neighbours differ, so a greedy walk never meets a tie.
fn no_ties(first: u32, last: u32, size: Size, mut random: Random) -> CellMaker {
    // A letter must differ from the one above and to the right of it. This holds the row above,
    // and is overwritten from the left as the current row is made.
    let mut above = vec![0_u8; size.columns + 1];
    Box::new(move |at| {
        let mut letter = u32::from(above[at.column + 1]);
        while letter == u32::from(above[at.column + 1]) {
            letter = random.within(first..=last);
        }
        above[at.column] = letter as u8;
        letter
    })
}
