//! An error becomes a message and an exit code.

use std::collections::TryReserveError;
use std::io;

use crate::input::{Error, Kind};
use crate::output::{Format, diagnostic};

pub(super) const BAD_INPUT: u8 = 1;
/// Bad usage, a file that cannot be read or written, or no memory left.
pub(super) const CANNOT_RUN: u8 = 2;

/// A fault in what a file holds.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {error}")]
pub(super) struct BadInput {
    pub(super) file: String,
    pub(super) error: Error,
}

/// Arguments that clap accepts, but that cannot be carried out.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Usage(Error);

impl Usage {
    pub(super) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self(Error::new(Kind::Usage, message).hint(hint))
    }
}

/// Prints `failure` and returns its exit code.
pub(super) fn report(failure: &anyhow::Error, format: Format) -> u8 {
    if let Some(BadInput { file, error }) = failure.downcast_ref() {
        diagnostic::print(&diagnostic::render(error, Some(file), format));
        return BAD_INPUT;
    }
    if let Some(Usage(error)) = failure.downcast_ref() {
        diagnostic::print(&diagnostic::render(error, None, Format::Text));
        return CANNOT_RUN;
    }
    let cause = failure.root_cause();
    let out_of_memory = cause.is::<TryReserveError>()
        || cause
            .downcast_ref()
            .is_some_and(|error: &Error| error.kind == Kind::Memory)
        || cause.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::OutOfMemory);
    let error = if out_of_memory {
        Error::out_of_memory()
    } else {
        Error::new(Kind::Io, format!("{failure:#}"))
    };
    diagnostic::print(&diagnostic::render(&error, None, format));
    CANNOT_RUN
}
