//! The contest tools: everything behind `show`, `generate`, `validate`, `check`, `stress`, `score` and
//! `mark`. They are built on the solvers, which know nothing of them.
//!
//! Only the folders `sunflowers` and `pohlepko` know a puzzle's rules. The other modules work through
//! the [`Puzzle`] trait.

pub(crate) mod checker;
pub(crate) mod contest;
pub(crate) mod grader;
pub(crate) mod grid;
pub(crate) mod judge_rules;
pub(crate) mod mark;
pub(crate) mod picture;
pub(crate) mod puzzle;
pub(crate) mod random;
pub(crate) mod runner;
pub(crate) mod score;
pub(crate) mod stress;
pub(crate) mod strict;
pub(crate) mod test;

mod pohlepko;
mod sunflowers;
#[cfg(test)]
mod testing;

use self::puzzle::Puzzle;

pub(crate) const PUZZLES: [&dyn Puzzle; 2] = [&sunflowers::Sunflowers, &pohlepko::Pohlepko];
