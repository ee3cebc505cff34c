//! Reads a table as if it were rotated or mirrored, without copying it.
//!
//! Drawings and diagnoses need single cells, so they use these views instead of the fast solver.

use crate::sunflowers::Turn;
use crate::support::size::Position;
use crate::tools::grid::Grid;

impl Turn {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    fn quarters(self) -> usize {
        self as usize / 90
    }

    /// The turn as the puzzle's statement names it, which is never by more than 180°.
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::None => "0°",
            Self::Quarter => "90° clockwise",
            Self::Half => "180°",
            Self::ThreeQuarters => "90° anticlockwise",
        }
    }

    /// The turn that takes this one back.
    pub(super) fn undone(self) -> Self {
        Self::ALL[(4 - self.quarters()) % 4]
    }

    /// This turn followed by `next`.
    pub(super) fn then(self, next: Self) -> Self {
        Self::ALL[(self.quarters() + next.quarters()) % 4]
    }
}

/// One of the eight symmetries of a square: an optional transposition, and then a clockwise turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    pub(super) transposed: bool,
    pub(super) turn: Turn,
}

impl View {
    pub(super) fn turned(turn: Turn) -> Self {
        Self {
            transposed: false,
            turn,
        }
    }

    /// The cell of the underlying table that this view shows at `at`. After a quarter turn, for
    /// example, the top left cell comes from the bottom left.
    pub(super) fn source(self, mut at: Position, side: usize) -> Position {
        for _ in 0..self.turn.quarters() {
            at = Position::new(side - 1 - at.column, at.row);
        }
        if self.transposed {
            Position::new(at.column, at.row)
        } else {
            at
        }
    }
}

/// A valid input table, viewed with its rotation undone.
#[derive(Clone, Copy)]
pub(super) struct Restored<'a> {
    pub(super) given: &'a Grid,
    pub(super) side: usize,
    /// How far the given table had been turned.
    pub(super) turn: Turn,
}

impl<'a> Restored<'a> {
    /// Finds the turn to undo. It is the one that brings the least height to the top left corner.
    pub(super) fn new(given: &'a Grid) -> Self {
        let side = given.size().rows;
        let candidates = Turn::ALL.map(|turn| Self { given, side, turn });
        let corner = |table: &Self| table.height(Position::new(0, 0));
        candidates
            .into_iter()
            .min_by_key(corner)
            .unwrap_or(candidates[0])
    }

    pub(super) fn height(self, at: Position) -> u32 {
        self.given[View::turned(self.turn.undone()).source(at, self.side)]
    }
}
