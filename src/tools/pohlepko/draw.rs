//! Draws a board with its best path, for `show`.

use super::trace::Trace;
use crate::error::Result;
use crate::input::{ParseOptions, StridedRows};
use crate::pohlepko::{RowSink, Sweep, Wanted};
use crate::support::memory::filled;
use crate::support::size::Position;
use crate::support::text::shortened;
use crate::tools::grid::Grid;
use crate::tools::picture::{Label, Mark, Panel, Picture, Spot};

/// The word is cut to this length, which is more than any screen can show.
const LONGEST_CAPTION: usize = 10_000;

pub(super) fn draw(board: &Grid) -> Result<Picture<'_>> {
    let mut word = best_word(board)?;
    if (board.cells()[0] as u8).is_ascii_uppercase() {
        word.make_ascii_uppercase();
    }
    let Trace { tied, path, .. } = Trace::of(board, &word)?;
    let mark = move |at| {
        if path.contains(at) {
            Mark::Right
        } else if tied[at] {
            Mark::Faint
        } else {
            Mark::Plain
        }
    };
    Ok(Picture {
        caption: Some(format!("word: {}", shortened(&word, LONGEST_CAPTION))),
        size: board.size(),
        panels: vec![Panel::new(None, move |at| spot(board, at, mark(at)))],
        legend: vec![
            (Mark::Right, "best path"),
            (Mark::Faint, "tied, but not taken"),
        ],
    })
}

/// Runs the solver on a board that is in memory, and returns the best word in lowercase.
pub(super) fn best_word(board: &Grid) -> Result<Vec<u8>> {
    let size = board.size();
    let mut sweep = Sweep::new(size, ParseOptions::default(), Wanted::Word)?;
    let mut letters = filled(size.columns, 0)?;
    for row in 0..size.rows {
        for (letter, &cell) in letters.iter_mut().zip(board.row(row)) {
            *letter = cell as u8;
        }
        sweep.push(StridedRows::packed(&letters, size.columns))?;
    }
    Ok(sweep.finish()?.word.into_bytes())
}

pub(super) fn spot(board: &Grid, at: Position, mark: Mark) -> Spot {
    Spot {
        label: Label::Character(char::from(board[at] as u8)),
        mark,
    }
}
