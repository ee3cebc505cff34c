//! Marks for a program, from every test of a set.

use anyhow::Result;

use crate::tools::checker::Verdict;
use crate::tools::grader::{self, Grader, Origin};
use crate::tools::judge_rules::Subtask;
use crate::tools::puzzle::Shape;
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

pub(crate) struct Scoresheet<'a> {
    grader: Grader<'a>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) subtasks: Vec<(&'static Subtask, Count)>,
    /// Those of the first test with each verdict: as they stand, and should no test pass.
    hints: Vec<[Vec<String>; 2]>,
    /// Said of the first failed test that a judge would not have set.
    invalid_test: Option<String>,
}

impl<'a> Scoresheet<'a> {
    pub(crate) fn new(grader: Grader<'a>) -> Self {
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
    pub(crate) fn test(
        &mut self,
        name: String,
        input: Vec<u8>,
        shape: Option<&'static Shape>,
    ) -> Result<&Entry> {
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
            let language = self.grader.program.language();
            let hints = |is_first| grader::hints(&graded, Origin { is_first, shape }, language);
            self.hints.push([false, self.entries.is_empty()].map(hints));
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
        let none_passed = self.count().passed == 0;
        for hint in self
            .hints
            .iter()
            .flat_map(|both| &both[usize::from(none_passed)])
        {
            if !hints.contains(hint) {
                hints.push(hint.clone());
            }
        }
        let cost = self
            .passes()
            .map(|entry| entry.cost)
            .fold(Cost::default(), Cost::max);
        hints.extend(grader::over_published_limits(
            self.grader.contest.judge,
            cost,
        ));
        hints
    }
}
