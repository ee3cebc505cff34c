//! An input file with its answer, against which other files are judged.

use std::cell::OnceCell;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::cli::failure::CommandError;
use crate::cli::files::{self, Input};
use crate::cli::notes::Notes;
use crate::error::{self, Error, ErrorKind};
use crate::input::Lines;
use crate::input::source::MmapMode;
use crate::tools::checker::{Diagnosis, Submission, Verdict};
use crate::tools::grid::Grid;
use crate::tools::puzzle::{Puzzle, whole_grid};

pub(super) struct SolvedInput<'a> {
    puzzle: &'a dyn Puzzle,
    input: Input<'a>,
    notes: Notes,
    answer: Vec<u8>,
    /// The grid is read only to explain a wrong answer. It is kept here because the diagnosis
    /// borrows it.
    grid: OnceCell<Grid>,
}

impl<'a> SolvedInput<'a> {
    pub(super) fn open(puzzle: &'a dyn Puzzle, path: &'a Path, notes: Notes) -> Result<Self> {
        let mut input = Input::open(path, MmapMode::Auto, puzzle.input_form(), notes)?;
        input.source.keep_what_is_read();
        let answer = input.parse(|lines| puzzle.answer(lines, whole_grid()))?;
        Ok(Self {
            puzzle,
            input,
            notes,
            answer,
            grid: OnceCell::new(),
        })
    }

    /// The input's bytes, even if they came from a pipe.
    pub(super) fn into_text(self) -> Result<Vec<u8>> {
        let copy = self.input.source.take_copy();
        copy.with_context(|| files::reading(self.input.path))
    }

    pub(super) fn read_output(&self, path: &Path) -> Result<Submission<'_>> {
        let output = Input::open(path, MmapMode::Never, "the output", self.notes)?;
        Submission::read(output.source.buffer(), &self.answer).with_context(|| files::reading(path))
    }

    pub(super) fn explain(&self, submission: &Submission) -> Result<Diagnosis<'_>> {
        submission.explain(|text| {
            let grid = self
                .read_grid()
                .with_context(|| files::reading(self.input.path))?;
            let grid = self.grid.get_or_init(|| grid);
            Ok(self.puzzle.explain(grid, &self.answer, text)?)
        })
    }

    /// A mapped file may have changed since it was solved. So the grid is read from a copy, which must
    /// still have the same answer.
    fn read_grid(&self) -> error::Result<Grid> {
        let copy = self.input.source.take_copy()?;
        match self
            .puzzle
            .answer(&mut Lines::of_bytes(&copy)?, whole_grid())
        {
            Ok(answer) if answer == self.answer => self.puzzle.read(&mut Lines::of_bytes(&copy)?),
            Err(error) if error.kind == ErrorKind::Memory => Err(error),
            _ => Err(Error::new(
                ErrorKind::Io,
                "the file changed while it was read",
            )),
        }
    }

    /// Fails unless `stored`, which was read from the answer file at `path`, is right.
    pub(super) fn verify_answer(&self, path: &Path, mut stored: Submission) -> Result<()> {
        stored.forgive_encoding();
        if stored.verdict() != Verdict::Accepted {
            let cause = self.explain(&stored)?.message;
            bail!(CommandError::WrongStoredAnswer {
                file: files::input_name(path),
                message: format!("the judge's answer is itself wrong: {cause}"),
            });
        }
        Ok(())
    }
}
