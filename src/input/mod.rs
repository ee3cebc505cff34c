//! Bytes become lines, lines become cells, and errors carry their place.
//!
//! Every form of file that people save is understood here, once, for all puzzles and commands.

mod cells;
mod error;
mod line;
mod lines;
#[cfg(unix)]
mod shrink_guard;
mod source;
mod strict;
mod window;

pub(crate) use cells::{Cell, Cells};
pub use error::Error;
pub(crate) use error::{Kind, Place, Result};
pub(crate) use line::Line;
pub(crate) use lines::Lines;
pub(crate) use source::{Mapping, Source, as_file};
pub(crate) use strict::Strict;
pub(crate) use window::Window;
