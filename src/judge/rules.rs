//! The form and bounds of a judge's inputs.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::grid::Size;
use crate::input::Strict;

pub(crate) struct Judge {
    pub(crate) name: &'static str,
    pub(crate) size_form: SizeForm,
    pub(crate) sides: RangeInclusive<usize>,
    pub(crate) cells: RangeInclusive<u32>,
}

/// What the first line of an input holds.
#[derive(PartialEq, Eq)]
pub(crate) enum SizeForm {
    SideOfSquare,
    RowsAndColumns,
}

impl Judge {
    /// Whether the size line can say `size`, be it within the bounds or not.
    pub(crate) fn has_form_for(&self, size: Size) -> bool {
        self.size_form == SizeForm::RowsAndColumns || size.rows == size.columns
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

    pub(crate) fn validate_size_line(&self, file: &mut Strict) -> Result<Size> {
        let sides = || *self.sides.start() as u32..=*self.sides.end() as u32;
        let mut size = Size::square(file.number("the size N", sides())? as usize);
        if self.size_form == SizeForm::RowsAndColumns {
            file.space()?;
            size.columns = file.number("the size M", sides())? as usize;
        }
        file.line_end().map(|()| size)
    }
}
