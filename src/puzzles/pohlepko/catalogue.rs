//! The puzzle's limits, judges and samples.

use super::generate;
use crate::judge::{Judge, SizeForm};
use crate::puzzle::Catalogue;

pub(super) const NAME: &str = "pohlepko";
pub(super) const LONGEST_SIDE: usize = 10_000_000;

pub(super) static CATALOGUE: Catalogue = Catalogue {
    longest_side: LONGEST_SIDE,
    judges: &[
        Judge {
            name: "coci",
            sides: 1..=2000,
            size_form: SizeForm::RowsAndColumns,
            cells: 'a' as u32..='z' as u32,
        },
        Judge {
            name: "cses",
            sides: 1..=3000,
            size_form: SizeForm::SideOfSquare,
            cells: 'A' as u32..='Z' as u32,
        },
    ],
    samples: &[
        "4 5 ponoc ohoho hlepo mirko",
        "4 5 bbbbb bbbbb bbabb bbbbb",
        "2 5 qwert yuiop",
    ],
    shapes: generate::SHAPES,
};
