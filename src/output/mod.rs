//! Results, as text or JSON, and where they go.

mod destination;
mod format;
mod named;

pub(crate) use destination::{forgive_closed_pipe, is_same_file, write_to};
pub(crate) use format::{Format, write_json};
pub(crate) use named::WithFileName;
