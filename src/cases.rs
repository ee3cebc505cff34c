//! Test inputs: one of a given shape, the set for a suite, and the series for a stress test.

use std::io::{self, Write};

use crate::grid::{Grid, Position, Size};
use crate::input::{Error, Lines, Result, Window};
use crate::memory::filled;
use crate::puzzle::{Cells, Judge, Puzzle, Shape};
use crate::random::Random;

/// The short side of a thin grid: the least that keeps two paths apart.
const THIN: usize = 3;

/// A puzzle as one judge sets it.
#[derive(Clone, Copy)]
pub(crate) struct Contest {
    pub(crate) puzzle: &'static dyn Puzzle,
    pub(crate) judge: &'static Judge,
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

    /// The samples, every shape at small sizes, random small cases, and a ladder of sizes.
    pub(crate) fn stress_series(self, seed: u64) -> Vec<Case> {
        const RANDOM_CASES: usize = 400;
        const SMALL: usize = 9;
        let (least, most) = (*self.judge.sides.start(), *self.judge.sides.end());
        let mut cases = self.samples();

        let tiny = Size::square(4)
            .positions()
            .map(|at| Size::new(least + at.row, least + at.column));
        let mut small = Vec::from_iter(tiny.chain(rung(SMALL)));
        small.sort_by_key(|size| size.cells());
        cases.extend(self.cross(&small, seed, |_| true));

        let mut random = Random::new(seed);
        let varied = Vec::from_iter(
            self.puzzle
                .catalogue()
                .shapes
                .iter()
                .filter(|shape| shape.varied),
        );
        for _ in 0..RANDOM_CASES {
            let [rows, columns] = [(); 2].map(|()| 2 + random.below(SMALL - 1));
            let size = Size::new(rows, if self.judge.square { rows } else { columns });
            let shape = varied[random.below(varied.len())];
            cases.push(Case::Shaped {
                shape,
                size,
                seed: random.bits() >> 32,
            });
        }

        let halvings = (0..most.ilog2()).rev().map(|halvings| most >> halvings);
        for side in halvings.filter(|&side| side > SMALL) {
            cases.extend(self.cross(&rung(side), seed, |shape| shape.hard));
        }
        cases
    }

    fn samples(self) -> Vec<Case> {
        (0..self.puzzle.catalogue().samples.len())
            .map(Case::Sample)
            .collect()
    }

    /// The chosen shapes, in each of the sizes that the judge's form allows.
    fn cross(
        self,
        sizes: &[Size],
        seed: u64,
        chosen: fn(&Shape) -> bool,
    ) -> impl Iterator<Item = Case> {
        let shapes = self
            .puzzle
            .catalogue()
            .shapes
            .iter()
            .filter(move |shape| chosen(shape));
        let sizes = sizes
            .iter()
            .filter(move |&&size| self.judge.has_form_for(size));
        sizes.flat_map(move |&size| {
            shapes
                .clone()
                .map(move |shape| Case::Shaped { shape, size, seed })
        })
    }

    pub(crate) fn grid(self, case: Case) -> Result<Grid> {
        match case {
            Case::Shaped { shape, size, seed } => {
                Grid::from_fn(size, self.cells(shape, size, seed))
            }
            Case::Sample(index) => {
                let text = self.puzzle.catalogue().samples[index].as_bytes();
                let sample = self.puzzle.read(&mut Lines::new(Window::of_bytes(text))?)?;
                let Size { rows, columns } = sample.size();
                let size = if self.judge.square {
                    Size::square(rows.min(columns))
                } else {
                    sample.size()
                };
                let translate = self.translation();
                Grid::from_fn(size, |at| translate(sample[at]))
            }
        }
        .map_err(Error::memory)
    }

    pub(crate) fn cells(self, shape: &Shape, size: Size, seed: u64) -> Cells {
        let label = format!("{} {} {}", shape.name, size.rows, size.columns);
        let mut cell = (shape.make)(size, Random::labelled(seed, &label));
        let translate = self.translation();
        Box::new(move |at| translate(cell(at)))
    }

    /// From the default judge's cells to this one's, such as from small letters to capitals.
    fn translation(self) -> impl Fn(u32) -> u32 {
        let (from, to) = (
            *self.puzzle.catalogue().judges[0].cells.start(),
            *self.judge.cells.start(),
        );
        move |cell| cell - from + to
    }

    /// Writes an input in the judge's form, a row at a time.
    pub(crate) fn write(
        self,
        size: Size,
        mut cell: impl FnMut(Position) -> u32,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.judge.square {
            writeln!(out, "{}", size.rows)?;
        } else {
            writeln!(out, "{} {}", size.rows, size.columns)?;
        }
        let (mut cells, mut text) = (filled(size.columns, 0)?, Vec::new());
        text.try_reserve(size.columns + 1)?;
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

    pub(crate) fn input(self, grid: &Grid) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        self.write(grid.size(), |at| grid[at], &mut text)?;
        Ok(text)
    }
}

/// Wide, tall and square.
fn rung(side: usize) -> [Size; 3] {
    [
        Size::new(THIN, side),
        Size::new(side, THIN),
        Size::square(side),
    ]
}
