//! The main job, `gridpuzzles sunflowers` and `gridpuzzles pohlepko`: open each input, solve it,
//! and write its answer.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};

use super::failure::Failure;
use super::files::{self, Input, unless_dash};
use super::notes::Notes;
use super::overwrite::{self, Writing, is_same_file};
use super::{TextOrJson, exit};
use crate::input::source::MmapMode;
use crate::input::{Lines, ParseOptions};
use crate::output::{
    Format, WithFileName, forgive_closed_pipe, printable_path, write_table, write_word,
};
use crate::pohlepko::Wanted;
use crate::support::text::{counted, grouped};
use crate::{error, pohlepko, sunflowers};

pub(super) const SUNFLOWERS_EXAMPLES: &str = "Examples:
  gridpuzzles sunflowers < in.txt
  gridpuzzles sunflowers --json tests/*.in
  echo 2 2 1 9 3 | gridpuzzles sunflowers --json";

pub(super) const POHLEPKO_EXAMPLES: &str = "Examples:
  gridpuzzles pohlepko --input board.txt
  gridpuzzles pohlepko --json tests/*.in
  echo 2 5 qwert yuiop | gridpuzzles pohlepko --json";

/// What differs between the two commands.
#[derive(Clone, Copy)]
pub(super) struct Solver {
    input_form: &'static str,
    solve: fn(&mut Lines, Format) -> error::Result<Answer>,
}

/// A function that writes an answer. It borrows nothing from the input, so the input can be closed
/// before the output is opened.
type Answer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

pub(super) const SUNFLOWERS: Solver = Solver {
    input_form: sunflowers::INPUT_FORM,
    solve: |lines, format| {
        let solution = sunflowers::solve(lines, ParseOptions::default())?;
        Ok(Box::new(move |out| write_table(&solution, format, out)))
    },
};

pub(super) const POHLEPKO: Solver = Solver {
    input_form: pohlepko::INPUT_FORM,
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
    /// The files to solve; with no file, or with `-`, standard input is read
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Read one input from FILE; if this is repeated, only the last one is read
    #[arg(short, long, value_name = "FILE", conflicts_with = "files")]
    input: Vec<PathBuf>,

    /// Put the file's name in each result, even if there is only one file
    #[arg(short = 'H', long)]
    with_filename: bool,

    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pub(super) format: TextOrJson,

    /// Whether to map the input into memory, which is faster for large files
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    mmap: MmapMode,
}

impl Solve {
    pub(super) fn run(&self, solver: Solver) -> Result<exit::Code> {
        let format = self.format.get();
        let notes = Notes::new(format);
        let mut inputs = Vec::from_iter(self.files.iter().map(PathBuf::as_path));
        if inputs.is_empty() {
            let advice = "to solve several files, give them without -i";
            inputs.push(files::last_input(&self.input, notes, advice));
        }
        let output = self.output.as_deref().and_then(unless_dash);
        // As with `sort -o`, one file may be solved in place, since it is read before it is replaced.
        let is_in_place = !self.labels_results()
            && output.is_some_and(|output| is_same_file(unless_dash(inputs[0]), output));
        if !is_in_place {
            overwrite::guard(output, Writing::Result, &inputs)?;
        }
        // This warns of `-o answer.json` without `--json`.
        notes.print_if_misnamed(output, format.into());

        if self.labels_results() {
            return self.solve_each(solver, &inputs, output);
        }
        let answer = self.solve(solver, inputs[0])?;
        files::write(output, answer)?;
        Ok(exit::DONE)
    }

    fn labels_results(&self) -> bool {
        self.with_filename || self.files.len() > 1
    }

    fn solve(&self, solver: Solver, path: &Path) -> Result<Answer> {
        let format = self.format.get();
        let notes = Notes {
            format,
            name_the_file: self.labels_results(),
        };
        let input = Input::open(path, self.mmap, solver.input_form, notes)?;
        input.parse(|lines| (solver.solve)(lines, format))
    }

    /// Writes each result under its file's name. A bad file does not stop the rest, and the exit
    /// code is the highest of any file.
    fn solve_each(
        &self,
        solver: Solver,
        inputs: &[&Path],
        output: Option<&Path>,
    ) -> Result<exit::Code> {
        let format = self.format.get();
        let mut error_codes = Vec::new();
        let solve = |input| {
            self.solve(solver, input)
                .map_err(|error| Box::new(Failure::of(&error)))
        };
        // The iterator is lazy, so each file is solved only after the one before it is written.
        let mut results = inputs
            .iter()
            .map(|&input| (input, solve(input)))
            .inspect(|(_, outcome)| {
                if let Err(failure) = outcome {
                    error_codes.push(failure.code);
                }
            })
            .filter_map(|(input, outcome)| Some((input, result_to_write(outcome, format)?)))
            .peekable();

        // The output is opened only when there is a result, so that a failed run leaves it alone.
        if results.peek().is_some() {
            files::write(output, |out| write_results(results, format, out))?;
        }

        if let Some(output) = output.filter(|_| format == Format::Json && !error_codes.is_empty()) {
            let failed = grouped(error_codes.len());
            let all = counted(inputs.len(), "file");
            let output = printable_path(output);
            Notes::new(format).print(&format!(
                "{failed} of {all} failed; the errors are in {output}"
            ));
        }
        Ok(error_codes.into_iter().max().unwrap_or(exit::DONE))
    }
}

/// In JSON, an error is a result too. In text, it goes to standard error at once.
fn result_to_write(outcome: Result<Answer, Box<Failure>>, format: Format) -> Option<Answer> {
    match (outcome, format) {
        (Ok(answer), _) => Some(answer),
        (Err(failure), Format::Json) => {
            let line = failure.render(format);
            Some(Box::new(move |out| out.write_all(line.as_bytes())))
        }
        (Err(failure), Format::Text) => {
            failure.report(format);
            None
        }
    }
}

fn write_results<'a>(
    results: impl Iterator<Item = (&'a Path, Answer)>,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (input, answer) in results {
        let mut out = WithFileName::new(out, input, format);
        // Flushing after each file keeps the results in order with the errors.
        let written = answer(&mut out).and_then(|()| out.flush());
        // After a closed pipe the other files are still solved, for the exit code.
        written.or_else(forgive_closed_pipe)?;
    }
    Ok(())
}
