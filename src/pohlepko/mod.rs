//! Pohlepko (COCI 2016/17, round 3): a token walks right or down from the top left letter of a
//! board to the bottom right one. Which of the words it can spell comes first in a dictionary?

mod draw;
mod explain;
mod generate;
mod judges;
mod likely_causes;
mod parse;
mod parse_simd;
mod rows;
mod size;
mod solve;
#[cfg(test)]
mod tests;
mod ties;
mod trace;

use fearless_simd::Level;

use self::judges::{CATALOGUE, NAME};
use self::parse::Board;
use crate::error::Result;
use crate::input::Lines;
use crate::output::Format;
use crate::support::grid::{Grid, Size};
use crate::support::memory::append;
use crate::tools::judge::{Diagnosis, JudgeRules};
use crate::tools::picture::Picture;
use crate::tools::puzzle::{Answer, Catalogue, Help, Puzzle, Solver, any_size, fits_in_memory};
use crate::tools::strict::StrictReader;

pub(crate) struct Pohlepko;

/// The best word of the board in `lines`.
pub(crate) fn word(lines: &mut Lines) -> Result<String> {
    Ok(solve::solve(lines, Level::new(), false, any_size)?.word)
}

/// The rows of a board, as they were given.
#[cfg(fuzzing)]
pub fn read_plainly(input: &[u8]) -> Result<Vec<Vec<u32>>> {
    let mut lines = Lines::new(crate::input::InputBuffer::of_bytes(input))?;
    let board = parse::parse(&mut lines, None, |size| {
        Ok(Grid::with_columns(size.columns))
    })?
    .rows;
    Ok((0..board.size().rows)
        .map(|row| board.row(row).to_vec())
        .collect())
}

impl Solver for Pohlepko {
    fn name(&self) -> &'static str {
        NAME
    }

    fn help(&self) -> Help {
        Help {
            summary: "Find the smallest word along a path through a letter grid",
            description: "Find the smallest word along a path through a letter grid.\n\n\
                The path goes from the top left cell to the bottom right one, each step right or \
                down. The input is a line `N M` (or one size, for a square), then N rows of M \
                letters.",
            examples: "Examples:\n  \
                gridpuzzles pohlepko board.txt\n  \
                gridpuzzles pohlepko --json tests/*.in\n  \
                echo 2 5 qwert yuiop | gridpuzzles pohlepko --json",
            input: "`N M`, then N rows of M letters",
        }
    }

    fn solve(&self, lines: &mut Lines, format: Format) -> Result<Answer> {
        let solution = solve::solve(lines, Level::new(), format == Format::Json, any_size)?;
        let (Size { rows, columns }, word) = (solution.size, solution.word);
        Ok(Box::new(move |out| match solution.moves {
            None => writeln!(out, "{word}"),
            // Letters need no escaping.
            Some(moves) => writeln!(
                out,
                r#"{{"puzzle":"{NAME}","rows":{rows},"columns":{columns},"word":"{word}","moves":"{moves}"}}"#
            ),
        }))
    }
}

impl Puzzle for Pohlepko {
    fn catalogue(&self) -> &'static Catalogue {
        &CATALOGUE
    }

    /// The board's letters are all in the case of its word.
    fn read(&self, lines: &mut Lines) -> Result<Grid> {
        let start = |size| fits_in_memory(size).map(|()| Grid::with_columns(size.columns));
        let Board {
            rows: mut board,
            capitals,
        } = parse::parse(lines, Some(Level::new()), start)?;
        if !capitals {
            for letter in board.cells_mut() {
                *letter = (*letter as u8).to_ascii_lowercase().into();
            }
        }
        Ok(board)
    }

    fn validate_rows(&self, file: &mut StrictReader, size: Size, judge: &JudgeRules) -> Result<()> {
        let (first, last) = (*judge.cells.start() as u8, *judge.cells.end() as u8);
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

    fn answer(&self, lines: &mut Lines) -> Result<Vec<u8>> {
        let mut text = solve::solve(lines, Level::new(), false, fits_in_memory)?
            .word
            .into_bytes();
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
