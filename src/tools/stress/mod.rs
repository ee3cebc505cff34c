//! Runs someone's program on a series of inputs, and shrinks the first one that it fails on.

mod minimise;
mod series;
mod shrink;

use std::time::{Duration, Instant};

use anyhow::Result;

pub(crate) use self::minimise::minimise;
use self::series::{FIXED, series};
use super::checker::Verdict;
use super::contest::Case;
use super::grader::{GradedRun, Grader};
use super::grid::Grid;
use super::runner::Cost;
use crate::support::size::Size;

#[derive(Default)]
pub(crate) struct Outcome {
    /// How many cases were run, without the runs of shrinking.
    pub(crate) cases: usize,
    /// The most that any of them took.
    pub(crate) cost: Cost,
    pub(crate) fault: Option<Fault>,
}

pub(crate) struct Fault {
    /// The case that failed first, and its grid.
    pub(crate) case: Case,
    pub(crate) original: Grid,
    /// The smallest failing input so far, and the program's run on it.
    pub(crate) grid: Grid,
    pub(crate) graded: GradedRun,
    /// If the fault is time or memory, the largest size at which the case was seen to pass.
    pub(crate) passes_at: Option<Size>,
    /// Whether the program passed when the smallest input was run again.
    pub(crate) is_flaky: bool,
}

/// Runs the fixed cases, and then random ones for `duration`, until one fails. Before each case,
/// `on_case` gets that case, the number that are done, and the number that are known to be due.
pub(crate) fn search(
    grader: &mut Grader,
    seed: u64,
    duration: Duration,
    mut on_case: impl FnMut(Case, usize, usize),
) -> Result<Outcome> {
    let contest = grader.contest;
    let mut outcome = Outcome::default();
    let mut random_cases_began = None;
    for (done, case) in series(contest, seed).enumerate() {
        if done >= FIXED
            && random_cases_began
                .get_or_insert_with(Instant::now)
                .elapsed()
                >= duration
        {
            break;
        }
        on_case(case, done, FIXED.max(done));
        let grid = contest.grid(case)?;
        let graded = grader.grade(contest.input(&grid)?)?;
        outcome.cases += 1;
        outcome.cost = outcome.cost.max(graded.run.cost);
        if graded.verdict != Verdict::Accepted {
            outcome.fault = Some(Fault {
                case,
                original: grid.try_clone()?,
                grid,
                graded,
                passes_at: None,
                is_flaky: false,
            });
            break;
        }
    }
    Ok(outcome)
}
