//! The puzzle's limits, judges and samples.

use std::time::Duration;

use super::generate;
use crate::tools::judge::{JudgeRules, PublishedLimits, SizeForm};
use crate::tools::puzzle::Catalogue;

pub(super) const NAME: &str = "sunflowers";
pub(super) const LONGEST_SIDE: usize = 20_000;

pub(super) static CATALOGUE: Catalogue = Catalogue {
    longest_side: LONGEST_SIDE,
    judges: &[JudgeRules {
        name: "ccc",
        sides: 2..=100,
        size_form: SizeForm::SideOfSquare,
        cells: 1..=generate::TALLEST,
        samples: &[],
        published: PublishedLimits {
            site: "Baekjoon",
            time: Duration::from_secs(2),
            memory_mb: 512,
        },
        points: None,
        subtasks: &[],
    }],
    samples: &[
        "2\n1 3\n2 9",
        "3\n4 3 1\n6 5 2\n9 7 3",
        "3\n3 7 9\n2 5 6\n1 3 4",
    ],
    shapes: generate::SHAPES,
};
