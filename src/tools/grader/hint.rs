//! A hint, tagged with its kind of advice. [`super::hints`] chooses the hints for a run.

use std::fmt;

use crate::tools::judge_rules::{JudgeRules, PublishedLimits};

/// `Display` gives the whole hint, as the program's author reads it in `stress` and `score`. The variant
/// decides which advice a row of `mark` leaves out: see `hint_for_row`.
pub(crate) enum Hint {
    /// What a run showed. It may advise only a change to the source, such as "remove every prompt".
    Finding(String),
    /// Advice on how to build or run the program, such as a compiler's flag or another interpreter.
    BuildOrRun(&'static str),
    /// The program seems to read the input format of another `judge`.
    OtherFormat {
        finding: String,
        judge: &'static JudgeRules,
    },
    /// The program passed, but not within the `published` limits.
    OverPublishedLimits {
        finding: String,
        published: &'static PublishedLimits,
    },
}

impl Hint {
    pub(super) fn finding(text: impl Into<String>) -> Self {
        Self::Finding(text.into())
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Finding(finding) => out.write_str(finding),
            Self::BuildOrRun(advice) => out.write_str(advice),
            Self::OtherFormat { finding, judge } => {
                let name = judge.name;
                let option = judge.advised_option();
                write!(out, "{finding}; if it was written for {name}, add {option}")
            }
            Self::OverPublishedLimits { finding, published } => {
                let seconds = published.time.as_secs_f64();
                let megabytes = published.memory_mb;
                let options = format!("--time-limit {seconds} --memory-limit {megabytes}");
                write!(out, "{finding}; to apply those limits, add `{options}`")
            }
        }
    }
}
