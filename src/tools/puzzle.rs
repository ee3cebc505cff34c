//! What a puzzle gives the commands.

use std::io::{self, Write};

use crate::error::{Error, ErrorKind, Result};
use crate::input::Lines;
use crate::output::Format;
use crate::support::grid::{Grid, Size};
use crate::support::text::grouped;
use crate::tools::judge::{Diagnosis, JudgeRules};
use crate::tools::picture::Picture;
use crate::tools::shape::Shape;
use crate::tools::strict::StrictReader;

/// The main job: it streams, and keeps as little as it can.
pub(crate) trait Solver: Sync {
    /// The name on the command line.
    fn name(&self) -> &'static str;

    fn help(&self) -> Help;

    /// Reads and checks the whole input. The answer will be written in `format`.
    fn solve(&self, lines: &mut Lines, format: Format) -> Result<Answer>;
}

/// Writes an answer. It holds nothing of the input, which can be closed first.
pub(crate) type Answer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

pub(crate) struct Help {
    pub(crate) summary: &'static str,
    pub(crate) description: &'static str,
    pub(crate) examples: &'static str,
    /// What to type, for someone at a terminal.
    pub(crate) input: &'static str,
}

/// What the other commands need. They work on a whole grid, with plain code.
///
/// An input is a size line, and then a line for each row of the grid.
pub(crate) trait Puzzle: Solver {
    fn catalogue(&self) -> &'static Catalogue;

    /// Reads a grid that has an answer, and whose size [`fits_in_memory`].
    fn read(&self, lines: &mut Lines) -> Result<Grid>;

    /// Reads the rows under the size line, exactly as `judge` promises them.
    fn validate_rows(&self, file: &mut StrictReader, size: Size, judge: &JudgeRules) -> Result<()>;

    /// Appends one line of an input to `text`.
    fn write_row(&self, row: &[u32], text: &mut Vec<u8>);

    /// The answer as the judges expect it, for an input that [`Self::read`] would take.
    fn answer(&self, lines: &mut Lines) -> Result<Vec<u8>>;

    /// Says why `output` is not the `answer`. It has at least one line, and none is blank; single
    /// spaces separate its tokens, and every line ends in LF.
    fn explain<'a>(&self, grid: &'a Grid, answer: &[u8], output: &[u8]) -> Result<Diagnosis<'a>>;

    fn draw<'a>(&self, grid: &'a Grid) -> Result<Picture<'a>>;
}

/// What is known of a puzzle's inputs.
pub(crate) struct Catalogue {
    /// The solver's limit.
    pub(crate) longest_side: usize,
    /// The first is the default. Samples and shapes are written for it.
    pub(crate) judges: &'static [JudgeRules],
    pub(crate) samples: &'static [&'static str],
    /// The first is the default.
    pub(crate) shapes: &'static [Shape],
}

/// Refuses a size before its rows are read.
pub(crate) type Admit = fn(Size) -> Result<()>;

pub(crate) fn any_size(_: Size) -> Result<()> {
    Ok(())
}

pub(crate) fn fits_in_memory(size: Size) -> Result<()> {
    const MOST_CELLS: usize = 25_000_000;
    if size.cells() <= MOST_CELLS {
        return Ok(());
    }
    let most = grouped(MOST_CELLS);
    let message = format!("{size} is past this command's limit of {most} cells");
    Err(Error::new(ErrorKind::Limit, message)
        .with_hint("it holds the whole grid; solving has no such limit"))
}
