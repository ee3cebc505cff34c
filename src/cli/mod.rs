//! The command line: parses the arguments, runs one command, and reports its error.

mod clap_error;
mod failure;
mod files;
mod manual;
mod message;
mod notes;
mod overwrite;
mod solve;
mod tools;
mod word_order;

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand};

use self::failure::Failure;
use self::notes::Notes;
use self::solve::{POHLEPKO, SUNFLOWERS, Solve};
use self::tools::{check, generate, mark, score, show, stress, validate};
use crate::output::Format;

/// The exit codes. Those of `check` are the ones that testlib's checkers use.
mod exit {
    pub(crate) type Code = u8;

    pub(crate) const DONE: Code = 0;
    pub(crate) const BAD_INPUT: Code = 1;
    /// The output or the program under test is wrong.
    pub(crate) const FAULT_FOUND: Code = 1;
    /// The usage is wrong, a file cannot be read or written, or no memory is left.
    pub(crate) const CANNOT_RUN: Code = 2;
    /// `check` found the right tokens on the wrong lines.
    pub(crate) const WRONG_LINE_BREAKS: Code = 2;
    /// `check` failed for a reason that is not the contestant's fault.
    pub(crate) const NO_VERDICT: Code = 3;
}

const EXAMPLES: &str = "Examples:
  gridpuzzles sunflowers < in.txt
  gridpuzzles pohlepko --input board.txt
  echo 2 5 qwert yuiop | gridpuzzles pohlepko --json
  gridpuzzles stress pohlepko -- ./mine";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES, args_override_self = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; auto uses it at a terminal, unless NO_COLOR is set
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        global = true,
        display_order = 100
    )]
    color: ColorChoice,
}

// With `defer`, clap builds the arguments of only the chosen command, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve Sunflowers: restore a rotated table of numbers
    ///
    /// The numbers in a square table increase along every row and down every column. Someone has
    /// rotated the table by a multiple of 90 degrees. This command prints the original table.
    ///
    /// The input is a line with the size N, and then N rows of N whole numbers.
    #[command(after_help = solve::SUNFLOWERS_EXAMPLES)]
    Sunflowers(Solve),
    /// Solve Pohlepko: find the smallest word along a path through a letter grid
    ///
    /// A path goes from the top left letter to the bottom right one, and each step is right or down.
    /// Of all the words that such paths spell, this command prints the first in dictionary order.
    ///
    /// The input is a line `N M`, and then N rows of M letters. For a square, `N` alone will do.
    #[command(after_help = solve::POHLEPKO_EXAMPLES)]
    Pohlepko(Solve),
    /// Draw a puzzle with its answer, for a terminal or as SVG
    #[command(after_help = show::EXAMPLES)]
    Show(show::Show),
    /// Make a valid input, or a whole test suite
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Generate),
    /// Check that input files follow a judge's format exactly
    #[command(after_help = validate::EXAMPLES)]
    Validate(validate::Validate),
    /// Judge your program's output, and say why it is wrong
    #[command(after_help = check::EXAMPLES)]
    Check(check::Check),
    /// Find a small input on which your program fails
    #[command(after_help = stress::EXAMPLES)]
    Stress(stress::Stress),
    /// Run your program on a set of tests, and count how many it passes
    #[command(after_help = score::EXAMPLES)]
    Score(score::Score),
    /// Compile and score a whole class's programs, and print their marks as CSV
    #[command(after_help = mark::EXAMPLES)]
    Mark(mark::Mark),
    /// Print a script that lets a shell complete these commands
    #[command(after_help = manual::COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = manual::MAN_EXAMPLES)]
    Man,
}

// The choice of format that most commands offer.
#[derive(Args)]
pub(crate) struct TextOrJson {
    /// How to print the result
    #[arg(short, long, default_value = "text")]
    format: Format,

    /// Short for --format json
    #[arg(long, overrides_with = "format")]
    json: bool,
}

impl TextOrJson {
    fn get(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }
}

/// Runs the command that the process's arguments name, and returns its exit code.
pub fn run() -> u8 {
    let arguments = arguments();
    let Cli { command, color } = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => return clap_error::report(&error, &Cli::command(), &arguments),
    };
    message::set_color(color);
    // `pohlepko stress` is valid, as a call to solve the file `stress`, but is seldom meant so.
    if let Some(advice) = word_order::puzzle_before_command(&arguments) {
        Notes::new(command.format()).print(&advice);
    }
    command.run().unwrap_or_else(|error| command.report(&error))
}

impl Command {
    fn run(&self) -> Result<exit::Code> {
        match self {
            Self::Sunflowers(solve) => solve.run(SUNFLOWERS),
            Self::Pohlepko(solve) => solve.run(POHLEPKO),
            Self::Show(show) => show.run(),
            Self::Generate(generate) => generate.run(),
            Self::Validate(validate) => validate.run(),
            Self::Check(check) => check.run(),
            Self::Stress(stress) => stress.run(),
            Self::Score(score) => score.run(),
            Self::Mark(mark) => mark.run(),
            Self::Completions { shell } => manual::completions(Cli::command(), *shell),
            Self::Man => manual::man(Cli::command()),
        }
    }

    fn format(&self) -> Format {
        match self {
            Self::Sunflowers(solve) | Self::Pohlepko(solve) => solve.format.get(),
            Self::Check(check) => check.format.get(),
            Self::Stress(stress) => stress.format.get(),
            Self::Score(score) => score.format.get(),
            Self::Mark(mark) => mark.format.get(),
            _ => Format::Text,
        }
    }

    /// Prints the error that ended the command, and returns the exit code.
    fn report(&self, error: &anyhow::Error) -> exit::Code {
        let failure = Failure::of(error);
        match self {
            // From these commands, the code 1 for a bad input would read as "wrong answer".
            Self::Check(_) => {
                failure.report(self.format());
                exit::NO_VERDICT
            }
            Self::Score(_) | Self::Mark(_) => {
                failure.naming_its_file().report(self.format());
                exit::CANNOT_RUN
            }
            _ => failure.report(self.format()),
        }
    }
}

fn arguments() -> Vec<OsString> {
    // cmd and PowerShell leave it to the program to expand wildcards.
    #[cfg(windows)]
    return wild::args_os().collect();
    #[cfg(not(windows))]
    std::env::args_os().collect()
}

#[test]
fn the_definitions_are_consistent() {
    Cli::command().debug_assert();
}
