//! The best path as a picture.

use super::solve::best_word;
use super::trace::Trace;
use crate::error::Result;
use crate::support::grid::{Grid, Position};
use crate::support::text::shortened;
use crate::tools::picture::{Label, Mark, Panel, Picture, Spot};

/// Wider than any screen.
const LONGEST_CAPTION: usize = 10_000;

pub(super) fn draw(board: &Grid) -> Result<Picture<'_>> {
    let mut word = best_word(board)?;
    if (board.cells()[0] as u8).is_ascii_uppercase() {
        word.make_ascii_uppercase();
    }
    let Trace { tied, path, .. } = Trace::of(board, &word)?;
    let mark = move |at| match (path.contains(at), tied[at]) {
        (true, _) => Mark::Right,
        (false, true) => Mark::Faint,
        (false, false) => Mark::Plain,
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

pub(super) fn spot(board: &Grid, at: Position, mark: Mark) -> Spot {
    Spot {
        label: Label::Character(char::from(board[at] as u8)),
        mark,
    }
}
