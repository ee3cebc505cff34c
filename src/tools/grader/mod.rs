//! Someone's program on one input: the verdict, its cause, and hints. `stress` and `score` share it.

mod examiner;
mod hints;
pub(crate) mod stderr;

pub(crate) use examiner::{Examiner, Trial};
pub(crate) use hints::{Origin, did_not_repeat, hints, over_published_limits};
