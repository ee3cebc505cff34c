//! One run of someone's program, within limits. This is not a sandbox.

mod capture;
#[cfg(target_os = "linux")]
mod descendants;
mod launch;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod program;
mod run;

pub(crate) use launch::Language;
pub(crate) use platform::{describe_crash, shell_line, shell_word, stack_advice};
pub(crate) use program::{MOST_OUTPUT, Program};
pub(crate) use run::{Cost, Ending, Limits, Run};
