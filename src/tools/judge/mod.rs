//! A contest's rules: what it promises of an input, and what it accepts as an output.

mod compare;
mod rules;
mod verdict;

pub(crate) use compare::{Submission, lines, tokens};
pub(crate) use rules::{JudgeRules, PublishedLimits, SizeForm, Subtask, Violation};
pub(crate) use verdict::{Diagnosis, Verdict};
