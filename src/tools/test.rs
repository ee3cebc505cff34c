//! A test as a program gets it. However the test was saved, it is written anew in a judge's exact
//! format, because that is all that a contestant's program has to read.

use std::path::PathBuf;

use super::contest::{Case, Contest};
use super::grid::Grid;
use super::judge_rules::SizeForm;
use crate::error::{Error, ErrorKind, Result};
use crate::input::{Lines, pasted};
use crate::support::size::Size;

pub(crate) struct Test {
    /// This is a path because a saved test is named after its file, and must be escaped like one.
    pub(crate) name: PathBuf,
    /// The cells of `input`, whose letter case may differ from that of the saved test.
    pub(crate) grid: Grid,
    /// What the program reads.
    pub(crate) input: Vec<u8>,
    /// Whether `input` differs from the bytes that were saved.
    pub(crate) is_rewritten: bool,
}

impl Test {
    /// Makes the test at `index` in a suite.
    pub(crate) fn generated(contest: Contest, case: Case, index: usize) -> Result<Self> {
        let grid = contest.grid(case)?;
        Ok(Self {
            name: case.numbered(index).into(),
            input: contest.input(&grid)?,
            grid,
            is_rewritten: false,
        })
    }

    /// Reads a test in any form that the solver accepts, and writes it in the format of the `target`
    /// judge. The test may exceed that judge's bounds, as long as its size line can express the size.
    pub(crate) fn saved(target: Contest, name: PathBuf, text: &[u8]) -> Result<Self> {
        let mut grid = target.read(text)?;
        let size = grid.size();
        if !target.judge.has_form_for(size) {
            return Err(not_square(target, size));
        }
        adopt_letter_case(target, &mut grid);
        let input = target.input(&grid)?;
        Ok(Self {
            name,
            grid,
            is_rewritten: input != text,
            input,
        })
    }
}

fn not_square(target: Contest, size: Size) -> Error {
    let name = target.judge.name.to_uppercase();
    let message = format!("the board is {size}, but {name}'s boards are square");
    let mut hint = "make the board square, or leave out this test".to_owned();
    let mut others = target.other_judges().map(|other| other.judge);
    if let Some(judge) = others.find(|judge| judge.has_form_for(size)) {
        let size_line = judge.size_form.notation();
        hint += &format!(
            "; for programs that read `{size_line}`, use {}",
            judge.advised_option()
        );
    }
    Error::new(ErrorKind::Size, message).with_hint(hint)
}

/// Whether the saved test `text` has the judge's size line and letter case. Its layout and the judge's
/// bounds do not matter.
pub(crate) fn has_format_of(contest: Contest, text: &[u8]) -> Result<bool> {
    let numbers = numbers_on_size_line(text)?;
    let judge_gives_only_side = contest.judge.size_form == SizeForm::SideOfSquare;
    // This rules out most tests before their boards, which may be large, are read.
    if judge_gives_only_side && numbers.len() != 1 {
        return Ok(false);
    }
    let grid = contest.read(text)?;
    // One number is not enough: it must equal the side, since a lone `22` may mean 2×2.
    let text_gives_only_side = numbers == [grid.size().rows];
    Ok(text_gives_only_side == judge_gives_only_side && contest.judge.allows_cells_of(&grid))
}

fn numbers_on_size_line(text: &[u8]) -> Result<Vec<usize>> {
    let mut lines = Lines::of_bytes(text)?;
    pasted::skip_title(&mut lines)?;
    let cells = lines.current().cells().flatten();
    let numbers = cells.map_while(|cell| str::from_utf8(cell.text).ok()?.parse().ok());
    Ok(numbers.collect())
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
