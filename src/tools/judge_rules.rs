//! A judge's form, bounds, limits and points.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::error::Result;
use crate::support::size::{Position, Size};
use crate::tools::grid::Grid;
use crate::tools::puzzle::Shape;
use crate::tools::strict::StrictReader;

pub(crate) struct JudgeRules {
    pub(crate) name: &'static str,
    pub(crate) size_form: SizeForm,
    /// From 1 at the least.
    pub(crate) sides: RangeInclusive<usize>,
    pub(crate) cells: RangeInclusive<u32>,
    /// Those that it has beside the puzzle's, written like them.
    pub(crate) samples: &'static [&'static str],
    pub(crate) published: PublishedLimits,
    /// For passing every test, where that is known.
    pub(crate) points: Option<u32>,
    pub(crate) subtasks: &'static [Subtask],
}

/// The limits that a site gives for the problem.
pub(crate) struct PublishedLimits {
    pub(crate) site: &'static str,
    pub(crate) time: Duration,
    pub(crate) memory_mb: u64,
}

/// Points for passing all tests that meet a rule.
pub(crate) struct Subtask {
    pub(crate) name: &'static str,
    pub(crate) points: u32,
    pub(crate) first_violation: fn(&Grid) -> Option<Violation>,
    /// They meet the rule at every size. The first is the default.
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

impl JudgeRules {
    /// Whether the size line can say `size`, be it within the bounds or not.
    pub(crate) fn has_form_for(&self, size: Size) -> bool {
        self.size_form == SizeForm::RowsAndColumns || size.rows == size.columns
    }

    /// `size`, or the largest square in it if it must be one.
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

    /// More bytes than any valid input has, if no cell is longer than its value in decimal.
    pub(crate) fn longest_input(&self) -> usize {
        let cell = self.cells.end().to_string().len() + 1;
        Size::square(self.sides.end() + 10).cells() * cell
    }

    pub(crate) fn size_line(&self, size: Size) -> String {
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
        file.line_end().map(|()| size)
    }
}
