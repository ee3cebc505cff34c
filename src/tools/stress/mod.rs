//! Runs someone's program on a series of inputs, and shrinks the first that it fails on.

mod series;
mod shrink;

use std::time::{Duration, Instant};

use anyhow::Result;

use self::series::{FIXED, ladder, series};
use self::shrink::Stop;
use crate::support::size::Size;
use crate::tools::checker::Verdict;
use crate::tools::contest::Case;
use crate::tools::grader::{self, GradedRun, Grader, Origin};
use crate::tools::grid::Grid;
use crate::tools::puzzle::Shape;
use crate::tools::runner::{Cost, Ending};

/// Shrinking ends with whichever of these is spent first. The time is only a backstop, so that
/// the same seed shrinks to the same input on any machine that is fast enough.
const SHRINK_RUNS: usize = 2500;
const SHRINK_BYTES: usize = 400 << 20;
const SHRINK_TIME: Duration = Duration::from_secs(30);

/// What is about to be run.
pub(crate) enum Event {
    Case {
        case: Case,
        done: usize,
        total: usize,
    },
    Shrinking(Verdict, Size),
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// How many cases were run, without those of shrinking.
    pub(crate) cases: usize,
    /// The most that any of them took.
    pub(crate) cost: Cost,
    pub(crate) fault: Option<Fault>,
    pub(crate) hints: Vec<String>,
}

pub(crate) struct Fault {
    /// The case that failed first.
    pub(crate) case: Case,
    pub(crate) original: Grid,
    /// The smallest failing input that was found, and the program's run on it.
    pub(crate) grid: Grid,
    pub(crate) graded: GradedRun,
    /// Where the fault is time or memory, the largest size at which that case passes.
    pub(crate) passes_at: Option<Size>,
}

pub(crate) struct Search<'a, 'p> {
    pub(crate) grader: &'a mut Grader<'p>,
    pub(crate) tell: &'a mut dyn FnMut(Event),
}

impl Search<'_, '_> {
    /// Runs the fixed cases, and then random ones for `duration`.
    pub(crate) fn run(&mut self, seed: u64, duration: Duration) -> Result<Outcome> {
        let (contest, mut outcome, mut hunt) = (self.grader.contest, Outcome::default(), None);
        for (done, case) in series(contest, seed).enumerate() {
            if done >= FIXED && hunt.get_or_insert_with(Instant::now).elapsed() >= duration {
                break;
            }
            let total = FIXED.max(done);
            (self.tell)(Event::Case { case, done, total });
            let grid = contest.grid(case)?;
            let graded = self.grader.grade(contest.input(&grid)?)?;
            outcome.cases += 1;
            outcome.cost = outcome.cost.max(graded.run.cost);
            if graded.verdict != Verdict::Accepted {
                let fault = self.minimise(case, grid, graded)?;
                outcome.hints = self.hints(&fault, done == 0)?;
                outcome.fault = Some(fault);
                return Ok(outcome);
            }
        }
        outcome.hints = grader::over_published_limits(contest.judge, outcome.cost);
        Ok(outcome)
    }

    fn minimise(&mut self, case: Case, original: Grid, graded: GradedRun) -> Result<Fault> {
        let (grid, passes_at) = (original.try_clone()?, None);
        let mut fault = Fault {
            case,
            original,
            grid,
            graded,
            passes_at,
        };
        if matches!(
            fault.graded.verdict,
            Verdict::TimeLimit | Verdict::MemoryLimit
        ) {
            fault.passes_at = self.bisect_size(&mut fault)?;
        } else {
            self.regenerate_smaller(
                &mut fault,
                case.shape().map_or(&[], std::slice::from_ref),
                usize::MAX,
            )?;
            self.cut_and_simplify(&mut fault)?;
            // Cutting can get stuck where another shape fails on fewer cells.
            let shapes = self.grader.contest.shapes();
            if fault.grid.size().cells() > 9 && self.regenerate_smaller(&mut fault, shapes, 25)? {
                self.cut_and_simplify(&mut fault)?;
            }
        }
        Ok(fault)
    }

