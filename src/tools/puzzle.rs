//! What the tools need to know about a puzzle.

use super::checker::Diagnosis;
use super::grid::Grid;
use super::judge_rules::JudgeRules;
use super::picture::Picture;
use super::random::Random;
use super::strict::StrictReader;
use crate::error::Result;
use crate::input::{Lines, ParseOptions};
use crate::support::size::{Position, Size};

/// A puzzle whose input is a size line, followed by one line for each row of a grid.
pub(crate) trait Puzzle: Sync {
    /// The name on the command line.
    fn name(&self) -> &'static str;

    /// What to type, for someone who enters an input at a terminal.
    fn input_form(&self) -> &'static str;

    /// The most rows or columns that the solver reads.
    fn longest_side(&self) -> usize;

    /// The judges that set the puzzle. The first is the default, and the samples and shapes are
    /// written for it.
    fn judges(&self) -> &'static [JudgeRules];

    /// The sample inputs of the problem statement.
    fn samples(&self) -> &'static [&'static str];

    /// The kinds of input that can be generated. The first is the default.
    fn shapes(&self) -> &'static [Shape];

    /// Reads an input into memory. It fails if the input has no answer, or is too large for
    /// [`whole_grid`].
    fn read(&self, lines: &mut Lines) -> Result<Grid>;

    /// Checks that the rows under the size line are exactly as `judge` promises them.
    fn validate_rows(&self, file: &mut StrictReader, size: Size, judge: &JudgeRules) -> Result<()>;

    /// Appends one line of an input to `text`.
    fn write_row(&self, row: &[u32], text: &mut Vec<u8>);

    /// Solves an input, and returns the text that the judges expect.
    fn answer(&self, lines: &mut Lines, options: ParseOptions) -> Result<Vec<u8>>;

    /// Says why `output` is not the `answer`. The output is normalised: it has at least one line,
    /// no line is blank, single spaces separate its tokens, and every line ends in LF.
    fn explain<'a>(&self, grid: &'a Grid, answer: &[u8], output: &[u8]) -> Result<Diagnosis<'a>>;

    /// Draws an input with its answer.
    fn draw<'a>(&self, grid: &'a Grid) -> Result<Picture<'a>>;
}

/// The options for reading an input that a tool may have to hold in memory.
pub(crate) fn whole_grid() -> ParseOptions {
    ParseOptions {
        most_cells: 25_000_000,
        ..ParseOptions::default()
    }
}

/// A kind of input that can be generated. Its bytes for a given size and seed are promised never
/// to change, so add a new shape instead of changing one.
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// The faults that it brings out.
    pub(crate) catches: &'static str,
    /// Whether different seeds give inputs that differ enough to be worth many small cases.
    pub(crate) varied: bool,
    /// Whether it is worth running at the largest sizes.
    pub(crate) hard: bool,
    pub(crate) make: fn(Size, Random) -> CellMaker,
}

/// Gives a shape's cells when asked row by row, so that generating needs no grid in memory.
/// It may keep a byte for each row and column, and half a MiB besides.
pub(crate) type CellMaker = Box<dyn FnMut(Position) -> u32>;
