//! Implements [`Puzzle`] for Sunflowers, which is all that the contest tools know of it.

mod draw;
mod explain;
mod generate;
mod judges;
#[cfg(test)]
mod tests;
mod view;

use self::view::Restored;
use super::checker::Diagnosis;
use super::grid::Grid;
use super::judge_rules::JudgeRules;
use super::picture::Picture;
use super::puzzle::{Puzzle, Shape, whole_grid};
use super::strict::StrictReader;
use crate::error::{Error, Result};
use crate::input::{Lines, ParseOptions};
use crate::output::{Format, write_table};
use crate::sunflowers::{self, table::Table};
use crate::support::memory::FallibleWriter;
use crate::support::size::Size;

pub(super) struct Sunflowers;

impl Puzzle for Sunflowers {
    fn name(&self) -> &'static str {
        "sunflowers"
    }

    fn input_form(&self) -> &'static str {
        sunflowers::INPUT_FORM
    }

    fn longest_side(&self) -> usize {
        sunflowers::LONGEST_SIDE
    }

    fn judges(&self) -> &'static [JudgeRules] {
        judges::JUDGES
    }

    fn samples(&self) -> &'static [&'static str] {
        judges::SAMPLES
    }

    fn shapes(&self) -> &'static [Shape] {
        generate::SHAPES
    }

    fn read(&self, lines: &mut Lines) -> Result<Grid> {
        let solution = sunflowers::solve(lines, whole_grid())?;
        let mut grid = Grid::with_columns(solution.side());
        for row in solution.given.rows() {
            grid.push_row(row.iter().copied())?;
        }
        Ok(grid)
    }

    fn validate_rows(&self, file: &mut StrictReader, size: Size, judge: &JudgeRules) -> Result<()> {
        let mut table = Table::new(size.rows, ParseOptions::default());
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
        table.directions().map(drop)
    }

    fn write_row(&self, row: &[u32], text: &mut Vec<u8>) {
        for &height in row {
            text.extend(itoa::Buffer::new().format(height).bytes());
            text.push(b' ');
        }
        text.pop();
        text.push(b'\n');
    }

    fn answer(&self, lines: &mut Lines, options: ParseOptions) -> Result<Vec<u8>> {
        let solution = sunflowers::solve(lines, options)?;
        let mut text = FallibleWriter::default();
        write_table(&solution, Format::Text, &mut text).map_err(Error::io)?;
        Ok(text.0)
    }

    fn explain<'a>(&self, grid: &'a Grid, answer: &[u8], output: &[u8]) -> Result<Diagnosis<'a>> {
        Ok(explain::explain(Restored::new(grid), answer, output))
    }

    fn draw<'a>(&self, grid: &'a Grid) -> Result<Picture<'a>> {
        Ok(draw::draw(Restored::new(grid)))
    }
}
