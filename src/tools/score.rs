//! Marks for a program, from every test of a set.

use anyhow::Result;

use crate::tools::checker::Verdict;
use crate::tools::grader::{Grader, hints};
use crate::tools::judge_rules::Subtask;
use crate::tools::runner::Cost;

/// How one test went.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
    pub(crate) cost: Cost,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub(crate) passed: usize,
    pub(crate) total: usize,
}

impl Count {
    fn add(&mut self, passed: bool) {
        self.passed += usize::from(passed);
        self.total += 1;
    }

    pub(crate) fn is_full(self) -> bool {
        self.total > 0 && self.passed == self.total
    }
}

pub(crate) struct Scoresheet {
    grader: Grader,
    pub(crate) entries: Vec<Entry>,
    pub(crate) subtasks: Vec<(&'static Subtask, Count)>,
    /// The hints for the first test with each verdict.
    hints: Vec<String>,
    /// Said of the first failed test that a judge would not have set.
    invalid_test: Option<String>,
}

impl Scoresheet {
    pub(crate) fn new(grader: Grader) -> Self {
        let subtasks = grader.contest.judge.subtasks.iter();
        Self {
            grader,
            entries: Vec::new(),
            subtasks: subtasks
                .map(|subtask| (subtask, Count::default()))
                .collect(),
            hints: Vec::new(),
            invalid_test: None,
        }
    }

    /// Runs the program on one more test.
    pub(crate) fn test(&mut self, name: String, input: Vec<u8>) -> Result<&Entry> {
        let contest = self.grader.contest;
        let graded = self.grader.grade(input)?;
        let (verdict, cost, grid) = (
            graded.verdict,
            graded.run.cost,
            contest.read(&graded.input)?,
        );
        let passed = verdict == Verdict::Accepted;
        for (subtask, count) in &mut self.subtasks {
            if (subtask.first_violation)(&grid).is_none() {
                count.add(passed);
            }
        }
        if !passed && self.entries.iter().all(|entry| entry.verdict != verdict) {
            self.hints
                .extend(hints::for_failure(&graded, &self.grader.program));
        }
        if !passed
            && self.invalid_test.is_none()
            && let Err(error) = contest.validate(&graded.input)
        {
            let judge = contest.judge.name;
            self.invalid_test = Some(format!(
                "the failed test {name} is not one that {judge} would set: {error}"
            ));
        }
        let message = self.grader.explain(&graded, &grid)?.message;
        Ok(self.entries.push_mut(Entry {
            name,
            verdict,
            message,
            cost,
        }))
    }

    fn passes(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(|entry| entry.verdict == Verdict::Accepted)
    }

    pub(crate) fn count(&self) -> Count {
        Count {
            passed: self.passes().count(),
            total: self.entries.len(),
        }
    }

    /// The points earned and those to be had, where the judge's are known.
    pub(crate) fn points(&self) -> Option<(u32, u32)> {
        let all = self.grader.contest.judge.points?;
        let full = self.subtasks.iter().filter(|(_, count)| count.is_full());
        let some = full.map(|(subtask, _)| subtask.points).sum();
        Some((if self.count().is_full() { all } else { some }, all))
    }

    pub(crate) fn hints(&self) -> Vec<String> {
        let mut hints = Vec::from_iter(self.invalid_test.clone());
        for hint in &self.hints {
            if !hints.contains(hint) {
                hints.push(hint.clone());
            }
        }
        let cost = self
            .passes()
            .map(|entry| entry.cost)
            .fold(Cost::default(), Cost::max);
        hints.extend(hints::for_passes(cost, &self.grader));
        hints
    }
}
