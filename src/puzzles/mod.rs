//! The puzzles. Each has a folder, and an entry in [`PUZZLES`].

pub(crate) mod pohlepko;
pub(crate) mod sunflowers;

use crate::puzzle::Puzzle;

pub(crate) const PUZZLES: [&dyn Puzzle; 2] = [&sunflowers::Sunflowers, &pohlepko::Pohlepko];

pub(crate) fn find(name: &str) -> Option<&'static dyn Puzzle> {
    PUZZLES.into_iter().find(|puzzle| puzzle.name() == name)
}
