//! Runs a program and judges it.

use anyhow::Result;

use super::stderr;
use crate::input::InputBuffer;
use crate::input::buffer::ByteOrderMark;
use crate::tools::checker::{Diagnosis, Submission, Verdict};
use crate::tools::contest::Contest;
use crate::tools::grid::Grid;
use crate::tools::runner::{Ending, MOST_OUTPUT, Program, Run, describe_crash};

/// One run of the program, judged.
pub(crate) struct GradedRun {
    pub(crate) verdict: Verdict,
    pub(crate) input: Vec<u8>,
    pub(crate) answer: Vec<u8>,
    pub(crate) run: Run,
}

impl GradedRun {
    pub(crate) fn has_byte_order_mark(&self) -> bool {
        ByteOrderMark::of(&self.run.output).is_some()
    }
}

pub(crate) struct Grader<'a> {
    pub(crate) contest: Contest,
    pub(crate) program: Program<'a>,
    has_started: bool,
}

impl<'a> Grader<'a> {
    pub(crate) fn new(contest: Contest, program: Program<'a>) -> Self {
        Self {
            contest,
            program,
            has_started: false,
        }
    }

    /// Gives a second chance where the machine may be to blame: to a run that only waited, and to
    /// a slow first start, which may have been compiled or scanned for viruses.
    pub(crate) fn grade(&mut self, input: Vec<u8>) -> Result<GradedRun> {
        let is_first = !std::mem::replace(&mut self.has_started, true);
        let graded = self.run_once(input)?;
        match graded.run.ending {
            Ending::Waited => self.run_once(graded.input),
            Ending::OverTime if is_first => self.run_once(graded.input),
            _ => Ok(graded),
        }
    }

    pub(crate) fn run_once(&mut self, input: Vec<u8>) -> Result<GradedRun> {
        let answer = self.contest.answer(&input)?;
        let run = self.program.run(&input)?;
        let verdict = match run.ending {
            Ending::OverTime | Ending::Waited => Verdict::TimeLimit,
            Ending::OverMemory => Verdict::MemoryLimit,
            Ending::OverOutput => Verdict::OutputLimit,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) => submission(&run, &answer)?.verdict(),
        };
        Ok(GradedRun {
            verdict,
            input,
            answer,
            run,
        })
    }

    /// The reason for the verdict. `grid` is the graded's input.
    pub(crate) fn explain<'g>(&self, graded: &GradedRun, grid: &'g Grid) -> Result<Diagnosis<'g>> {
        let (limits, GradedRun { run, answer, .. }) = (self.program.limits, graded);
        let over = match run.ending {
            Ending::OverTime | Ending::Waited => format!("{} s", limits.time.as_secs_f64()),
            Ending::OverMemory => format!("{} MiB", limits.memory >> 20),
            Ending::OverOutput => format!("{} MiB of output", MOST_OUTPUT >> 20),
            Ending::Exited(status) if !status.success() => {
                let said = stderr::headline(&run.errors).map(|line| format!(": `{line}`"));
                let (how, said) = (describe_crash(status), said.unwrap_or_default());
                return Ok(format!("the program ended with {how}{said}").into());
            }
            Ending::Exited(_) => {
                let ask = |text: &[u8]| self.contest.puzzle.explain(grid, answer, text);
                return Ok(submission(run, answer)?.explain(ask)?);
            }
        };
        Ok(format!("over {over} at {}", grid.size()).into())
    }
}

fn submission<'a>(run: &Run, answer: &'a [u8]) -> Result<Submission<'a>> {
    Ok(Submission::read(
        InputBuffer::of_bytes(&run.output),
        answer,
    )?)
}
