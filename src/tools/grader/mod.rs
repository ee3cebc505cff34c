//! Someone's program on one input: the verdict, its cause, and hints. `stress` and `score` share it.

mod grade;
mod hints;
pub(crate) mod stderr;

pub(crate) use grade::{GradedRun, Grader};
pub(crate) use hints::{Origin, did_not_repeat, hints, over_published_limits};
