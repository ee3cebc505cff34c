//! What an online judge specifies for a puzzle: the input format, bounds, limits and points.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::error::Result;
use crate::support::size::{Position, Size};
use crate::tools::grid::Grid;
use crate::tools::puzzle::Shape;
use crate::tools::strict::StrictReader;

pub(crate) struct JudgeRules {
    pub(crate) name: &'static str,
    /// What `--help` says about it.
    pub(crate) description: &'static str,
    pub(crate) size_form: SizeForm,
    /// The allowed numbers of rows and of columns. The range must not include 0.
    pub(crate) sides: RangeInclusive<usize>,
    pub(crate) cells: RangeInclusive<u32>,
    /// The judge's additional samples, in the same notation as the puzzle's own.
    pub(crate) samples: &'static [&'static str],
    pub(crate) published: PublishedLimits,
    /// The points for passing every test, if the judge gives any.
    pub(crate) points: Option<u32>,
    pub(crate) subtasks: &'static [Subtask],
}

/// The limits that a site gives for the problem.
pub(crate) struct PublishedLimits {
    pub(crate) site: &'static str,
    pub(crate) time: Duration,
    pub(crate) memory_mb: u64,
    /// Whether the site gave other languages higher limits. If not, these cover every language.
    pub(crate) only_c_and_cpp: bool,
}

impl fmt::Display for PublishedLimits {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let site = self.site;
        let seconds = self.time.as_secs_f64();
        let megabytes = self.memory_mb;
        write!(out, "{site} published {seconds} s and {megabytes} MB")?;
        if self.only_c_and_cpp {
            write!(out, " for C and C++")?;
        }
        Ok(())
    }
}

/// Points for passing all tests that meet a rule.
pub(crate) struct Subtask {
    pub(crate) name: &'static str,
    /// What `--help` says about it.
    pub(crate) description: &'static str,
    pub(crate) points: u32,
    pub(crate) first_violation: fn(&Grid) -> Option<Violation>,
    /// These shapes meet the rule at every size. The first is the default.
    pub(crate) shapes: &'static [Shape],
}

/// A cell that breaks a subtask's rule.
pub(crate) struct Violation {
    pub(crate) at: Position,
    pub(crate) message: String,
}

/// What the first line of an input holds.
#[derive(PartialEq, Eq)]
pub(crate) enum SizeForm {
    SideOfSquare,
    RowsAndColumns,
}

impl SizeForm {
    /// The size line as a problem statement writes it.
    pub(crate) fn notation(&self) -> &'static str {
        match self {
            Self::SideOfSquare => "N",
            Self::RowsAndColumns => "N M",
        }
    }
}

impl JudgeRules {
    /// The option that chooses this judge, for use in advice. A warning follows if the judge gives no
    /// points, because following the advice would then empty the column `points` of `mark`.
    pub(crate) fn advised_option(&self) -> String {
        let option = format!("`--judge {}`", self.name);
        match self.points {
            Some(_) => option,
            None => option + " (which gives no points)",
        }
    }

    /// Whether the size line can express `size`, ignoring the bounds. A single N cannot mean 2×3.
    pub(crate) fn has_form_for(&self, size: Size) -> bool {
        self.size_form == SizeForm::RowsAndColumns || size.rows == size.columns
    }

    /// Returns `size`, or the largest square inside it if the judge allows only squares.
    pub(crate) fn fit(&self, size: Size) -> Size {
        if self.has_form_for(size) {
            size
        } else {
            Size::square(size.rows.min(size.columns))
        }
    }

    pub(crate) fn admits(&self, size: Size) -> bool {
        self.has_form_for(size)
            && self.sides.contains(&size.rows)
            && self.sides.contains(&size.columns)
    }

    pub(crate) fn allows_cells_of(&self, grid: &Grid) -> bool {
        grid.cells().iter().all(|cell| self.cells.contains(cell))
    }

    /// Converts a `cell` in the range of the judge `from` to this judge's, for example from lowercase
    /// to uppercase.
    pub(crate) fn translate(&self, cell: u32, from: &Self) -> u32 {
        cell - from.cells.start() + self.cells.start()
    }

    /// An upper bound on the bytes in a valid input. It assumes that no cell is written with more
    /// characters than its value has decimal digits.
    pub(crate) fn longest_input(&self) -> usize {
        let cell = self.cells.end().to_string().len() + 1;
        Size::square(self.sides.end() + 10).cells() * cell
    }

    pub(crate) fn size_line(&self, size: Size) -> String {
        debug_assert!(self.has_form_for(size));
        match self.size_form {
            SizeForm::SideOfSquare => format!("{}\n", size.rows),
            SizeForm::RowsAndColumns => format!("{} {}\n", size.rows, size.columns),
        }
    }

    pub(crate) fn validate_size_line(&self, file: &mut StrictReader) -> Result<Size> {
        let sides = || *self.sides.start() as u32..=*self.sides.end() as u32;
        let mut size = Size::square(file.number("the size N", sides())? as usize);
        if self.size_form == SizeForm::RowsAndColumns {
            file.space()?;
            size.columns = file.number("the size M", sides())? as usize;
        }
        file.line_end()?;
        Ok(size)
    }
}
