//! Bytes become lines, and lines become cells.
//!
//! Every form of file that people save is understood here, once, for all puzzles and commands.

mod batch;
mod cells;
mod habit;
mod line;
mod lines;
mod map;
mod number;
mod padding;
mod source;
mod surroundings;
pub(crate) mod suspects;
mod window;

pub(crate) use batch::{BATCH_BYTES, Batch};
pub(crate) use cells::{Cell, Cells};
pub(crate) use habit::Habit;
pub(crate) use line::Line;
pub(crate) use lines::{Bookmark, Lines, MOST_BLANKS};
pub(crate) use source::{Mapping, Source, as_file};
pub(crate) use window::{ByteOrderMark, Window};
