//! A puzzle as one judge sets it: its test cases, and their text.

use std::io::{self, Write};

use crate::error::{Error, ErrorKind, Location, Result};
use crate::input::Lines;
use crate::output::FallibleWriter;
use crate::support::memory::{ensure_room, filled, reserve};
use crate::support::size::{Position, Size};
use crate::tools::grid::Grid;
use crate::tools::judge_rules::{JudgeRules, Subtask, Violation};
use crate::tools::puzzle::{CellMaker, Puzzle, Shape, whole_grid};
use crate::tools::random::Random;
use crate::tools::strict::StrictReader;

/// The short side of a thin grid: the least that keeps two paths apart.
const THIN: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Contest {
    pub(crate) puzzle: &'static dyn Puzzle,
    pub(crate) judge: &'static JudgeRules,
    /// Only its inputs are valid, and made.
    pub(crate) subtask: Option<&'static Subtask>,
}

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
    /// Its name at `index` in a suite.
    pub(crate) fn numbered(self, index: usize) -> String {
        format!("{:02}-{}", index + 1, self.name())
    }

    pub(crate) fn shape(self) -> Option<&'static Shape> {
        match self {
            Self::Sample(_) => None,
            Self::Shaped { shape, .. } => Some(shape),
        }
    }

    /// Fit for a file name.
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
    /// Finds the first byte at which `input` leaves the judge's form and bounds, and then
    /// the first cell that breaks the subtask's rule.
    pub(crate) fn validate(self, input: &[u8]) -> Result<()> {
        let mut file = StrictReader::new(input);
        let size = self.judge.validate_size_line(&mut file)?;
        self.puzzle.validate_rows(&mut file, size, self.judge)?;
        file.end()?;
        let Some(subtask) = self.subtask else {
            return Ok(());
        };
        let grid = self.read(input)?;
        let Some(Violation { at, message }) = (subtask.first_violation)(&grid) else {
            return Ok(());
        };
        let mut up_to_cell = Vec::new();
        self.puzzle
            .write_row(&grid.row(at.row)[..=at.column], &mut up_to_cell);
        let (line, end) = (
            input.split(|&byte| byte == b'\n').nth(at.row + 1),
            up_to_cell.len() - 1,
        );
        let location = Location::new(at.row as u64 + 2, line.unwrap_or(&up_to_cell), end - 1..end);
        Err(Error::new(
            ErrorKind::Cell,
            format!("not in the subtask {}: {message}", subtask.name),
        )
        .at(location))
    }

    pub(crate) fn read(self, input: &[u8]) -> Result<Grid> {
        self.puzzle.read(&mut Lines::of_bytes(input)?)
    }

    pub(crate) fn answer(self, input: &[u8]) -> Result<Vec<u8>> {
        self.puzzle
            .answer(&mut Lines::of_bytes(input)?, whole_grid())
    }

    pub(crate) fn shapes(self) -> &'static [Shape] {
        self.subtask
            .map_or(self.puzzle.shapes(), |subtask| subtask.shapes)
    }

    /// From the samples up to the judge's largest size.
    pub(crate) fn suite(self, seed: u64) -> Vec<Case> {
        let (least, most) = (*self.judge.sides.start(), *self.judge.sides.end());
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

    pub(crate) fn samples(self) -> Vec<Case> {
        let count = self.puzzle.samples().len() + self.judge.samples.len();
        let breaks_rule = |case, subtask: &Subtask| {
            self.grid(case)
                .is_ok_and(|grid| (subtask.first_violation)(&grid).is_some())
        };
        let samples = (0..count).map(Case::Sample);
        samples
            .filter(|&case| {
                !self
                    .subtask
                    .is_some_and(|subtask| breaks_rule(case, subtask))
            })
            .collect()
    }

    /// The chosen shapes, in each of the sizes that the judge allows.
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
        Ok(match case {
            Case::Shaped { shape, size, seed } => {
                Grid::from_fn(size, self.cells(shape, size, seed)?)
            }
            Case::Sample(index) => {
                let samples = [self.puzzle.samples(), self.judge.samples].concat();
                let sample = self.read(samples[index].as_bytes())?;
                let size = self.judge.fit(sample.size());
                let translate = self.translation();
                Grid::from_fn(size, |at| translate(sample[at]))
            }
        }?)
    }

    pub(crate) fn cells(self, shape: &Shape, size: Size, seed: u64) -> Result<CellMaker> {
        ensure_room(size.rows + size.columns)?;
        let label = format!("{} {} {}", shape.name, size.rows, size.columns);
        let mut cell = (shape.make)(size, Random::labelled(seed, &label));
        let translate = self.translation();
        Ok(Box::new(move |at| translate(cell(at))))
    }

    /// From the default judge's cells to this one's, such as from small letters to capitals.
    fn translation(self) -> impl Fn(u32) -> u32 {
        let from = *self.puzzle.judges()[0].cells.start();
        let to = *self.judge.cells.start();
        move |cell| cell - from + to
    }

    /// Writes an input in the judge's form, a row at a time.
    pub(crate) fn write(
        self,
        size: Size,
        mut cell: impl FnMut(Position) -> u32,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(self.judge.size_line(size).as_bytes())?;
        let (mut cells, mut text) = (filled(size.columns, 0)?, Vec::new());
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

/// Wide, tall and square.
pub(crate) fn rung(side: usize) -> [Size; 3] {
    [
        Size::new(THIN, side),
        Size::new(side, THIN),
        Size::square(side),
    ]
}
