//! Gives a program marks, from its verdicts on a set of tests.

use anyhow::Result;

use super::checker::Verdict;
use super::grader::{GradedRun, Grader, hints};
use super::judge_rules::Subtask;
use super::runner::Cost;
use crate::support::size::Size;

/// The smallest test that got a verdict. Its hints stand for all such tests, because only a small test
/// can tell an endless loop from a slow program.
struct SmallestFailure {
    verdict: Verdict,
    size: Size,
    hints: Vec<String>,
}

/// How one test went.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
    pub(crate) cost: Cost,
    /// Whether the program's output began with one, which `check` rejects only with `--strict`.
    pub(crate) has_byte_order_mark: bool,
}

/// The number of tests, in all or in one subtask.
#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub(crate) passed: usize,
    pub(crate) skipped: usize,
    pub(crate) total: usize,
}

impl Count {
    fn add(&mut self, verdict: Verdict) {
        self.passed += usize::from(verdict == Verdict::Accepted);
        self.skipped += usize::from(verdict == Verdict::Skipped);
        self.total += 1;
    }

    pub(crate) fn failed(self) -> usize {
        self.total - self.passed - self.skipped
    }

    pub(crate) fn has_failure(self) -> bool {
        self.failed() > 0
    }

    /// A subtask that has no test earns nothing.
    fn earns_points(self) -> bool {
        self.total > 0 && self.passed == self.total
    }
}

pub(crate) struct Scoresheet {
    pub(crate) grader: Grader,
    /// Whether to skip the tests that can no longer change the points.
    pub(crate) fail_fast: bool,
    pub(crate) entries: Vec<Entry>,
    pub(crate) count: Count,
    pub(crate) subtasks: Vec<(&'static Subtask, Count)>,
    /// One for each verdict of a failed test.
    smallest_failures: Vec<SmallestFailure>,
    /// A hint on the first failed test that the judge would not have set.
    invalid_test: Option<String>,
}

impl Scoresheet {
    pub(crate) fn new(grader: Grader, fail_fast: bool) -> Self {
        let subtasks = grader.contest.judge.subtasks.iter();
        Self {
            grader,
            fail_fast,
            entries: Vec::new(),
            count: Count::default(),
            subtasks: subtasks
                .map(|subtask| (subtask, Count::default()))
                .collect(),
            smallest_failures: Vec::new(),
            invalid_test: None,
        }
    }

    /// Runs the program on one more test, or skips it.
    pub(crate) fn add_test(&mut self, name: String, input: Vec<u8>) -> Result<&Entry> {
        let grid = self.grader.contest.read(&input)?;
        let mut its_subtasks = Vec::from_iter(0..self.subtasks.len());
        its_subtasks.retain(|&index| (self.subtasks[index].0.first_violation)(&grid).is_none());

        // After a failure, only a subtask that has none yet can still earn points.
        let is_settled = self.count.has_failure()
            && its_subtasks
                .iter()
                .all(|&index| self.subtasks[index].1.has_failure());
        let entry = if self.fail_fast && is_settled {
            Entry {
                name,
                verdict: Verdict::Skipped,
                message: "the test can no longer change the points".to_owned(),
                cost: Cost::default(),
                has_byte_order_mark: false,
            }
        } else {
            let graded = self.grader.grade(input)?;
            if graded.verdict != Verdict::Accepted {
                self.collect_hints(&name, &graded, grid.size());
            }
            Entry {
                name,
                verdict: graded.verdict,
                message: self.grader.explain(&graded, &grid)?.message,
                cost: graded.run.cost,
                has_byte_order_mark: graded.run.has_byte_order_mark(),
            }
        };

        self.count.add(entry.verdict);
        for index in its_subtasks {
            self.subtasks[index].1.add(entry.verdict);
        }
        self.entries.push(entry);
        Ok(&self.entries[self.entries.len() - 1])
    }

    fn collect_hints(&mut self, name: &str, failure: &GradedRun, size: Size) {
        let this_failure = || SmallestFailure {
            verdict: failure.verdict,
            size,
            hints: hints::for_failure(failure, size, &self.grader),
        };
        let mut known = self.smallest_failures.iter_mut();
        match known.find(|earlier| earlier.verdict == failure.verdict) {
            Some(earlier) if size.cells() < earlier.size.cells() => *earlier = this_failure(),
            Some(_) => {}
            None => self.smallest_failures.push(this_failure()),
        }
        let contest = self.grader.contest;
        if self.invalid_test.is_none()
            && let Err(error) = contest.validate(&failure.input)
        {
            let judge = contest.judge.name;
            self.invalid_test = Some(format!(
                "the failed test {name} is not one that {judge} would set: {error}"
            ));
        }
    }

    pub(crate) fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(move |entry| entry.verdict == verdict)
    }

    /// The points that were earned and those that could have been, if the judge's are known.
    pub(crate) fn points(&self) -> Option<(u32, u32)> {
        let all = self.grader.contest.judge.points?;
        if self.count.earns_points() {
            return Some((all, all));
        }
        let earned = self
            .subtasks
            .iter()
            .filter(|(_, count)| count.earns_points());
        Some((earned.map(|(subtask, _)| subtask.points).sum(), all))
    }

    pub(crate) fn hints(&self) -> Vec<String> {
        let costs = self.with_verdict(Verdict::Accepted).map(|entry| entry.cost);
        let most = costs.fold(Cost::default(), Cost::max);
        let mut hints = Vec::from_iter(self.invalid_test.clone());
        let failures = self.smallest_failures.iter();
        for hint in failures.flat_map(|failure| &failure.hints) {
            if !hints.contains(hint) {
                hints.push(hint.clone());
            }
        }
        hints.extend(hints::for_passes(most, &self.grader));
        hints
    }
}

impl Entry {
    pub(crate) fn is_failure(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::Skipped)
    }
}
