//! The plain solver: a table seen turned or mirrored, one cell at a time.

use crate::sunflowers::Turn;
use crate::support::size::Position;
use crate::tools::grid::Grid;

impl Turn {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    /// The turn that takes this one back.
    pub(super) fn undone(self) -> Self {
        Self::ALL[(4 - self as usize) % 4]
    }

    /// This turn followed by `next`.
    pub(super) fn then(self, next: Self) -> Self {
        Self::ALL[(self as usize + next as usize) % 4]
    }
}

/// One of the eight ways to lay a square down: transposed or not, and then turned.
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

    /// Which cell of the table is seen `at` a place.
    pub(super) fn source(self, at: Position, side: usize) -> Position {
        let back = |at: Position, _| Position::new(side - 1 - at.column, at.row);
        let at = (0..self.turn as u8).fold(at, back);
        if self.transposed {
            Position::new(at.column, at.row)
        } else {
            at
        }
    }
}

/// A table that some turn puts in order, seen in that order.
#[derive(Clone, Copy)]
pub(super) struct Restored<'a> {
    pub(super) given: &'a Grid,
    pub(super) side: usize,
    /// How far the given table had been turned.
    pub(super) turn: Turn,
}

impl<'a> Restored<'a> {
    /// The least height belongs in the top left corner.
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
