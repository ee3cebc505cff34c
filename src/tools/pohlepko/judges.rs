//! The judges that set Pohlepko, and its samples.

use std::time::Duration;

use super::generate;
use crate::support::size::{Position, Size};
use crate::tools::grid::Grid;
use crate::tools::judge_rules::{JudgeRules, PublishedLimits, SizeForm, Subtask, Violation};

pub(super) const JUDGES: &[JudgeRules] = &[
    JudgeRules {
        name: "coci",
        description: "Pohlepko, as the Croatian Open Competition in Informatics set it",
        sides: 1..=2000,
        size_form: SizeForm::RowsAndColumns,
        cells: 'a' as u32..='z' as u32,
        samples: &[],
        published: PublishedLimits {
            site: "Baekjoon",
            time: Duration::from_secs(1),
            memory_mb: 64,
            only_c_and_cpp: true,
        },
        points: Some(80),
        subtasks: &[Subtask {
            name: "no-ties",
            description: "Pohlepko boards in which the two possible next letters always differ",
            points: 40,
            first_violation: first_tie,
            shapes: generate::SHAPES_WITHOUT_TIES,
        }],
    },
    JudgeRules {
        name: "cses",
        description: "Pohlepko, as the CSES problem set has it: a square of capital letters",
        sides: 1..=3000,
        size_form: SizeForm::SideOfSquare,
        cells: 'A' as u32..='Z' as u32,
        samples: &["4 aaca babc abda aaca"],
        published: PublishedLimits {
            site: "CSES",
            time: Duration::from_secs(1),
            memory_mb: 512,
            only_c_and_cpp: false,
        },
        points: None,
        subtasks: &[],
    },
];

pub(super) const SAMPLES: &[&str] = &[
    "4 5 ponoc ohoho hlepo mirko",
    "4 5 bbbbb bbbbb bbabb bbbbb",
    "2 5 qwert yuiop",
];

/// The first cell whose right and lower neighbours are the same letter.
fn first_tie(board: &Grid) -> Option<Violation> {
    let right = |at: Position| board[Position::new(at.row, at.column + 1)];
    let below = |at: Position| board[Position::new(at.row + 1, at.column)];
    let mut cells = Size::new(board.size().rows - 1, board.size().columns - 1).positions();
    let at = cells.find(|&at| right(at) == below(at))?;
    let letter = char::from(right(at) as u8);
    let message = format!("the letters right of and below {at} are both `{letter}`");
    Some(Violation { at, message })
}