    /// Runs the failing input once more, unless it only waited, which takes long and has been
    /// tried again already.
    fn hints(&mut self, fault: &Fault, is_first: bool) -> Result<Vec<String>> {
        let (graded, shape) = (&fault.graded, fault.case.shape());
        if graded.run.ending != Ending::Waited {
            let input = self.grader.contest.input(&fault.grid)?;
            if self.grader.run_once(input)?.verdict == Verdict::Accepted {
                return Ok(vec![grader::did_not_repeat(graded.verdict)]);
            }
        }
        Ok(grader::hints(
            graded,
            Origin { is_first, shape },
            self.grader.program.language(),
        ))
    }

    /// Finds about the least size at which the case still fails, and returns the largest that
    /// passes. It comes from below, since small runs that pass are cheap.
    fn bisect_size(&mut self, fault: &mut Fault) -> Result<Option<Size>> {
        const MOST_WAITS: usize = 2;
        let (contest, whole) = (self.grader.contest, fault.grid.size());
        let (mut passes_at, mut waits) = (None, 0);
        // Lengths of the longer side: too short to fail, and long enough not to pass.
        let (mut low, mut high) = (contest.judge.sides.start() - 1, whole.longest_side());
        while high - low > (high / 8).max(1) && waits < MOST_WAITS {
            let side = (2 * low).clamp(low + 1, low.midpoint(high));
            let size = Size::new(whole.rows.min(side), whole.columns.min(side));
            let grid = match fault.case {
                Case::Shaped { shape, seed, .. } => {
                    contest.grid(Case::Shaped { shape, size, seed })?
                }
                Case::Sample(_) => fault.original.cropped(size)?,
            };
            let Some(graded) = self.attempt(&grid, fault)? else {
                break;
            };
            waits += usize::from(graded.run.ending == Ending::Waited);
            if graded.verdict == Verdict::Accepted {
                (low, passes_at) = (side, Some(size));
            } else if graded.verdict == fault.graded.verdict {
                (high, fault.grid, fault.graded) = (side, grid, graded);
            } else {
                high = side;
            }
        }
        Ok(passes_at)
    }

    /// Looks for a smaller failing input among `shapes`, up the ladder of sizes as far as `most`
    /// cells. Cutting is slower, and never leads from a square to a thin grid.
    fn regenerate_smaller(
        &mut self,
        fault: &mut Fault,
        shapes: &'static [Shape],
        most: usize,
    ) -> Result<bool> {
        let (contest, most) = (self.grader.contest, most.min(fault.grid.size().cells() - 1));
        let seed = match fault.case {
            Case::Shaped { seed, .. } => seed,
            Case::Sample(_) => 0,
        };
        for size in ladder(contest.judge)
            .into_iter()
            .take_while(|size| size.cells() <= most)
        {
            for shape in shapes {
                let grid = contest.grid(Case::Shaped { shape, size, seed })?;
                if let Some(graded) = self.attempt(&grid, fault)?
                    && graded.verdict == fault.graded.verdict
                {
                    (fault.grid, fault.graded) = (grid, graded);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn cut_and_simplify(&mut self, fault: &mut Fault) -> Result<()> {
        let (start, mut runs, mut bytes) = (Instant::now(), 0, 0);
        shrink::shrink(
            fault.grid.try_clone()?,
            self.grader.contest.judge,
            &mut |candidate| {
                if runs >= SHRINK_RUNS || bytes >= SHRINK_BYTES || start.elapsed() >= SHRINK_TIME {
                    return Err(Stop::BudgetSpent);
                }
                let Some(graded) = self.attempt(candidate, fault)? else {
                    return Ok(false);
                };
                runs += 1;
                bytes += graded.input.len() + graded.run.output.len();
                let still_fails = graded.verdict == fault.graded.verdict;
                if still_fails {
                    (fault.grid, fault.graded) = (candidate.try_clone()?, graded);
                }
                Ok(still_fails)
            },
        )
    }

    /// Runs the program on `candidate`, if that is a valid input.
    fn attempt(&mut self, candidate: &Grid, fault: &Fault) -> Result<Option<GradedRun>> {
        (self.tell)(Event::Shrinking(fault.graded.verdict, fault.grid.size()));
        let contest = self.grader.contest;
        let input = contest.input(candidate)?;
        let is_valid = contest.validate(&input).is_ok();
        is_valid.then(|| self.grader.run_once(input)).transpose()
    }
}
