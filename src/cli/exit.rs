//! The exit codes.

pub(super) type Code = u8;

pub(super) const DONE: Code = 0;
pub(super) const BAD_INPUT: Code = 1;
/// The output or the program under test is wrong.
pub(super) const FAULT_FOUND: Code = 1;
/// Bad usage, a file that cannot be read or written, or no memory left.
pub(super) const CANNOT_RUN: Code = 2;

// `check` has testlib's codes.
pub(super) const WRONG_LINE_BREAKS: Code = 2;
/// Anything that is not the contestant's fault.
pub(super) const NO_VERDICT: Code = 3;
