//! Implements [`Puzzle`] for Pohlepko, which is all that the contest tools know of it.

mod draw;
mod explain;
mod generate;
mod judges;
#[cfg(test)]
mod tests;
mod trace;

use super::checker::Diagnosis;
use super::grid::Grid;
use super::judge_rules::JudgeRules;
use super::picture::Picture;
use super::puzzle::{Puzzle, Shape, whole_grid};
use super::strict::StrictReader;
use crate::error::Result;
use crate::input::{Lines, ParseOptions, StridedRows};
use crate::pohlepko::{self, RowSink, Wanted};
use crate::support::memory::append;
use crate::support::size::Size;

pub(super) struct Pohlepko;

impl Puzzle for Pohlepko {
    fn name(&self) -> &'static str {
        "pohlepko"
    }

    fn input_form(&self) -> &'static str {
        pohlepko::INPUT_FORM
    }

    fn longest_side(&self) -> usize {
        pohlepko::LONGEST_SIDE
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

    /// Reads a board, and converts its letters to the case that the answer is printed in.
    fn read(&self, lines: &mut Lines) -> Result<Grid> {
        let new_grid = |size: Size| Ok(Grid::with_columns(size.columns));
        let board = pohlepko::parse(lines, whole_grid(), new_grid)?;
        let mut grid = board.sink;
        if !board.is_uppercase {
            for letter in grid.cells_mut() {
                *letter = (*letter as u8).to_ascii_lowercase().into();
            }
        }
        Ok(grid)
    }

    fn validate_rows(&self, file: &mut StrictReader, size: Size, judge: &JudgeRules) -> Result<()> {
        let first = *judge.cells.start() as u8;
        let last = *judge.cells.end() as u8;
        let name = format!("a letter from {} to {}", first as char, last as char);
        for _ in 0..size.rows {
            (0..size.columns).try_for_each(|_| file.byte(&name, first..=last))?;
            file.line_end()?;
        }
        Ok(())
    }

    fn write_row(&self, row: &[u32], text: &mut Vec<u8>) {
        text.extend(row.iter().map(|&letter| letter as u8));
        text.push(b'\n');
    }

    fn answer(&self, lines: &mut Lines, options: ParseOptions) -> Result<Vec<u8>> {
        let solution = pohlepko::solve(lines, options, Wanted::Word)?;
        let mut text = solution.word.into_bytes();
        append(&mut text, b"\n")?;
        Ok(text)
    }

    fn explain<'a>(&self, grid: &'a Grid, answer: &[u8], output: &[u8]) -> Result<Diagnosis<'a>> {
        explain::explain(grid, answer.trim_ascii_end(), output)
    }

    fn draw<'a>(&self, grid: &'a Grid) -> Result<Picture<'a>> {
        draw::draw(grid)
    }
}

impl RowSink for Grid {
    fn push(&mut self, rows: StridedRows) -> Result<()> {
        for row in rows.iter() {
            self.push_row(row.iter().map(|&letter| letter.into()))?;
        }
        Ok(())
    }
}
