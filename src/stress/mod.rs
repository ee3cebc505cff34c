//! Runs someone's program on a series of inputs, and shrinks the first that it fails on.

mod series;
mod shrink;

use std::time::{Duration, Instant};

use self::shrink::Stop;
use crate::contest::{Case, Contest};
use crate::error::{Error, Result};
use crate::grid::{Grid, Size};
use crate::input::Window;
use crate::judge::{Submission, Verdict};
use crate::puzzle::Diagnosis;
use crate::runner::{self, Ending, Limits, Program, Run};

/// Shrinking ends with whichever of these is spent first. The time is only a backstop, so that
/// the same seed shrinks to the same input on any machine that is fast enough.
const SHRINK_RUNS: usize = 2500;
const SHRINK_BYTES: usize = 400 << 20;
const SHRINK_TIME: Duration = Duration::from_secs(30);

/// One run of the program, judged.
pub(crate) struct Trial {
    pub(crate) verdict: Verdict,
    pub(crate) grid: Grid,
    pub(crate) input: Vec<u8>,
    pub(crate) answer: Vec<u8>,
    pub(crate) run: Run,
}

pub(crate) struct Fault {
    /// The case that failed first, and its size.
    pub(crate) origin: (Case, Size),
    /// The smallest failure found.
    pub(crate) trial: Trial,
    /// Where the fault is time or memory, the largest part of that case that passes.
    pub(crate) passes_at: Option<Size>,
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// How many cases were run, without those of shrinking.
    pub(crate) cases: usize,
    pub(crate) slowest: Duration,
    /// In bytes; 0 if it could not be measured.
    pub(crate) peak_memory: u64,
    pub(crate) fault: Option<Fault>,
}

/// What is about to be run.
pub(crate) enum Event {
    Case {
        case: Case,
        done: usize,
        total: usize,
    },
    Shrinking(Verdict, Size),
}

pub(crate) fn stress(
    contest: Contest,
    program: Program,
    seed: u64,
    mut tell: impl FnMut(Event),
) -> Result<Outcome> {
    let tell = &mut tell;
    Tester {
        contest,
        program,
        tell,
    }
    .run(series::series(contest, seed))
}

struct Tester<'a> {
    contest: Contest,
    program: Program<'a>,
    tell: &'a mut dyn FnMut(Event),
}

impl Tester<'_> {
    fn run(&mut self, series: Vec<Case>) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let total = series.len();
        for (done, case) in series.into_iter().enumerate() {
            (self.tell)(Event::Case { case, done, total });
            let grid = self.contest.grid(case)?;
            let input = self.contest.input(&grid)?;
            let trial = self.try_input(grid, input)?;
            outcome.cases += 1;
            outcome.slowest = outcome.slowest.max(trial.run.time);
            outcome.peak_memory = outcome.peak_memory.max(trial.run.peak_memory);
            if trial.verdict != Verdict::Accepted {
                let origin = (case, trial.grid.size());
                let (trial, passes_at) = match trial.verdict {
                    Verdict::TimeLimit | Verdict::MemoryLimit => self.bisect(trial)?,
                    _ => (self.shrink(trial)?, None),
                };
                outcome.fault = Some(Fault {
                    origin,
                    trial,
                    passes_at,
                });
                break;
            }
        }
        Ok(outcome)
    }

    fn try_input(&mut self, grid: Grid, input: Vec<u8>) -> Result<Trial> {
        let answer = self.contest.puzzle.answer(&grid)?;
        let run = self.program.run(&input)?;
        let verdict = match run.ending {
            Ending::OverTime => Verdict::TimeLimit,
            Ending::OverMemory => Verdict::MemoryLimit,
            Ending::OverOutput => Verdict::OutputLimit,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) => Submission::read(Window::of_bytes(&run.output), &answer)
                .map_err(Error::io)?
                .verdict(),
        };
        Ok(Trial {
            verdict,
            grid,
            input,
            answer,
            run,
        })
    }

    fn shrink(&mut self, mut smallest: Trial) -> Result<Trial> {
        let judge = self.contest.judge;
        let (start, mut runs, mut bytes) = (Instant::now(), 0, 0);
        shrink::shrink(smallest.grid.try_clone()?, judge, &mut |candidate| {
            if runs >= SHRINK_RUNS || bytes >= SHRINK_BYTES || start.elapsed() >= SHRINK_TIME {
                return Err(Stop::BudgetSpent);
            }
            (self.tell)(Event::Shrinking(smallest.verdict, smallest.grid.size()));
            let input = self.contest.input(candidate)?;
            bytes += input.len();
            if self.contest.validate(&input).is_err() {
                return Ok(false);
            }
            let trial = self.try_input(candidate.try_clone()?, input)?;
            runs += 1;
            bytes += trial.run.output.len();
            let still_fails = trial.verdict == smallest.verdict;
            if still_fails {
                smallest = trial;
            }
            Ok(still_fails)
        })?;
        Ok(smallest)
    }

    /// Finds about where top left parts of an input go over the limit. Each failing run may take
    /// the whole time limit, so there are few.
    fn bisect(&mut self, mut smallest: Trial) -> Result<(Trial, Option<Size>)> {
        const MOST_RUNS: usize = 6;
        let (start, whole) = (Instant::now(), smallest.grid.size());
        let mut passes_at = None;
        // Lengths of the longer side: too short to fail, and long enough not to pass.
        let (mut low, mut high) = (self.contest.judge.sides.start() - 1, whole.longest_side());
        for _ in 0..MOST_RUNS {
            if high - low <= (high / 4).max(1) || start.elapsed() >= SHRINK_TIME {
                break;
            }
            let side = low.midpoint(high);
            let size = Size::new(whole.rows.min(side), whole.columns.min(side));
            (self.tell)(Event::Shrinking(smallest.verdict, size));
            let grid = smallest.grid.cropped(size)?;
            let input = self.contest.input(&grid)?;
            if self.contest.validate(&input).is_err() {
                break;
            }
            let trial = self.try_input(grid, input)?;
            match trial.verdict {
                Verdict::Accepted => (low, passes_at) = (side, Some(size)),
                verdict if verdict == smallest.verdict => (high, smallest) = (side, trial),
                _ => high = side,
            }
        }
        Ok((smallest, passes_at))
    }
}

impl Fault {
    pub(crate) fn explain(&self, contest: Contest, limits: Limits) -> Result<Diagnosis<'_>> {
        let (Trial { grid, run, .. }, verdict) = (&self.trial, self.trial.verdict);
        let over = match (run.ending, verdict) {
            (_, Verdict::TimeLimit) => format!("{} s", limits.time.as_secs_f64()),
            (_, Verdict::MemoryLimit) => format!("{} MiB", limits.memory >> 20),
            (_, Verdict::OutputLimit) => format!("{} MiB of output", runner::MOST_OUTPUT >> 20),
            (Ending::Exited(status), Verdict::Crash) => {
                return Ok(format!("the program ended with {status}").into());
            }
            _ => {
                let submission =
                    Submission::read(Window::of_bytes(&run.output), &self.trial.answer)
                        .map_err(Error::io)?;
                return submission.explain(|text| contest.puzzle.explain(grid, text));
            }
        };
        let passes = self
            .passes_at
            .map(|size| format!("passes at {size}, "))
            .unwrap_or_default();
        Ok(format!("{passes}over {over} at {}", grid.size()).into())
    }
}
