//! Looks for a smaller input with the same fault, within one budget.
//!
//! A fault of time or memory depends on the size, so its size is bisected. Any other fault is first
//! looked for in smaller generated cases, and then `shrink.rs` cuts the grid down.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Fault;
use super::series::ladder;
use super::shrink::shrink;
use crate::support::size::Size;
use crate::tools::checker::Verdict;
use crate::tools::contest::Case;
use crate::tools::grader::{GradedRun, Grader};
use crate::tools::grid::Grid;
use crate::tools::puzzle::Shape;
use crate::tools::runner::Ending;

/// No run starts once one of these three is spent. The time is only a backstop, so that a seed shrinks
/// to the same input on every machine that is fast enough.
const MOST_RUNS: usize = 2500;
const MOST_BYTES: usize = 400 << 20;
const MOST_TIME: Duration = Duration::from_secs(30);

/// Makes `fault` as small as it can. Before each run, `on_run` gets the smallest size so far and the
/// number of runs so far.
///
/// An error says why shrinking stopped early. `fault` is then still the smallest that was found.
pub(crate) fn minimise(
    grader: &mut Grader,
    fault: &mut Fault,
    on_run: &mut dyn FnMut(Size, usize),
) -> Result<()> {
    let mut minimiser = Minimiser {
        grader,
        fault,
        on_run,
        began: Instant::now(),
        runs: 0,
        bytes: 0,
        hasher: RandomState::new(),
        tried: HashSet::new(),
    };
    match minimiser.fault.graded.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit => minimiser.bisect_size()?,
        _ => minimiser.find_small_grid()?,
    }
    minimiser.run_again()
}

struct Minimiser<'a> {
    grader: &'a mut Grader,
    fault: &'a mut Fault,
    on_run: &'a mut dyn FnMut(Size, usize),
    began: Instant,
    runs: usize,
    /// The size of the inputs and outputs of all the runs.
    bytes: usize,
    hasher: RandomState,
    /// The hashes of the inputs that were run. In a grid of equal cells, most cuts give the same one.
    tried: HashSet<u64>,
}

impl Minimiser<'_> {
    /// Finds about the least size at which the case still fails. It comes from below, because small
    /// runs that pass are cheap.
    fn bisect_size(&mut self) -> Result<()> {
        /// A run that only waits takes three times the limit.
        const MOST_WAITS: usize = 2;
        let contest = self.grader.contest;
        let whole = self.fault.grid.size();
        let mut waits = 0;
        // These are lengths of the longer side. The case passes at `low`, and fails at `high`.
        let mut low = contest.judge.sides.start() - 1;
        let mut high = whole.longest_side();
        while high - low > (high / 8).max(1) && waits < MOST_WAITS {
            let side = (2 * low).clamp(low + 1, low.midpoint(high));
            let size = Size::new(whole.rows.min(side), whole.columns.min(side));
            let grid = match self.fault.case {
                Case::Shaped { shape, seed, .. } => {
                    contest.grid(Case::Shaped { shape, size, seed })?
                }
                Case::Sample(_) => self.fault.original.cropped(size)?,
            };
            let Some(graded) = self.run_if_new(&grid)? else {
                break;
            };
            waits += usize::from(graded.run.ending == Ending::Waited);
            if graded.verdict == Verdict::Accepted {
                low = side;
                self.fault.passes_at = Some(size);
            } else {
                high = side;
                self.keep_if_same_fault(&grid, graded)?;
            }
        }
        Ok(())
    }

    fn find_small_grid(&mut self) -> Result<()> {
        const SMALL_ENOUGH: Size = Size::square(3);
        const LARGEST_RETRY: Size = Size::square(5);
        if let Some(shape) = self.fault.case.shape() {
            self.regenerate_smaller(std::slice::from_ref(shape), usize::MAX)?;
        }
        self.cut_and_simplify()?;
        // Cutting can get stuck, while another shape would fail on fewer cells. But if the fault
        // stays when all cells are equal, it comes from the size, and no other shape will help.
        let cells = self.fault.grid.cells();
        if cells.len() > SMALL_ENOUGH.cells()
            && cells.iter().any(|&cell| cell != cells[0])
            && self.regenerate_smaller(self.grader.contest.shapes(), LARGEST_RETRY.cells())?
        {
            self.cut_and_simplify()?;
        }
        Ok(())
    }

    /// Generates `shapes` at growing sizes of up to `most_cells`, and returns whether one had the fault.
    /// This is quicker than cutting, which also never gets from a square to a thin grid.
    fn regenerate_smaller(&mut self, shapes: &'static [Shape], most_cells: usize) -> Result<bool> {
        let contest = self.grader.contest;
        let most_cells = most_cells.min(self.fault.grid.size().cells() - 1);
        let seed = match self.fault.case {
            Case::Shaped { seed, .. } => seed,
            Case::Sample(_) => 0,
        };
        let sizes = ladder(contest.judge).into_iter();
        for size in sizes.take_while(|size| size.cells() <= most_cells) {
            for shape in shapes {
                if self.try_grid(&contest.grid(Case::Shaped { shape, size, seed })?)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn cut_and_simplify(&mut self) -> Result<()> {
        let grid = self.fault.grid.try_clone()?;
        let judge = self.grader.contest.judge;
        shrink(grid, judge, &mut |candidate| self.try_grid(candidate))
    }

    /// Sees whether the fault repeats. A run that only waited has had its second try already.
    fn run_again(&mut self) -> Result<()> {
        if self.fault.graded.run.ending != Ending::Waited {
            let input = self.grader.contest.input(&self.fault.grid)?;
            self.fault.is_flaky = self.run(input)?.verdict == Verdict::Accepted;
        }
        Ok(())
    }

    /// Returns whether `candidate` has the same fault, in which case it is the new smallest input.
    fn try_grid(&mut self, candidate: &Grid) -> Result<bool> {
        match self.run_if_new(candidate)? {
            Some(graded) => self.keep_if_same_fault(candidate, graded),
            None => Ok(false),
        }
    }

    fn keep_if_same_fault(&mut self, grid: &Grid, graded: GradedRun) -> Result<bool> {
        let is_same = graded.verdict == self.fault.graded.verdict;
        if is_same {
            self.fault.grid = grid.try_clone()?;
            self.fault.graded = graded;
        }
        Ok(is_same)
    }

    /// Runs the program on `candidate`, unless that was tried before or is no valid input.
    fn run_if_new(&mut self, candidate: &Grid) -> Result<Option<GradedRun>> {
        let contest = self.grader.contest;
        let input = contest.input(candidate)?;
        if !self.tried.insert(self.hasher.hash_one(&input)) || contest.validate(&input).is_err() {
            return Ok(None);
        }
        self.run(input).map(Some)
    }

    /// Every run of shrinking goes through here, and is paid for from the budget.
    fn run(&mut self, input: Vec<u8>) -> Result<GradedRun> {
        ensure!(
            self.runs < MOST_RUNS && self.bytes < MOST_BYTES,
            "its budget is spent"
        );
        ensure!(
            self.began.elapsed() < MOST_TIME,
            "its {} seconds are up",
            MOST_TIME.as_secs()
        );
        (self.on_run)(self.fault.grid.size(), self.runs);
        let graded = self.grader.grade_once(input)?;
        self.runs += 1;
        self.bytes += graded.input.len() + graded.run.output.len();
        Ok(graded)
    }
}
