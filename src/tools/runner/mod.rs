//! Runs someone's program once, within limits on its time, memory and output. This is no sandbox.

mod capture;
#[cfg(target_os = "linux")]
mod descendants;
mod java;
mod language;
mod launch;
#[cfg(unix)]
mod lifeline;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod program;
#[cfg(unix)]
mod rlimits;
mod shell;
mod streams;
mod usage;

pub(crate) use self::language::Language;
pub(crate) use self::platform::{
    describe_crash, exited_by_itself, is_segmentation_fault, stack_advice,
};
pub(crate) use self::program::{Ending, Program, Run};
pub(crate) use self::shell::{shell_word, shell_words};
pub(crate) use self::streams::writing_temporary_file;
pub(crate) use self::usage::{Cost, Limits};
