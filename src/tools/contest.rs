//! A puzzle together with one judge's rules. This module makes, writes and validates its inputs.

use std::io::{self, Write};

use crate::error::{Error, ErrorKind, Location, Result};
use crate::input::Lines;
use crate::support::memory::{FallibleWriter, ensure_room, filled, reserve};
use crate::support::size::{Position, Size};
use crate::tools::grid::Grid;
use crate::tools::judge_rules::{JudgeRules, Subtask, Violation};
use crate::tools::puzzle::{CellMaker, Puzzle, Shape, whole_grid};
use crate::tools::random::Random;
use crate::tools::strict::StrictReader;

/// The short side of a thin grid. With 3, two paths can run along its edges without touching.
const THIN: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Contest {
    pub(crate) puzzle: &'static dyn Puzzle,
    pub(crate) judge: &'static JudgeRules,
    /// Whether the user named the judge, even the default one. If not, saved tests may keep another
    /// judge's format.
    pub(crate) is_judge_named: bool,
    /// If a subtask is chosen, only inputs that meet its rule are valid, and only those are made.
    pub(crate) subtask: Option<&'static Subtask>,
}

/// A recipe for one test input.
#[derive(Clone, Copy)]
pub(crate) enum Case {
    Sample(usize),
    Shaped {
        shape: &'static Shape,
        size: Size,
        seed: u64,
    },
}

impl Case {
    /// The case's name at `index` in a suite, such as `01-sample-1`.
    pub(crate) fn numbered(self, index: usize) -> String {
        format!("{:02}-{}", index + 1, self.name())
    }

    pub(crate) fn shape(self) -> Option<&'static Shape> {
        match self {
            Self::Sample(_) => None,
            Self::Shaped { shape, .. } => Some(shape),
        }
    }

    /// A name that can be used for a file, such as `sample-1` or `random-7x12`.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Sample(index) => format!("sample-{}", index + 1),
            Self::Shaped { shape, size, .. } => {
                format!("{}-{}x{}", shape.name, size.rows, size.columns)
            }
        }
    }
}

impl Contest {
    /// Checks that `input` follows the judge's format and bounds exactly, and then that it meets
    /// the subtask's rule. The error points at the first fault.
    pub(crate) fn validate(self, input: &[u8]) -> Result<()> {
        self.validate_format(input)?;
        match self.subtask {
            Some(subtask) => self.validate_subtask(input, subtask),
            None => Ok(()),
        }
    }

    fn validate_format(self, input: &[u8]) -> Result<()> {
        let mut file = StrictReader::new(input);
        let size = self.judge.validate_size_line(&mut file)?;
        self.puzzle.validate_rows(&mut file, size, self.judge)?;
        file.end()
    }

    fn validate_subtask(self, input: &[u8], subtask: &Subtask) -> Result<()> {
        let grid = self.read(input)?;
        let Some(Violation { at, message }) = (subtask.first_violation)(&grid) else {
            return Ok(());
        };
        let message = format!("not in the subtask {}: {message}", subtask.name);
        Err(Error::new(ErrorKind::Cell, message).at(self.locate_cell(input, &grid, at)))
    }

    /// Finds the last byte of the cell `at` in `input`, which must be in the judge's exact format.
    fn locate_cell(self, input: &[u8], grid: &Grid, at: Position) -> Location {
        // Writing the row up to the cell shows how far into its line the cell ends.
        let mut up_to_cell = Vec::new();
        self.puzzle
            .write_row(&grid.row(at.row)[..=at.column], &mut up_to_cell);
        let end = up_to_cell.len() - "\n".len();

        // The size line comes before the rows.
        let line_index = at.row + 1;
        let line = input.split(|&byte| byte == b'\n').nth(line_index);
        Location::new(
            line_index as u64 + 1,
            line.unwrap_or(&up_to_cell),
            end - 1..end,
        )
    }

    pub(crate) fn read(self, input: &[u8]) -> Result<Grid> {
        self.puzzle.read(&mut Lines::of_bytes(input)?)
    }

    pub(crate) fn answer(self, input: &[u8]) -> Result<Vec<u8>> {
        self.puzzle
            .answer(&mut Lines::of_bytes(input)?, whole_grid())
    }

    /// The same puzzle as each of its other judges sets it.
    pub(crate) fn other_judges(self) -> impl Iterator<Item = Self> {
        let others = self
            .puzzle
            .judges()
            .iter()
            .filter(move |judge| judge.name != self.judge.name);
        others.map(move |judge| Self {
            judge,
            subtask: None,
            ..self
        })
    }

