//! Sunflowers (CCC 2018, J4/S2): a square table of heights grew along every row and down every
//! column, and was then turned. What was it before?

mod parse;
mod solve;
#[cfg(test)]
mod tests;
mod turn;
mod vector;
mod write;

use fearless_simd::Level;

use crate::input::{Error, Lines, Result};
use crate::memory::filled;
use crate::output::Format;
use crate::puzzle::{Answer, Help, Solver};

const NAME: &str = "sunflowers";
const LONGEST_SIDE: usize = 20_000;

pub(crate) struct Sunflowers;

/// The rows of the table in `lines`, turned back.
pub(crate) fn table(lines: &mut Lines) -> Result<Vec<Vec<u32>>> {
    let solution = solve::solve(lines, Level::new())?;
    let restored_row = |row| {
        let mut heights = filled(solution.side(), 0).map_err(Error::memory)?;
        solution.restore(row, &mut heights);
        Ok(heights)
    };
    (0..solution.side()).map(restored_row).collect()
}

impl Solver for Sunflowers {
    fn name(&self) -> &'static str {
        NAME
    }

    fn help(&self) -> Help {
        Help {
            summary: "Turn a rotated table of heights back",
            description: "Turn a rotated table of heights back.\n\n\
                The table grew along every row and down every column, and was then turned by 0, \
                90, 180 or 270 degrees. The input is a line `N`, then N rows of N whole numbers.",
            examples: "Examples:\n  \
                gridpuzzles sunflowers table.txt\n  \
                echo 2 2 1 9 3 | gridpuzzles sunflowers --json",
            input: "`N`, then N rows of N heights",
        }
    }

    fn solve(&self, lines: &mut Lines, format: Format) -> Result<Answer> {
        let solution = solve::solve(lines, Level::new())?;
        Ok(Box::new(move |out| write::write(&solution, format, out)))
    }
}
