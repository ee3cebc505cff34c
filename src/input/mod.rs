//! Bytes become lines, and lines become cells.
//!
//! Every form of file that people save is understood here, once, for all puzzles and commands.

mod buffer;
mod cells;
pub(crate) mod likely_causes;
mod line;
mod lines;
mod mmap;
mod number;
mod padding;
mod pasted;
mod row_format;
mod source;
mod strided_rows;

pub(crate) use buffer::{ByteOrderMark, InputBuffer};
pub(crate) use cells::{Cell, Cells};
pub(crate) use line::Line;
pub(crate) use lines::{Bookmark, Lines, MOST_BLANKS};
pub(crate) use row_format::RowFormat;
pub(crate) use source::{MmapMode, Source, as_file};
pub(crate) use strided_rows::{BATCH_BYTES, StridedRows};
