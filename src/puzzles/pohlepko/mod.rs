//! Pohlepko (COCI 2016/17, round 3): a token walks right or down from the top left letter of a
//! board to the bottom right one. Which of the words it can spell comes first in a dictionary?

mod parse;
mod size;
mod solve;
#[cfg(test)]
mod tests;
mod vector;

use fearless_simd::Level;
use serde::Serialize;

use crate::input::{Lines, Result};
use crate::output::{Format, write_json};
use crate::puzzle::{Answer, Help, Solver};

const NAME: &str = "pohlepko";
const LONGEST_SIDE: usize = 10_000_000;

pub(crate) struct Pohlepko;

/// The best word of the board in `lines`.
pub(crate) fn word(lines: &mut Lines) -> Result<String> {
    Ok(solve::solve(lines, Level::new(), false)?.word)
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
                echo 2 5 qwert yuiop | gridpuzzles pohlepko --json",
            input: "`N M`, then N rows of M letters",
        }
    }

    fn solve(&self, lines: &mut Lines, format: Format) -> Result<Answer> {
        #[derive(Serialize)]
        struct Json {
            puzzle: &'static str,
            rows: usize,
            columns: usize,
            word: String,
            moves: String,
        }

        let solve::Solution { size, word, moves } =
            solve::solve(lines, Level::new(), format == Format::Json)?;
        Ok(Box::new(move |out| match moves {
            None => writeln!(out, "{word}"),
            Some(moves) => write_json(
                out,
                &Json {
                    puzzle: NAME,
                    rows: size.rows,
                    columns: size.columns,
                    word,
                    moves,
                },
            ),
        }))
    }
}
