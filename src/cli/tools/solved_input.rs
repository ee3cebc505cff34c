//! An input file with its answer, against which other files are judged.

use std::cell::OnceCell;
use std::path::Path;

use crate::cli::failure::{Failure, Result};
use crate::cli::files::{self, Input};
use crate::cli::message::{self, Notes};
use crate::error::Error;
use crate::input::MmapMode;
use crate::tools::checker::{Diagnosis, Submission, Verdict};
use crate::tools::grid::Grid;
use crate::tools::puzzle::{Puzzle, whole_grid};

pub(super) struct SolvedInput<'a> {
    puzzle: &'a dyn Puzzle,
    input: Input<'a>,
    notes: Notes,
    answer: Vec<u8>,
    /// Read only to explain a wrong answer, and kept here because the diagnosis borrows it.
    grid: OnceCell<Grid>,
}

impl<'a> SolvedInput<'a> {
    pub(super) fn open(puzzle: &'a dyn Puzzle, path: &'a Path, notes: Notes) -> Result<Self> {
        let mut input = Input::open(path, MmapMode::Auto, puzzle.input_form(), notes)?;
        input.source.keep_what_is_read();
        let (answer, grid) = (
            input.parse(|lines| puzzle.answer(lines, whole_grid()))?,
            OnceCell::new(),
        );
        Ok(Self {
            puzzle,
            input,
            notes,
            answer,
            grid,
        })
    }

    pub(super) fn read(&self, path: &Path) -> Result<Submission<'_>> {
        let output = Input::open(path, MmapMode::Never, "the output", self.notes)?;
        let submission = Submission::read(output.source.buffer(), &self.answer);
        submission.map_err(|error| files::blame(path, Error::io(error)))
    }

    pub(super) fn explain(&self, submission: &Submission) -> Result<Diagnosis<'_>> {
        submission.explain(|text| {
            let grid = self.input.parse_again(|lines| self.puzzle.read(lines))?;
            let grid = self.grid.get_or_init(|| grid);
            Ok(self.puzzle.explain(grid, &self.answer, text)?)
        })
    }

    /// Fails unless the answer that the jury stored at `path` is right.
    pub(super) fn verify_answer(&self, path: &Path) -> Result<()> {
        let mut stored = self.read(path)?;
        stored.forgive_encoding();
        if stored.verdict() == Verdict::Accepted {
            return Ok(());
        }
        let (file, cause) = (message::input_name(path), self.explain(&stored)?.message);
        let message = format!("the judge's answer is itself wrong: {cause}");
        Err(Failure::Answer { file, message })
    }
}
