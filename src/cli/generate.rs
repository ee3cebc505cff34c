//! `gridpuzzles generate`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};

use super::failure::Usage;
use super::files;
use super::options::ContestArgs;
use crate::cases::Contest;
use crate::grid::Size;
use crate::output::diagnostic;
use crate::output::style::BOLD;
use crate::puzzle::Shape;
use crate::random::fresh_seed;
use crate::wording::{counted, grouped, printable_path, quoted};

pub(super) const EXAMPLES: &str = "Examples:
  gridpuzzles generate pohlepko --list
  gridpuzzles generate pohlepko --shape two-letters --size 5x8 --seed 1
  gridpuzzles generate sunflowers --suite tests";

#[derive(Args)]
pub(super) struct Generate {
    #[command(flatten)]
    contest: ContestArgs,

    /// The kind of input; see --list
    #[arg(long, value_name = "NAME", default_value = "random")]
    shape: String,

    /// The side of a square, or rows and columns; it may pass the judge's bounds
    #[arg(long, value_name = "N|NxM", default_value = "10", value_parser = size)]
    size: Size,

    /// The same seed gives the same bytes [default: a fresh one, named on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Write to FILE, which is replaced only by a whole result
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a test set into DIR, as NN-name.in and NN-name.out; never overwrites a file
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["shape", "size", "output"])]
    suite: Option<PathBuf>,

    /// List the shapes, and what each catches
    #[arg(long, conflicts_with_all = ["shape", "size", "seed", "output", "suite"])]
    list: bool,
}

impl Generate {
    pub(super) fn run(&self) -> Result<u8> {
        let contest = self.contest.get()?;
        let shapes = contest.puzzle.catalogue().shapes;
        if self.list {
            let line =
                |shape: &Shape| format!("{BOLD}{:16}{BOLD:#}{}\n", shape.name, shape.catches);
            files::print(&String::from_iter(shapes.iter().map(line)))?;
        } else if let Some(folder) = &self.suite {
            write_suite(contest, folder, self.seed())?;
        } else {
            let Some(shape) = shapes.iter().find(|shape| shape.name == self.shape) else {
                let names = Vec::from_iter(shapes.iter().map(|shape| shape.name));
                let message = format!(
                    "{} has no shape {}",
                    contest.puzzle.name(),
                    quoted(self.shape.as_bytes())
                );
                bail!(Usage::new(
                    message,
                    format!("its shapes are {}", names.join(", "))
                ));
            };
            check_size(contest, self.size)?;
            let cells = contest.cells(shape, self.size, self.seed());
            files::write(self.output.as_deref(), |out| {
                contest.write(self.size, cells, out)
            })?;
        }
        Ok(0)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            diagnostic::note(&format!("repeat with --seed {seed}"));
            seed
        })
    }
}

fn check_size(Contest { puzzle, judge }: Contest, size: Size) -> Result<()> {
    let limit = puzzle.catalogue().longest_side;
    let past_limit = format!("size {size} is past the limit of {} a side", grouped(limit));
    ensure!(
        size.longest_side() <= limit,
        Usage::new(past_limit, "the solver would refuse it")
    );
    let not_square = format!(
        "size {size} is not square, as every input of {} is",
        judge.name
    );
    ensure!(
        judge.has_form_for(size),
        Usage::new(not_square, "give one number")
    );
    Ok(())
}

fn write_suite(contest: Contest, folder: &Path, seed: u64) -> Result<()> {
    let cases = contest
        .suite(seed)
        .into_iter()
        .zip(1..)
        .map(|(case, number)| {
            (
                case,
                ["in", "out"]
                    .map(|ending| folder.join(format!("{number:02}-{}.{ending}", case.name()))),
            )
        });
    let cases = Vec::from_iter(cases);
    // Looking first leaves no half suite behind.
    if let Some(taken) = cases
        .iter()
        .flat_map(|(_, paths)| paths)
        .find(|path| path.symlink_metadata().is_ok())
    {
        let message = format!(
            "{} exists, and a suite never overwrites a file",
            printable_path(taken)
        );
        bail!(Usage::new(
            message,
            "choose another folder, or delete the old suite"
        ));
    }
    fs::create_dir_all(folder).with_context(|| files::cannot_write(Some(folder)))?;
    for (case, paths) in &cases {
        let grid = contest.grid(*case)?;
        for (path, content) in paths
            .iter()
            .zip([contest.input(&grid)?, contest.puzzle.answer(&grid)?])
        {
            let mut file =
                File::create_new(path).with_context(|| files::cannot_write(Some(path)))?;
            // A file cut short by a full disk would pass for a test.
            let written = file
                .write_all(&content)
                .inspect_err(|_| _ = fs::remove_file(path));
            written.with_context(|| files::cannot_write(Some(path)))?;
        }
    }
    diagnostic::note(&format!(
        "wrote {} to {}",
        counted(cases.len(), "case"),
        printable_path(folder)
    ));
    Ok(())
}

fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse(), columns.parse()) {
        (Ok(rows @ 1..), Ok(columns @ 1..)) => Ok(Size::new(rows, columns)),
        _ => Err("expected a size from 1 up, such as 100 or 3x2000"),
    }
}
