//! Grids with marked cells, described once and drawn for a terminal or as SVG.

mod overview;
pub(crate) mod svg;
pub(crate) mod terminal;
pub(crate) mod text_box;

use std::fmt;

use crate::support::size::{Position, Size};

/// One or more grids of the same size, with a caption above them and a legend below.
pub(crate) struct Picture<'a> {
    pub(crate) caption: Option<String>,
    pub(crate) size: Size,
    pub(crate) panels: Vec<Panel<'a>>,
    pub(crate) legend: Vec<(Mark, &'static str)>,
}

/// One grid of a picture.
pub(crate) struct Panel<'a> {
    title: Option<&'static str>,
    /// This is called for each cell as it is drawn, so a large picture needs no memory of its own.
    spot: Box<dyn Fn(Position) -> Spot + 'a>,
}

impl<'a> Panel<'a> {
    pub(crate) fn new(title: Option<&'static str>, spot: impl Fn(Position) -> Spot + 'a) -> Self {
        Self {
            title,
            spot: Box::new(spot),
        }
    }
}

/// How one cell looks.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) label: Label,
    pub(crate) mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    Character(char),
    Number(u32),
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Character(character) => character.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
        }
    }
}

/// How a cell is highlighted. A block of an overview shows the greatest mark among its cells, so
/// the order of the variants matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Plain,
    /// A step of a heat map, from 0 for the lowest value to `SHADES - 1` for the highest.
    Shade(u8),
    /// A cell that tied with the best path, but is not on it.
    Faint,
    /// A cell of the right answer.
    Right,
    /// A cell of a wrong output.
    Wrong,
    /// The cell that a diagnosis names.
    Focus,
}

const SHADES: usize = 16;

impl Mark {
    /// The shade of `value` among values from `least` to `most`.
    pub(crate) fn shade(value: u32, least: u32, most: u32) -> Self {
        let offset = u64::from(value - least);
        let span = u64::from(most - least).max(1);
        let nearest = (offset * (SHADES as u64 - 1) + span / 2) / span;
        Self::Shade(nearest as u8)
    }
}

impl Picture<'_> {
    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.panels
            .iter()
            .flat_map(|panel| self.size.positions().map(&panel.spot))
    }

    fn label_width(&self) -> usize {
        self.spots()
            .map(|spot| spot.label.to_string().chars().count())
            .max()
            .unwrap_or(1)
    }

    /// Whether the picture is a heat map. Either all of its cells are shaded or none is.
    fn is_shaded(&self) -> bool {
        self.spots()
            .next()
            .is_some_and(|spot| matches!(spot.mark, Mark::Shade(_)))
    }
}
