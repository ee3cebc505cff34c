//! The puzzles. Each has a folder, and an entry in [`PUZZLES`].

pub(crate) mod pohlepko;
pub(crate) mod sunflowers;

use crate::puzzle::Solver;

pub(crate) const PUZZLES: [&dyn Solver; 2] = [&sunflowers::Sunflowers, &pohlepko::Pohlepko];

pub(crate) fn find(name: &str) -> Option<&'static dyn Solver> {
    PUZZLES.into_iter().find(|puzzle| puzzle.name() == name)
}
