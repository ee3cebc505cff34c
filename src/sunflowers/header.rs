//! What the first line says of a table, and the errors of rows that do not keep to it.

use super::likely_causes::{COUNT_OF_TABLES, SEVERAL_TABLES, thousands};
use super::table::Table;
use crate::error::{Error, LikelyCause, Location};
use crate::input::likely_causes::{
    COLUMN_NUMBERS, ROW_LABELS, count_up, empty_last_cell, numbers_the_columns, words,
};
use crate::input::{Cell, Line};
use crate::support::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    SizeAndRows,
    OnlyRows,
    OneLine,
}

pub(super) struct Header {
    pub(super) layout: Layout,
    pub(super) side: usize,
    pub(super) location: Location,
    /// The last line that was skipped as a title.
    pub(super) title: Option<Vec<u8>>,
    /// What a first line that is a row may have, should its width prove wrong.
    pub(super) thousands: Option<LikelyCause>,
    pub(super) empty_last_cell: Option<LikelyCause>,
}

impl Header {
    /// `line` has these `heights`, and would be row `row`.
    pub(super) fn wrong_width(&self, line: Line, row: usize, heights: &[u32]) -> Error {
        let (side, count) = (self.side, heights.len());
        let spans = || line.cells().flatten().map(Cell::span);
        let end = spans().last().map_or(0, |last| last.end);
        let span = spans().nth(side).map_or(end..end, |extra| extra.start..end);
        let is_label = heights[0] == 0 || (heights[0] == 1 && line.text.contains(&b','));
        let looks = thousands(line)
            .filter(|_| count > side)
            .or_else(|| match row {
                1 if side == 1 => Some(COUNT_OF_TABLES),
                _ if count < side
                    && let Some(empty) = empty_last_cell(line.text) =>
                {
                    Some(empty)
                }
                1 if count == 1 => Some(SEVERAL_TABLES),
                1 | 2 if count == side + 1 && is_label => Some(ROW_LABELS),
                _ => self.thousands.clone(),
            });
        let error = Error::wrong_width(row, count, "height", side).at(line.location(span));
        self.advise(error.with_hint(format!("give each row {side} heights, or correct the size")))
            .with_likely_cause(looks)
    }

    pub(super) fn too_few_rows(&self, table: &Table) -> Error {
        let error = self.advise(Error::too_few_rows(table.len(), self.side, &self.location));
        if self.layout != Layout::OnlyRows {
            return error;
        }
        let title = self
            .title
            .as_deref()
            .filter(|title| words(title).count() == self.side);
        let is_header = |title: &[u8]| {
            numbers_the_columns(title) || !words(title).any(|word| word[0].is_ascii_digit())
        };
        let has_labels =
            table.len() + 1 == self.side && count_up(table.rows.rows().map(|row| row[0]));
        let is_whole_table = |row: &[u32]| u64::from(row[0]).pow(2) + 1 == row.len() as u64;
        error.with_likely_cause(match title {
            _ if has_labels && title.is_none_or(is_header) => Some(ROW_LABELS),
            Some(title) => Some(LikelyCause::owned(
                format!("the skipped line {} may be a row", quoted(title)),
                "correct its first cell if it is one, and else add the missing rows",
            )),
            None if table.len() > 1 && table.rows.rows().all(is_whole_table) => {
                Some(SEVERAL_TABLES)
            }
            None => self.thousands.clone(),
        })
    }

    /// `line` follows a full table. If it holds more heights, a `misfit` was no wrapped row.
    pub(super) fn left_over(&self, line: Line, table: &Table, misfit: Option<Error>) -> Error {
        let error = line.after_last_row(self.side);
        if !line.starts_with_number() {
            return error;
        }
        let looks = match self.layout {
            Layout::SizeAndRows if self.side == 1 => Some(COUNT_OF_TABLES),
            _ if line.cells().count() == 1 => Some(SEVERAL_TABLES),
            Layout::OnlyRows if self.empty_last_cell.is_some() => self.empty_last_cell.clone(),
            Layout::OnlyRows if count_up(table.rows.row(0).iter().copied()) => Some(COLUMN_NUMBERS),
            _ => None,
        };
        misfit.unwrap_or_else(|| self.advise(error).with_likely_cause(looks))
    }

    /// Without a size line, advice about the size would mislead.
    fn advise(&self, error: Error) -> Error {
        match (self.layout, self.side) {
            (Layout::OnlyRows, side) => error.with_hint(format!(
                "with no size line, the first line is a row: give the file just {side} rows of {side} heights"
            )),
            _ => error,
        }
    }
}
