//! Grids with marked cells, described once and drawn for a terminal or as SVG.

mod model;
mod overview;
pub(crate) mod svg;
pub(crate) mod terminal;

pub(crate) use model::{Label, Mark, Panel, Picture, Spot};
