//! Results, as text or JSON, and errors that read like rustc's.

mod ascending;
mod bands;
mod destination;
pub(crate) mod diagnostic;
mod progress;
pub(crate) mod style;

use std::io::{self, Write};

use serde::Serialize;

pub(crate) use ascending::{LONGEST_NUMBER, format_ascending};
pub(crate) use bands::write_bands;
pub(crate) use destination::{print, write_to};
pub(crate) use progress::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

/// Writes one object on one line.
pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // This conversion keeps a broken pipe recognisable.
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    out.write_all(b"\n")
}
