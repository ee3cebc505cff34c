//! Gives a program marks, from its verdicts on a set of tests.

use std::path::PathBuf;

use anyhow::Result;

use super::checker::Verdict;
use super::grader::{Grader, Hint, hints};
use super::judge_rules::{JudgeRules, Subtask};
use super::runner::Cost;
use super::test::Test;
use crate::support::size::Size;

/// How one test went.
pub(crate) struct Entry {
    pub(crate) name: PathBuf,
    /// Whether the program got other bytes than the test's file holds.
    pub(crate) is_rewritten: bool,
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
    pub(crate) cost: Cost,
    /// Whether the program's output began with one, which `check` rejects only with `--strict`.
    pub(crate) has_byte_order_mark: bool,
    /// The size of the test's grid.
    size: Size,
    /// A hint for a failed test that the judge would not have set.
    invalid_test: Option<Hint>,
    /// The hints on what the program did.
    run_hints: Vec<Hint>,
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
    /// The judge whose points and subtasks count. The grader may use another judge's format.
    pub(crate) points_judge: &'static JudgeRules,
    /// Whether to skip the tests that can no longer change the points.
    pub(crate) fail_fast: bool,
    pub(crate) entries: Vec<Entry>,
    pub(crate) count: Count,
    pub(crate) subtasks: Vec<(&'static Subtask, Count)>,
    /// The points for passing every test, if any are given.
    full_points: Option<u32>,
}

impl Scoresheet {
    pub(crate) fn new(grader: Grader, points_judge: &'static JudgeRules, fail_fast: bool) -> Self {
        let subtasks = points_judge.subtasks.iter();
        Self {
            full_points: points_judge.points,
            grader,
            points_judge,
            fail_fast,
            entries: Vec::new(),
            count: Count::default(),
            subtasks: subtasks
                .map(|subtask| (subtask, Count::default()))
                .collect(),
        }
    }

    /// Gives up points and subtasks, for a replay of one input.
    pub(crate) fn drop_points(&mut self) {
        self.full_points = None;
        self.subtasks.clear();
    }

    /// Runs the program on one more test, or skips it.
    pub(crate) fn add_test(&mut self, test: Test) -> Result<&Entry> {
        let grid = test.grid;
        let mut its_subtasks = Vec::from_iter(0..self.subtasks.len());
        its_subtasks.retain(|&index| (self.subtasks[index].0.first_violation)(&grid).is_none());

        // After a failure, only a subtask that has none yet can still earn points.
        let is_settled = self.count.has_failure()
            && its_subtasks
                .iter()
                .all(|&index| self.subtasks[index].1.has_failure());
        let mut entry = Entry {
            name: test.name,
            is_rewritten: test.is_rewritten,
            verdict: Verdict::Skipped,
            message: "the test can no longer change the points".to_owned(),
            cost: Cost::default(),
            has_byte_order_mark: false,
            size: grid.size(),
            invalid_test: None,
            run_hints: Vec::new(),
        };
        if !(self.fail_fast && is_settled) {
            let graded = self.grader.grade(test.input)?;
            entry.verdict = graded.verdict;
            entry.message = self.grader.explain(&graded, &grid)?.message;
            entry.cost = graded.run.cost;
            entry.has_byte_order_mark = graded.run.has_byte_order_mark();
            if entry.is_failure() {
                entry.invalid_test = hints::for_invalid_test(&entry.name, &graded, &self.grader);
                entry.run_hints = hints::for_failure(&graded, grid.size(), &self.grader);
            }
        }

        self.count.add(entry.verdict);
        for index in its_subtasks {
            self.subtasks[index].1.add(entry.verdict);
        }
        self.entries.push(entry);
        Ok(&self.entries[self.entries.len() - 1])
    }

    /// The verdicts of the failed tests, in the order in which each first occurred.
    pub(crate) fn failed_verdicts(&self) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for entry in &self.entries {
            if entry.is_failure() && !verdicts.contains(&entry.verdict) {
                verdicts.push(entry.verdict);
            }
        }
        verdicts
    }

    pub(crate) fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(move |entry| entry.verdict == verdict)
    }

    /// The points that were earned and those that could have been, if the judge's are known.
    pub(crate) fn points(&self) -> Option<(u32, u32)> {
        let all = self.full_points?;
        if self.count.earns_points() {
            return Some((all, all));
        }
        let earned = self
            .subtasks
            .iter()
            .filter(|(_, count)| count.earns_points());
        Some((earned.map(|(subtask, _)| subtask.points).sum(), all))
    }

    /// The hints for all the tests. Of those that failed with the same verdict, the smallest gives the
    /// hints, because only a small test shows that a slow program needs another method.
    pub(crate) fn hints(&self) -> Vec<String> {
        let mut hints = Vec::from_iter(self.invalid_test_hint().map(Hint::to_string));
        for verdict in self.failed_verdicts() {
            let smallest = self
                .with_verdict(verdict)
                .min_by_key(|entry| entry.size.cells());
            for hint in smallest.iter().flat_map(|entry| &entry.run_hints) {
                let text = hint.to_string();
                if !hints.contains(&text) {
                    hints.push(text);
                }
            }
        }
        hints.extend(self.published_limits_hint().map(|hint| hint.to_string()));
        hints
    }

    /// The hint for passed tests that took more time or memory than the judge's site published. A test
    /// of a size that the judge would not set is left out, because the limits were not meant for it.
    pub(crate) fn published_limits_hint(&self) -> Option<Hint> {
        let judge = self.grader.contest.judge;
        let costs = self
            .with_verdict(Verdict::Accepted)
            .filter(|entry| judge.admits(entry.size))
            .map(|entry| entry.cost);
        let most = costs.fold(Cost::default(), Cost::max);
        hints::for_published_limits(most, &self.grader)
    }

    /// The hint for the first failed test that is beyond the bounds of the grader's judge.
    pub(crate) fn invalid_test_hint(&self) -> Option<&Hint> {
        let mut entries = self.entries.iter();
        entries.find_map(|entry| entry.invalid_test.as_ref())
    }
}

impl Entry {
    pub(crate) fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.invalid_test.iter().chain(&self.run_hints)
    }

    pub(crate) fn is_failure(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::Skipped)
    }
}
