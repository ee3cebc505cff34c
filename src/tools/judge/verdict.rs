//! What a judge says of a run, and why.

use std::fmt;

use serde::Serialize;

use crate::tools::picture::Picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    Crash,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "presentation error",
            Self::Crash => "crash",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
        })
    }
}

pub(crate) struct Diagnosis<'a> {
    pub(crate) message: String,
    pub(crate) picture: Option<Picture<'a>>,
}

impl From<String> for Diagnosis<'_> {
    fn from(message: String) -> Self {
        let picture = None;
        Self { message, picture }
    }
}
