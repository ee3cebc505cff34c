//! The input layer, which both solvers and all the tools share.
//!
//! ```text
//! Source        a file or standard input; a large file is mapped into memory
//!   InputBuffer its unread bytes, as UTF-8, whether they are mapped or still arriving
//!     Lines     a cursor over the lines that are not blank
//!       Line    one line, which splits into cells
//!         Cell  a number or a run of letters, without separators or quotes
//! ```
//!
//! A parser moves through [`Lines`], and has two ways to read a row.
//!
//! - The plain path, [`Line::cells`], knows every separator and quote that is accepted, and writes
//!   the error messages. A new way of writing a row belongs in `cells.rs`, and a new way of writing a
//!   number in `number.rs`.
//! - The SIMD path assumes that a row is written like the one before it, in the same
//!   [`RowFormat`]. It declines any row that is not, and the plain path then reads that row. So the
//!   SIMD code needs no change for a new form. Pohlepko takes many rows at a time this way, as
//!   [`StridedRows`]: `count` rows of one `width`, whose starts are `stride` bytes apart.
//!
//! What may stand above and below the rows, such as a title or a code fence, is in `pasted.rs`.

pub(crate) mod buffer;
mod cells;
pub(crate) mod likely_causes;
mod line;
pub(crate) mod lines;
#[cfg(feature = "cli")]
mod mmap;
pub(crate) mod number;
mod padding;
pub(crate) mod pasted;
mod row_format;
#[cfg(feature = "cli")]
pub(crate) mod source;
mod strided_rows;

use fearless_simd::Level;

pub(crate) use self::buffer::InputBuffer;
pub(crate) use self::cells::{Cell, Cells};
pub(crate) use self::line::Line;
pub(crate) use self::lines::Lines;
pub(crate) use self::row_format::RowFormat;
pub(crate) use self::strided_rows::{BATCH_BYTES, StridedRows};
use crate::error::{Error, ErrorKind, Result};
use crate::support::size::Size;
use crate::support::text::grouped;

/// How a parser is to read. The default is the fastest way, and the solver's own limits.
#[derive(Clone, Copy)]
pub(crate) struct ParseOptions {
    /// The instruction set to use. With `None`, every line takes the plain path, which is what the
    /// tests compare the SIMD paths with.
    pub(crate) simd: Option<Level>,
    /// A larger grid is refused as soon as its size is known.
    pub(crate) most_cells: usize,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self {
            simd: Some(Level::new()),
            most_cells: usize::MAX,
        }
    }
}

impl ParseOptions {
    /// The instruction set for what follows parsing: Pohlepko's sweep, and Sunflowers' order check.
    pub(crate) fn level(self) -> Level {
        self.simd.unwrap_or(Level::baseline())
    }

    /// Fails if a grid of this size has too many cells.
    pub(crate) fn admit(self, size: Size) -> Result<()> {
        if size.cells() <= self.most_cells {
            return Ok(());
        }
        let most = grouped(self.most_cells);
        let message = format!("{size} is past this command's limit of {most} cells");
        let hint = "this command keeps the whole grid in memory; `sunflowers` and `pohlepko` take larger ones";
        Err(Error::new(ErrorKind::Limit, message).with_hint(hint))
    }
}
