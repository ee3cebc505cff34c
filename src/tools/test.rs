//! A test as a program gets it. However the test was saved, it is written anew in a judge's exact
//! format, because that is all that a contestant's program has to read.

use super::contest::{Case, Contest};
use super::grid::Grid;
use super::judge_rules::SizeForm;
use crate::error::Result;
use crate::input::{Lines, pasted};

pub(crate) struct Test {
    pub(crate) name: String,
    /// The cells of `input`, whose letter case may differ from that of the saved test.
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
        let mut grid = contest.read(text)?;
        let other = other_format(contest, &grid, text)?;
        let target = other.unwrap_or(contest);
        adopt_letter_case(target, &mut grid);
        let input = target.input(&grid)?;
        Ok(Self {
            name,
            grid,
            is_rewritten: input != text,
            input,
            other_judge: other.map(|other| other.judge.name),
        })
    }
}

/// Finds another judge who writes the size line as `text` does, and allows every cell of its `grid`.
fn other_format(contest: Contest, grid: &Grid, text: &[u8]) -> Result<Option<Contest>> {
    let mut lines = Lines::of_bytes(text)?;
    pasted::skip_title(&mut lines)?;
    let cells = lines.current().cells().flatten();
    let numbers = cells.map_while(|cell| str::from_utf8(cell.text).ok()?.parse::<usize>().ok());
    // The size line must be one number, and that must be the side, since a lone `22` may mean 2×2.
    let text_gives_side = numbers.eq([grid.size().rows]);
    Ok(contest.other_judges().find(|other| {
        let judge_gives_side = other.judge.size_form == SizeForm::SideOfSquare;
        judge_gives_side == text_gives_side && other.judge.allows_cells_of(grid)
    }))
}

/// Converts the letters to the case that the `target` judge uses. A right program may rely on that case,
/// as in `count[letter - 'a']`.
fn adopt_letter_case(target: Contest, grid: &mut Grid) {
    let mut others = target.other_judges();
    if let Some(origin) = others.find(|other| other.judge.allows_cells_of(grid)) {
        for cell in grid.cells_mut() {
            *cell = target.judge.translate(*cell, origin.judge);
        }
    }
}
