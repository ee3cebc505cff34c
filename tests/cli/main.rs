//! Tests through the real binary: a module for each command, and some for what they share.

mod advice;
mod cases;
mod check;
mod conduct;
mod downloads;
#[cfg(unix)]
mod formats;
mod generate;
mod help;
#[cfg(target_os = "linux")]
mod hints;
mod many;
#[cfg(unix)]
mod marking;
mod overwrite;
#[cfg(unix)]
mod readme;
#[cfg(unix)]
mod rewriting;
mod score;
mod show;
mod solve;
#[cfg(unix)]
mod streams;
mod stress;
#[cfg(target_os = "linux")]
mod supervision;
mod support;
#[cfg(target_os = "linux")]
mod trouble;
mod validate;
#[cfg(windows)]
mod windows;
mod word_order;
