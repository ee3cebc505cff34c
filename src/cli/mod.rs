//! The command line: one file for each command, and what they share.

mod clap_error;
mod exit;
mod failure;
mod files;
mod manual;
mod message;
mod options;
mod solve;
mod style;
mod tools;

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Args, FromArgMatches, Subcommand, value_parser};

use self::tools::{check, generate, score, show, stress, validate};
use crate::output::Format;
use crate::tools::puzzle::Puzzle;
use crate::tools::{PUZZLES, find};

const EXAMPLES: &str = "Examples:
  gridpuzzles sunflowers table.txt
  echo 2 5 qwert yuiop | gridpuzzles pohlepko --json
  gridpuzzles stress pohlepko -- ./mine";

// The commands besides the solvers. `defer` builds the arguments of the chosen one only.
#[derive(Subcommand)]
#[command(defer = true)]
enum Tool {
    /// Draw a puzzle with its answer, for a terminal or as SVG
    #[command(after_help = show::EXAMPLES)]
    Show(show::Show),
    /// Make a valid input, or a whole test suite
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Generate),
    /// Hold input files to a judge's format and bounds, to the byte
    #[command(after_help = validate::EXAMPLES)]
    Validate(validate::Validate),
    /// Judge an output, and say why it is wrong
    #[command(after_help = check::EXAMPLES)]
    Check(check::Check),
    /// Find the smallest input that breaks a program
    #[command(after_help = stress::EXAMPLES)]
    Stress(stress::Stress),
    /// Give a program marks, from a whole set of tests
    #[command(after_help = score::EXAMPLES)]
    Score(score::Score),
    /// Print a completion script for a shell
    #[command(after_help = manual::COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = manual::MAN_EXAMPLES)]
    Man,
}

/// Runs the command that the process's arguments name, and returns its exit code.
pub fn run() -> u8 {
    // cmd and PowerShell leave wildcards to the program.
    #[cfg(windows)]
    let arguments = Vec::from_iter(wild::args_os());
    #[cfg(not(windows))]
    let arguments = Vec::from_iter(std::env::args_os());
    let outcome = match solver_call(&arguments) {
        Some((puzzle, matches)) => solve(puzzle, &matches),
        None => command()
            .try_get_matches_from(&arguments)
            .and_then(|matches| dispatch(&matches)),
    };
    outcome.unwrap_or_else(|error| clap_error::report(&error, &command(), &arguments))
}

fn command() -> clap::Command {
    let solvers = PUZZLES.map(|puzzle| {
        let help = puzzle.help();
        clap::Command::new(puzzle.name())
            .about(help.summary)
            .long_about(help.description)
            .after_help(help.examples)
            .defer(solve::Solve::augment_args)
    });
    Tool::augment_subcommands(root().subcommands(solvers))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .max_term_width(100)
}

/// What holds for the arguments of every command.
fn root() -> clap::Command {
    let color = Arg::new("color")
        .long("color")
        .value_name("WHEN")
        .help("When to use colour; auto honours NO_COLOR")
        .value_parser(value_parser!(clap::ColorChoice))
        .default_value("auto")
        .display_order(100)
        .global(true);
    clap::Command::new("gridpuzzles")
        .arg(color)
        .args_override_self(true)
}

/// Parses a call of a solver without building the other commands, which would add a twentieth to a
/// contest-sized run. Help and errors are left to the whole [`command`].
fn solver_call(arguments: &[OsString]) -> Option<(&'static dyn Puzzle, ArgMatches)> {
    let puzzle = find(arguments.get(1)?.to_str()?)?;
    let solver = solve::Solve::augment_args(root().disable_help_flag(true));
    Some((puzzle, solver.try_get_matches_from(&arguments[1..]).ok()?))
}

fn solve(puzzle: &dyn Puzzle, matches: &ArgMatches) -> Result<exit::Code, clap::Error> {
    options::set_color(matches.get_one("color").copied());
    let solve = solve::Solve::from_arg_matches(matches)?;
    Ok(solve
        .run(puzzle)
        .unwrap_or_else(|failure| failure.report(solve.format.get())))
}

fn dispatch(matches: &ArgMatches) -> Result<exit::Code, clap::Error> {
    if let Some((name, matches)) = matches.subcommand()
        && let Some(puzzle) = find(name)
    {
        return solve(puzzle, matches);
    }
    options::set_color(matches.get_one("color").copied());
    let tool = Tool::from_arg_matches(matches)?;
    let (outcome, format) = match &tool {
        Tool::Show(show) => (show.run(), Format::Text),
        Tool::Generate(generate) => (generate.run(), Format::Text),
        Tool::Validate(validate) => (validate.run(), Format::Text),
        Tool::Check(check) => return Ok(check.run()),
        Tool::Stress(stress) => (stress.run(), stress.format.get()),
        Tool::Score(score) => (score.run(), score.format.get()),
        Tool::Completions { shell } => (manual::completions(command(), *shell), Format::Text),
        Tool::Man => (manual::man(command()), Format::Text),
    };
    Ok(outcome.unwrap_or_else(|failure| failure.report(format)))
}

#[test]
fn the_definitions_are_consistent() {
    let mut command = command();
    command.build();
    command.debug_assert();
}

#[test]
fn a_solver_alone_parses_as_it_does_among_the_commands() {
    let words = [
        "a",
        "-",
        "--",
        "help",
        "-H",
        "-i",
        "-ob",
        "--json",
        "-fjson",
        "--mmap",
        "never",
        "--color",
        "--color=never",
        "-h",
        "--version",
        "--size",
    ];
    let values = |matches: &ArgMatches| {
        let raw = |id: &clap::Id| matches.get_raw(id.as_str()).map(Vec::from_iter);
        let mut values = Vec::from_iter(matches.ids().map(|id| format!("{id} {:?}", raw(id))));
        values.sort();
        values
    };
    for [a, b] in words.iter().flat_map(|a| words.map(|b| [*a, b])) {
        for last in ["c", "--json", a] {
            let arguments = ["gridpuzzles", "pohlepko", a, b, last].map(OsString::from);
            let whole = command().try_get_matches_from(&arguments).ok();
            assert_eq!(
                solver_call(&arguments).map(|(_, matches)| values(&matches)),
                whole.map(|matches| values(matches.subcommand().unwrap().1)),
                "{arguments:?}"
            );
        }
    }
}