    pub(crate) fn shapes(self) -> &'static [Shape] {
        self.subtask
            .map_or(self.puzzle.shapes(), |subtask| subtask.shapes)
    }

    /// The cases of a test suite, from the samples up to the judge's largest size.
    pub(crate) fn suite(self, seed: u64) -> Vec<Case> {
        let least = *self.judge.sides.start();
        let most = *self.judge.sides.end();
        let small = [
            Size::square(least),
            Size::new(least, most),
            Size::new(most, least),
        ];
        let medium = [Size::square(5), Size::new(7, 12), Size::square(41)];
        let mut cases = self.samples();
        cases.extend(self.cross(&small, seed, |shape| shape.varied));
        cases.extend(self.cross(&medium, seed, |_| true));
        cases.extend(self.cross(&rung(most), seed, |shape| shape.hard));
        cases
    }

    /// The puzzle's and the judge's samples, without those that break the subtask's rule.
    pub(crate) fn samples(self) -> Vec<Case> {
        let count = self.puzzle.samples().len() + self.judge.samples.len();
        (0..count)
            .map(Case::Sample)
            .filter(|&case| !self.breaks_subtask_rule(case))
            .collect()
    }

    fn breaks_subtask_rule(self, case: Case) -> bool {
        let Some(subtask) = self.subtask else {
            return false;
        };
        self.grid(case)
            .is_ok_and(|grid| (subtask.first_violation)(&grid).is_some())
    }

    /// A case that even a wrong program is likely to pass, if it can read the judge's format. Apart from
    /// that format, it is the same for every judge and subtask. The seed is one for which Pohlepko's
    /// default shape gives a board without ties, so a greedy walk solves it:
    ///
    /// ```text
    /// gqx
    /// cqk
    /// slg
    /// ```
    pub(crate) fn easy_case(self) -> Case {
        Case::Shaped {
            shape: &self.puzzle.shapes()[0],
            size: Size::square(3),
            seed: 0,
        }
    }

    /// Pairs each of the `sizes` that the judge allows with each `chosen` shape.
    pub(crate) fn cross(
        self,
        sizes: &[Size],
        seed: u64,
        chosen: fn(&Shape) -> bool,
    ) -> impl Iterator<Item = Case> {
        let sizes = sizes.iter().filter(move |&&size| self.judge.admits(size));
        sizes.flat_map(move |&size| {
            let shapes = self.shapes().iter();
            let shapes = shapes.filter(move |shape| chosen(shape));
            shapes.map(move |shape| Case::Shaped { shape, size, seed })
        })
    }

    pub(crate) fn grid(self, case: Case) -> Result<Grid> {
        match case {
            Case::Shaped { shape, size, seed } => {
                Ok(Grid::from_fn(size, self.cells(shape, size, seed)?)?)
            }
            Case::Sample(index) => {
                let samples = [self.puzzle.samples(), self.judge.samples].concat();
                let sample = self.read(samples[index].as_bytes())?;
                // For CSES, this cuts the board to a square, and turns the letters into capitals.
                let size = self.judge.fit(sample.size());
                let cell = |at| self.judge.translate(sample[at], self.default_judge());
                Ok(Grid::from_fn(size, cell)?)
            }
        }
    }

    pub(crate) fn cells(self, shape: &Shape, size: Size, seed: u64) -> Result<CellMaker> {
        ensure_room(size.rows + size.columns)?;
        let label = format!("{} {} {}", shape.name, size.rows, size.columns);
        let mut cell = (shape.make)(size, Random::labelled(seed, &label));
        let from = self.default_judge();
        Ok(Box::new(move |at| self.judge.translate(cell(at), from)))
    }

    /// The puzzle's first judge. Shapes and samples use its cells, which are lowercase in Pohlepko.
    fn default_judge(self) -> &'static JudgeRules {
        &self.puzzle.judges()[0]
    }

    /// Writes an input in the judge's format, a row at a time.
    pub(crate) fn write(
        self,
        size: Size,
        mut cell: impl FnMut(Position) -> u32,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(self.judge.size_line(size).as_bytes())?;
        let mut cells = filled(size.columns, 0)?;
        let mut text = Vec::new();
        reserve(&mut text, size.columns + 1)?;
        for row in 0..size.rows {
            for (column, slot) in cells.iter_mut().enumerate() {
                *slot = cell(Position::new(row, column));
            }
            text.clear();
            self.puzzle.write_row(&cells, &mut text);
            out.write_all(&text)?;
        }
        Ok(())
    }

    pub(crate) fn input(self, grid: &Grid) -> Result<Vec<u8>> {
        let mut text = FallibleWriter::default();
        self.write(grid.size(), |at| grid[at], &mut text)
            .map_err(Error::io)?;
        Ok(text.0)
    }
}

/// The wide, the tall and the square size whose longest side is `side`.
pub(crate) fn rung(side: usize) -> [Size; 3] {
    [
        Size::new(THIN, side),
        Size::new(side, THIN),
        Size::square(side),
    ]
}
