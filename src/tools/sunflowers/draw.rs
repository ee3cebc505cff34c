//! Draws the given table beside the restored one, for `show`.

use super::view::Restored;
use crate::sunflowers::Turn;
use crate::support::size::Position;
use crate::tools::picture::{Label, Mark, Panel, Picture, Spot};

pub(super) fn draw(table: Restored) -> Picture {
    let corner = |at| table.height(Position::new(at, at));
    let least = corner(0);
    let most = corner(table.side - 1);
    let spot = move |height| Spot {
        label: Label::Number(height),
        mark: Mark::shade(height, least, most),
    };
    let caption = match table.turn {
        Turn::None => "the table was not turned".to_owned(),
        turn => format!("the table was turned {}", turn.in_words()),
    };
    Picture {
        caption: Some(caption),
        size: table.given.size(),
        panels: vec![
            Panel::new(Some("given"), move |at| spot(table.given[at])),
            Panel::new(Some("restored"), move |at| spot(table.height(at))),
        ],
        legend: Vec::new(),
    }
}
