//! `gridpuzzles sunflowers` and `gridpuzzles pohlepko`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::exit;
use super::failure::{Failure, Result};
use super::files::{self, Input};
use super::message::Notes;
use super::options::{self, TextOrJson};
use crate::input::MmapMode;
use crate::input::{Lines, ParseOptions};
use crate::output::{Format, WithFileName, forgive_closed_pipe, is_same_file};
use crate::output::{write_table, write_word};
use crate::pohlepko::Wanted;
use crate::support::text::printable_path;
use crate::{error, pohlepko, sunflowers};

pub(super) const SUNFLOWERS_EXAMPLES: &str = "Examples:
  gridpuzzles sunflowers table.txt
  gridpuzzles sunflowers --json tests/*.in
  echo 2 2 1 9 3 | gridpuzzles sunflowers --json";

pub(super) const POHLEPKO_EXAMPLES: &str = "Examples:
  gridpuzzles pohlepko board.txt
  gridpuzzles pohlepko --json tests/*.in
  echo 2 5 qwert yuiop | gridpuzzles pohlepko --json";

/// What differs between the two commands.
#[derive(Clone, Copy)]
pub(super) struct Solver {
    /// What to type, for someone who enters the input at a terminal.
    input_form: &'static str,
    solve: fn(&mut Lines, Format) -> error::Result<Answer>,
}

/// A function that writes an answer. It borrows nothing from the input, so the input can be closed
/// before the output is opened.
type Answer = Box<dyn FnOnce(&mut dyn Write) -> std::io::Result<()>>;

pub(super) const SUNFLOWERS: Solver = Solver {
    input_form: "`N`, then N rows of N heights",
    solve: |lines, format| {
        let solution = sunflowers::solve(lines, ParseOptions::default())?;
        Ok(Box::new(move |out| write_table(&solution, format, out)))
    },
};

pub(super) const POHLEPKO: Solver = Solver {
    input_form: "`N M`, then N rows of M letters",
    solve: |lines, format| {
        let wanted = match format {
            Format::Text => Wanted::Word,
            Format::Json => Wanted::WordAndMoves,
        };
        let solution = pohlepko::solve(lines, ParseOptions::default(), wanted)?;
        Ok(Box::new(move |out| write_word(&solution, format, out)))
    },
};

#[derive(Args)]
pub(super) struct Solve {
    /// The inputs; standard input if left out or `-`
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// The same as one FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "files")]
    input: Vec<PathBuf>,

    /// Name the file in each result, as is done when there are several
    #[arg(short = 'H', long)]
    with_filename: bool,

    /// Write to FILE, which is replaced only by a whole result
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pub(super) format: TextOrJson,

    /// Whether to map the input into memory; auto maps large regular files
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = options::mapping())]
    mmap: MmapMode,
}

impl Solve {
    pub(super) fn run(&self, solver: Solver) -> Result<exit::Code> {
        let notes = Notes::unnamed(self.format.get());
        let advice = "to solve several files, give them without -i";
        let only = [files::last_input(&self.input, notes, advice).to_owned()];
        files::note_misleading_name(self.output.as_deref(), self.format.get().into(), notes);
        let paths = if self.files.is_empty() {
            &only
        } else {
            &self.files[..]
        };
        if self.names_files() {
            return self.solve_each(solver, paths);
        }
        // The input is closed by then, so the output may be the very file that was mapped.
        let answer = self.solve(solver, &paths[0])?;
        files::write(self.output.as_deref(), answer).map(|()| exit::DONE)
    }

    fn names_files(&self) -> bool {
        self.with_filename || self.files.len() > 1
    }

    fn solve(&self, solver: Solver, path: &Path) -> Result<Answer> {
        let (format, name_the_file) = (self.format.get(), self.names_files());
        let notes = Notes {
            format,
            name_the_file,
        };
        Input::open(path, self.mmap, solver.input_form, notes)?
            .parse(|lines| (solver.solve)(lines, format))
    }

    /// Goes on after a bad file, and returns the highest exit code.
    fn solve_each(&self, solver: Solver, paths: &[PathBuf]) -> Result<exit::Code> {
        let (output, format) = (
            self.output.as_deref().and_then(files::named),
            self.format.get(),
        );
        if let Some(output) = output
            && paths
                .iter()
                .any(|path| is_same_file(files::named(path), output))
        {
            let message = format!("the output {} is one of the inputs", printable_path(output));
            return Err(Failure::usage(message, "choose another output"));
        }
        let mut code = exit::DONE;
        let results = paths.iter().filter_map(|path| {
            let result = self.solve(solver, path).or_else(|failure| {
                code = code.max(failure.code());
                error_as_result(&failure, format).ok_or(())
            });
            Some((path, result.ok()?))
        });
        // The output is opened only when there is a result, so that a failed run leaves it alone.
        let mut results = results.peekable();
        if results.peek().is_some() {
            files::write(output, |out| {
                results.try_for_each(|(path, result)| {
                    let mut out = WithFileName::new(out, path, format);
                    // A write for each file keeps short results whole, and in order with the errors.
                    result(&mut out)
                        .and_then(|()| out.flush())
                        .or_else(forgive_closed_pipe)
                })
            })?;
        }
        Ok(code)
    }
}

/// In JSON, a file's error is its line of the output. In text, it goes to standard error.
fn error_as_result(failure: &Failure, format: Format) -> Option<Answer> {
    if format == Format::Text {
        failure.report(format);
        return None;
    }
    let line = failure.render(format);
    Some(Box::new(move |out| out.write_all(line.as_bytes())))
}
