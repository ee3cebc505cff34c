//! A test as a program gets it. However the test was saved, it is written anew in a judge's exact
//! format, because that is all that a contestant's program has to read.

use std::io::Read;

use super::contest::{Case, Contest};
use super::grid::Grid;
use crate::error::{Error, Result};
use crate::input::buffer::decoder;

pub(crate) struct Test {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    /// What the program reads.
    pub(crate) input: Vec<u8>,
    /// Whether `input` differs from the bytes that were saved.
    pub(crate) is_rewritten: bool,
    /// The judge whose format `input` has, if that is not the one who gives the marks.
    pub(crate) other_judge: Option<&'static str>,
}

impl Test {
    /// Makes the test at `index` in a suite.
    pub(crate) fn generated(contest: Contest, case: Case, index: usize) -> Result<Self> {
        let grid = contest.grid(case)?;
        Ok(Self {
            name: case.numbered(index),
            input: contest.input(&grid)?,
            grid,
            is_rewritten: false,
            other_judge: None,
        })
    }

    /// Reads a test in any form that the solver accepts. One that is in another judge's format stays in
    /// it, since the program was most likely written for the site that the tests came from.
    pub(crate) fn saved(contest: Contest, name: String, text: &[u8]) -> Result<Self> {
        let grid = contest.read(text)?;
        let other = other_format(contest, &grid, text)?;
        let input = other.unwrap_or(contest).input(&grid)?;
        Ok(Self {
            name,
            grid,
            is_rewritten: input != text,
            input,
            other_judge: other.map(|other| other.judge.name),
        })
    }
}

/// Finds another judge in whose format `text` is, if its encoding and blanks are ignored. `grid` is what
/// `text` holds.
fn other_format(contest: Contest, grid: &Grid, text: &[u8]) -> Result<Option<Contest>> {
    for other in contest.other_judges() {
        let is_allowed = |cell| other.judge.cells.contains(cell);
        if other.judge.has_form_for(grid.size())
            && grid.cells().iter().all(is_allowed)
            && without_blanks(text)? == without_blanks(&other.input(grid)?)?
        {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

fn without_blanks(text: &[u8]) -> Result<Vec<u8>> {
    let mut decoded = Vec::new();
    decoder(text).read_to_end(&mut decoded).map_err(Error::io)?;
    decoded.retain(u8::is_ascii_graphic);
    Ok(decoded)
}
