//! Runs someone's program on one input, and gives the run a verdict, a reason and hints. `stress`,
//! `score` and `mark` share this.

mod hint;
pub(crate) mod hints;
pub(crate) mod stderr;

use anyhow::Result;
use memchr::memmem;

pub(crate) use self::hint::Hint;
use super::checker::{Diagnosis, Submission, Verdict};
use super::contest::Contest;
use super::grid::Grid;
use super::judge_rules::JudgeRules;
use super::runner::{Ending, Program, Run, describe_crash, exited_by_itself};
use crate::input::InputBuffer;

/// One run of the program, with its verdict.
pub(crate) struct GradedRun {
    pub(crate) verdict: Verdict,
    pub(crate) input: Vec<u8>,
    pub(crate) answer: Vec<u8>,
    pub(crate) run: Run,
}

impl GradedRun {
    /// Whether the program gave the right output and then exited by itself, but not with code 0.
    pub(crate) fn fails_only_by_exit_code(&self) -> bool {
        let is_right = |output: Submission| output.verdict() == Verdict::Accepted;
        self.verdict == Verdict::Crash
            && matches!(self.run.ending, Ending::Exited(status) if exited_by_itself(status))
            && submission(&self.run, &self.answer).is_ok_and(is_right)
    }
}

pub(crate) struct Grader {
    /// The puzzle, and the judge in whose format the program gets its inputs.
    pub(crate) contest: Contest,
    pub(crate) program: Program,
    has_started: bool,
    has_looked_for_judge: bool,
    /// Another judge, for whose input format the program seems to be written.
    likely_judge: Option<&'static JudgeRules>,
}

impl Grader {
    pub(crate) fn new(contest: Contest, program: Program) -> Self {
        Self {
            contest,
            program,
            has_started: false,
            has_looked_for_judge: false,
            likely_judge: None,
        }
    }

    /// Grades the program on a test, with a second try where the machine may be to blame. That is
    /// after a run that only waited, and after a slow first run, during which the program may have
    /// been compiled or scanned for viruses.
    ///
    /// After the first wrong answer or crash, one or two more runs check whether the program was written
    /// for another judge.
    pub(crate) fn grade(&mut self, input: Vec<u8>) -> Result<GradedRun> {
        let is_first = !self.has_started;
        self.has_started = true;
        let first_try = self.grade_once(input)?;
        let graded = match first_try.run.ending {
            Ending::Waited => self.grade_once(first_try.input)?,
            Ending::OverTime if is_first => self.grade_once(first_try.input)?,
            _ => first_try,
        };
        let may_have_misread = matches!(graded.verdict, Verdict::WrongAnswer | Verdict::Crash);
        if may_have_misread && !self.has_looked_for_judge {
            self.has_looked_for_judge = true;
            self.likely_judge = self.find_likely_judge()?;
        }
        Ok(graded)
    }

    /// Looks for another judge in whose format the program passes an easy test that it fails in ours.
    /// Our format is tried first, because most programs pass in it, and then need no second run.
    fn find_likely_judge(&mut self) -> Result<Option<&'static JudgeRules>> {
        let ours = self.contest;
        for other in ours.other_judges() {
            if !self.passes_easy_case(ours)? && self.passes_easy_case(other)? {
                return Ok(Some(other.judge));
            }
        }
        Ok(None)
    }

    fn passes_easy_case(&mut self, contest: Contest) -> Result<bool> {
        let grid = contest.grid(contest.easy_case())?;
        let input = contest.input(&grid)?;
        Ok(self.grade_once(input)?.verdict == Verdict::Accepted)
    }

    pub(crate) fn grade_once(&mut self, input: Vec<u8>) -> Result<GradedRun> {
        let answer = self.contest.answer(&input)?;
        let run = self.program.run(&input, output_limit_mib(&answer) << 20)?;
        let mut verdict = match run.ending {
            Ending::OverTime | Ending::Waited => Verdict::TimeLimit,
            Ending::OverMemory => Verdict::MemoryLimit,
            Ending::OverOutput => Verdict::OutputLimit,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) => submission(&run, &answer)?.verdict(),
        };
        // If the heap runs out in a thread other than the main one, Java still exits with code 0.
        if verdict != Verdict::Accepted
            && self.program.has_heap_limit
            && memmem::find(&run.errors, b"java.lang.OutOfMemoryError").is_some()
        {
            verdict = Verdict::MemoryLimit;
        }
        Ok(GradedRun {
            verdict,
            input,
            answer,
            run,
        })
    }

    /// Gives the reason for the verdict. `grid` is the run's input.
    pub(crate) fn explain<'g>(&self, graded: &GradedRun, grid: &'g Grid) -> Result<Diagnosis<'g>> {
        let GradedRun { run, answer, .. } = graded;
        let limits = self.program.limits;
        let over = |limit: String| format!("over {limit} at {}", grid.size()).into();
        let mut diagnosis: Diagnosis = match (graded.verdict, run.ending) {
            (Verdict::TimeLimit, _) => over(format!("{} s", limits.time.as_secs_f64())),
            (Verdict::MemoryLimit, _) => over(format!("{} MiB", limits.memory >> 20)),
            (Verdict::OutputLimit, _) => {
                over(format!("{} MiB of output", output_limit_mib(answer)))
            }
            (Verdict::Crash, Ending::Exited(status)) => {
                format!("the program ended with {}", describe_crash(status)).into()
            }
            _ => {
                let ask_puzzle = |text: &[u8]| self.contest.puzzle.explain(grid, answer, text);
                submission(run, answer)?.explain(ask_puzzle)?
            }
        };
        if graded.verdict != Verdict::Accepted {
            let remark = stderr::remark(&run.errors, graded.verdict == Verdict::Crash);
            diagnosis.message.extend(remark);
        }
        Ok(diagnosis)
    }
}

/// The limit leaves room for the answer, also when it is printed with extra blanks.
fn output_limit_mib(answer: &[u8]) -> usize {
    32 + 2 * (answer.len() >> 20)
}

fn submission<'a>(run: &Run, answer: &'a [u8]) -> Result<Submission<'a>> {
    Ok(Submission::read(
        InputBuffer::of_bytes(&run.output),
        answer,
    )?)
}
