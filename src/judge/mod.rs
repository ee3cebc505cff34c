//! A contest's rules: what it promises of an input, and what it accepts as an output.

mod compare;
mod rules;

pub(crate) use compare::{Submission, Verdict, lines, tokens};
pub(crate) use rules::{Judge, SizeForm};
