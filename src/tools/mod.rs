//! The contest tools.

pub(crate) mod contest;
pub(crate) mod grader;
pub(crate) mod judge;
pub(crate) mod picture;
pub(crate) mod puzzle;
pub(crate) mod random;
pub(crate) mod runner;
pub(crate) mod score;
pub(crate) mod shape;
pub(crate) mod stress;
pub(crate) mod strict;

use self::puzzle::Puzzle;
use crate::{pohlepko, sunflowers};

pub(crate) const PUZZLES: [&dyn Puzzle; 2] = [&sunflowers::Sunflowers, &pohlepko::Pohlepko];

pub(crate) fn find(name: &str) -> Option<&'static dyn Puzzle> {
    PUZZLES.into_iter().find(|puzzle| puzzle.name() == name)
}
