//! `gridpuzzles generate`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use super::contest_args::{SubtaskArgs, find_name};
use crate::cli::failure::usage_error;
use crate::cli::message::BOLD;
use crate::cli::notes::{Content, Notes};
use crate::cli::{exit, files};
use crate::output::{Format, printable_path};
use crate::support::cleanup::Cleanup;
use crate::support::size::Size;
use crate::support::text::{counted, grouped};
use crate::tools::contest::Contest;
use crate::tools::random::fresh_seed;

pub(crate) const EXAMPLES: &str = "Examples:
  gridpuzzles generate pohlepko --list
  gridpuzzles generate pohlepko --shape two-letters --size 5x8 --seed 1
  gridpuzzles generate sunflowers --suite tests";

#[derive(Args)]
pub(crate) struct Generate {
    #[command(flatten)]
    contest: SubtaskArgs,

    /// The kind of input; --list names them all [default: random, or no-ties in that subtask]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,

    /// N for a square, or NxM for N rows and M columns; it may be larger than the judge allows
    #[arg(long, value_name = "N|NxM", default_value = "10", value_parser = parse_size)]
    size: Size,

    /// The same seed always gives the same input [default: a new seed, printed to standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a whole set of tests into DIR, as NN-name.in and NN-name.out; no file is overwritten
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["shape", "size", "output"])]
    suite: Option<PathBuf>,

    /// List the shapes, each with the mistakes that it catches
    #[arg(long, conflicts_with_all = ["shape", "size", "seed", "output", "suite"])]
    list: bool,
}

impl Generate {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        if self.list {
            list_shapes(contest)?;
        } else if let Some(folder) = &self.suite {
            write_suite(contest, folder, self.seed())?;
        } else {
            self.write_one(contest)?;
        }
        Ok(exit::DONE)
    }

    fn write_one(&self, contest: Contest) -> Result<()> {
        let shapes = contest.shapes();
        let names = Vec::from_iter(shapes.iter().map(|shape| shape.name));
        let wanted = self.shape.as_deref().unwrap_or(names[0]);
        let owner = contest
            .subtask
            .map_or(contest.puzzle.name(), |subtask| subtask.name);
        let shape = &shapes[find_name(wanted, &names, "shape", owner)?];
        check_size(contest, self.size)?;

        let cells = contest.cells(shape, self.size, self.seed())?;
        let output = self.output.as_deref();
        Notes::new(Format::Text).print_if_misnamed(output, Content::Input);
        files::write(output, |out| contest.write(self.size, cells, out))
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            Notes::new(Format::Text).print(&format!("repeat with --seed {seed}"));
            seed
        })
    }
}

fn list_shapes(contest: Contest) -> Result<()> {
    let mut text = String::new();
    for shape in contest.shapes() {
        text += &format!("{BOLD}{:16}{BOLD:#}{}\n", shape.name, shape.catches);
    }
    files::print(&text)
}

fn check_size(Contest { puzzle, judge, .. }: Contest, size: Size) -> Result<()> {
    let limit = puzzle.longest_side();
    if size.longest_side() > limit {
        let message = format!(
            "size {size} is too large: a side can be at most {}",
            grouped(limit)
        );
        return Err(usage_error(message, "choose a size that the solver reads"));
    }
    if !judge.has_form_for(size) {
        let message = format!(
            "size {size} is not square, but every input of {} is",
            judge.name
        );
        return Err(usage_error(message, "give one number"));
    }
    Ok(())
}

/// Writes all the files of a suite, or leaves none.
fn write_suite(contest: Contest, folder: &Path, seed: u64) -> Result<()> {
    let cases = contest.suite(seed);
    let paths = |index: usize| {
        let name = cases[index].numbered(index);
        ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
    };
    let mut all_paths = (0..cases.len()).flat_map(paths);
    if let Some(taken) = all_paths.find(|path| path.symlink_metadata().is_ok()) {
        let taken = printable_path(&taken);
        let message = format!("{taken} exists, and a suite never overwrites a file");
        return Err(usage_error(
            message,
            "choose another folder, or delete the old suite",
        ));
    }

    let mut cleanup = Cleanup::new();
    cleanup
        .create_folder(folder)
        .with_context(|| files::writing(Some(folder)))?;
    for (index, &case) in cases.iter().enumerate() {
        let input = contest.input(&contest.grid(case)?)?;
        let answer = contest.answer(&input)?;
        for (path, content) in paths(index).iter().zip([input, answer]) {
            cleanup
                .create_file(path)
                .and_then(|mut file| file.write_all(&content))
                .with_context(|| files::writing(Some(path)))?;
        }
    }
    cleanup.cancel();
    let count = counted(cases.len(), "case");
    Notes::new(Format::Text).print(&format!("wrote {count} to {}", printable_path(folder)));
    Ok(())
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse(), columns.parse()) {
        (Ok(rows @ 1..), Ok(columns @ 1..)) => Ok(Size::new(rows, columns)),
        _ => Err("expected a size from 1 up, such as 100 or 3x2000"),
    }
}
