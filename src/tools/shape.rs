//! The kinds of input that can be generated.

use crate::support::grid::{Position, Size};
use crate::tools::random::Random;

/// A kind of input. Its bytes for a size and a seed are promised for good: add, never change.
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// The faults that it brings out.
    pub(crate) catches: &'static str,
    /// Whether the seed changes it enough for many small cases.
    pub(crate) varied: bool,
    /// Whether it is worth running at the largest sizes.
    pub(crate) hard: bool,
    pub(crate) make: fn(Size, Random) -> CellMaker,
}

/// Gives a shape's cells when asked row by row, so that no size needs the grid in memory.
/// It may keep a byte for each row and column, and half a MiB besides.
pub(crate) type CellMaker = Box<dyn FnMut(Position) -> u32>;
