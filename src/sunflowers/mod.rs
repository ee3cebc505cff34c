//! Sunflowers (CCC 2018, J4/S2): a square table of heights grew along every row and down every
//! column, and was then turned. What was it before?

mod bands;
mod decimal;
mod draw;
mod explain;
mod generate;
mod header;
mod judges;
mod likely_causes;
mod parse;
mod parse_simd;
mod solve;
mod table;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod write;

use fearless_simd::Level;

use self::judges::{CATALOGUE, NAME};
use self::table::Table;
use self::view::Restored;
use crate::error::{Error, Result};
use crate::input::Lines;
use crate::output::Format;
use crate::support::grid::{Grid, Size};
use crate::support::memory::{FallibleWriter, filled};
use crate::tools::judge::{Diagnosis, JudgeRules};
use crate::tools::picture::Picture;
use crate::tools::puzzle::{Answer, Catalogue, Help, Puzzle, Solver, any_size, fits_in_memory};
use crate::tools::strict::StrictReader;

pub(crate) struct Sunflowers;

/// The rows of the table in `lines`, turned back.
pub(crate) fn table(lines: &mut Lines) -> Result<Vec<Vec<u32>>> {
    let solution = solve::solve(lines, Level::new(), any_size)?;
    let restored_row = |row| {
        let mut heights = filled(solution.side(), 0)?;
        solution.restore(row, &mut heights);
        Ok(heights)
    };
    (0..solution.side()).map(restored_row).collect()
}

/// The rows of a table that some turn puts in order, as they were given.
#[cfg(fuzzing)]
pub fn read_plainly(input: &[u8]) -> Result<Vec<Vec<u32>>> {
    let mut lines = Lines::new(crate::input::InputBuffer::of_bytes(input))?;
    let table = parse::parse(&mut lines, None, any_size)?;
    table
        .turn()
        .map(|_| table.rows.rows().map(<[u32]>::to_vec).collect())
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
                gridpuzzles sunflowers --json tests/*.in\n  \
                echo 2 2 1 9 3 | gridpuzzles sunflowers --json",
            input: "`N`, then N rows of N heights",
        }
    }

    fn solve(&self, lines: &mut Lines, format: Format) -> Result<Answer> {
        let solution = solve::solve(lines, Level::new(), any_size)?;
        Ok(Box::new(move |out| write::write(&solution, format, out)))
    }
}

impl Puzzle for Sunflowers {
    fn catalogue(&self) -> &'static Catalogue {
        &CATALOGUE
    }

    fn read(&self, lines: &mut Lines) -> Result<Grid> {
        let table = parse::parse(lines, Some(Level::new()), fits_in_memory)?;
        table.turn()?;
        let mut grid = Grid::with_columns(table.len());
        for row in table.rows.rows() {
            grid.push_row(row.iter().copied())?;
        }
        Ok(grid)
    }

    fn validate_rows(&self, file: &mut StrictReader, size: Size, judge: &JudgeRules) -> Result<()> {
        let mut table = Table::new(size.rows, Level::new());
        let mut row = vec![0; size.columns];
        for _ in 0..size.rows {
            for (column, height) in row.iter_mut().enumerate() {
                if column > 0 {
                    file.space()?;
                }
                *height = file.number("a height", judge.cells.clone())?;
            }
            file.line_end()?;
            table.push(&row)?;
        }
        table.turn().map(drop)
    }

    fn write_row(&self, row: &[u32], text: &mut Vec<u8>) {
        for &height in row {
            text.extend(itoa::Buffer::new().format(height).bytes());
            text.push(b' ');
        }
        text.pop();
        text.push(b'\n');
    }

    fn answer(&self, lines: &mut Lines) -> Result<Vec<u8>> {
        let solution = solve::solve(lines, Level::new(), fits_in_memory)?;
        let mut text = FallibleWriter::default();
        write::write(&solution, Format::Text, &mut text).map_err(Error::io)?;
        Ok(text.0)
    }

    fn explain<'a>(&self, grid: &'a Grid, answer: &[u8], output: &[u8]) -> Result<Diagnosis<'a>> {
        Ok(explain::explain(Restored::new(grid), answer, output))
    }

    fn draw<'a>(&self, grid: &'a Grid) -> Result<Picture<'a>> {
        Ok(draw::draw(Restored::new(grid)))
    }
}
