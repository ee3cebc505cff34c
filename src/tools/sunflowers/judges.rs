//! The judges that set Sunflowers, and its samples.

use std::time::Duration;

use super::generate;
use crate::tools::judge_rules::{JudgeRules, PublishedLimits, SizeForm};

pub(super) const JUDGES: &[JudgeRules] = &[JudgeRules {
    name: "ccc",
    description: "Sunflowers, as the Canadian Computing Competition set it",
    sides: 2..=100,
    size_form: SizeForm::SideOfSquare,
    cells: 1..=generate::TALLEST,
    samples: &[],
    published: PublishedLimits {
        site: "Baekjoon",
        time: Duration::from_secs(2),
        memory_mb: 512,
        only_c_and_cpp: true,
    },
    points: None,
    subtasks: &[],
}];

pub(super) const SAMPLES: &[&str] = &[
    "2\n1 3\n2 9",
    "3\n4 3 1\n6 5 2\n9 7 3",
    "3\n3 7 9\n2 5 6\n1 3 4",
];
