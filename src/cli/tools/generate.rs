//! `gridpuzzles generate`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use crate::cli::failure::{Failure, Result};
use crate::cli::files::Content;
use crate::cli::message::Notes;
use crate::cli::options::{self, SubtaskArgs};
use crate::cli::style::BOLD;
use crate::cli::{exit, files, message};
use crate::output::Format;
use crate::support::cleanup::Cleanup;
use crate::support::size::Size;
use crate::support::text::{counted, grouped, printable_path};
use crate::tools::contest::{Case, Contest};
use crate::tools::puzzle::Shape;
use crate::tools::random::fresh_seed;

pub(crate) const EXAMPLES: &str = "Examples:
  gridpuzzles generate pohlepko --list
  gridpuzzles generate pohlepko --shape two-letters --size 5x8 --seed 1
  gridpuzzles generate sunflowers --suite tests";

#[derive(Args)]
pub(crate) struct Generate {
    #[command(flatten)]
    contest: SubtaskArgs,

    /// The kind of input; see --list [default: the first]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,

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
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        let shapes = contest.shapes();
        if self.list {
            let line =
                |shape: &Shape| format!("{BOLD}{:16}{BOLD:#}{}\n", shape.name, shape.catches);
            files::print(&String::from_iter(shapes.iter().map(line)))?;
        } else if let Some(folder) = &self.suite {
            write_suite(contest, folder, self.seed())?;
        } else {
            let owner = contest
                .subtask
                .map_or(contest.puzzle.name(), |subtask| subtask.name);
            let name = self.shape.as_deref().unwrap_or(shapes[0].name);
            let shape = options::find(owner, "shape", name, shapes, |shape| shape.name)?;
            check_size(contest, self.size)?;
            let cells = contest.cells(shape, self.size, self.seed())?;
            let notes = Notes::unnamed(Format::Text);
            files::note_misleading_name(self.output.as_deref(), Content::Input, notes);
            files::write(self.output.as_deref(), |out| {
                contest.write(self.size, cells, out)
            })?;
        }
        Ok(exit::DONE)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            message::note(&format!("repeat with --seed {seed}"));
            seed
        })
    }
}

fn check_size(Contest { puzzle, judge, .. }: Contest, size: Size) -> Result<()> {
    let limit = puzzle.longest_side();
    if size.longest_side() > limit {
        let message = format!("size {size} is past the limit of {} a side", grouped(limit));
        return Err(Failure::usage(
            message,
            "choose a size that the solver reads",
        ));
    }
    if !judge.has_form_for(size) {
        let message = format!(
            "size {size} is not square, as every input of {} is",
            judge.name
        );
        return Err(Failure::usage(message, "give one number"));
    }
    Ok(())
}

/// Writes all of its files, or leaves none.
fn write_suite(contest: Contest, folder: &Path, seed: u64) -> Result<()> {
    let cases = contest.suite(seed);
    let paths = |(index, case): (usize, &Case)| {
        ["in", "out"].map(|ending| folder.join(format!("{}.{ending}", case.numbered(index))))
    };
    let paths = Vec::from_iter(cases.iter().enumerate().map(paths));
    if let Some(taken) = paths
        .iter()
        .flatten()
        .find(|path| path.symlink_metadata().is_ok())
    {
        let taken = printable_path(taken);
        let message = format!("{taken} exists, and a suite never overwrites a file");
        return Err(Failure::usage(
            message,
            "choose another folder, or delete the old suite",
        ));
    }
    let mut cleanup = Cleanup::new();
    cleanup
        .create_folder(folder)
        .map_err(|error| files::cannot_write(Some(folder), error))?;
    for (&case, paths) in cases.iter().zip(&paths) {
        let input = contest.input(&contest.grid(case)?)?;
        let answer = contest.answer(&input)?;
        for (path, content) in paths.iter().zip([input, answer]) {
            let written = cleanup
                .create_file(path)
                .and_then(|mut file| file.write_all(&content));
            written.map_err(|error| files::cannot_write(Some(path), error))?;
        }
    }
    cleanup.cancel();
    let (count, folder) = (counted(cases.len(), "case"), printable_path(folder));
    message::note(&format!("wrote {count} to {folder}"));
    Ok(())
}

fn size(text: &str) -> std::result::Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse(), columns.parse()) {
        (Ok(rows @ 1..), Ok(columns @ 1..)) => Ok(Size::new(rows, columns)),
        _ => Err("expected a size from 1 up, such as 100 or 3x2000"),
    }
}
