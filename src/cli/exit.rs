//! The exit codes.

pub(crate) type Code = u8;

pub(crate) const DONE: Code = 0;
pub(crate) const BAD_INPUT: Code = 1;
/// The output or the program under test is wrong.
pub(crate) const FAULT_FOUND: Code = 1;
/// Bad usage, a file that cannot be read or written, or no memory left.
pub(crate) const CANNOT_RUN: Code = 2;

// `check` has testlib's codes.
pub(crate) const WRONG_LINE_BREAKS: Code = 2;
/// Anything that is not the contestant's fault.
pub(crate) const NO_VERDICT: Code = 3;
