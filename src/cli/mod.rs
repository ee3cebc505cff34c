//! The command line: one file for each command, and what they share.

mod failure;
mod files;
mod options;
mod solve;
mod usage;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Args, FromArgMatches, value_parser};

use crate::puzzles::PUZZLES;

const EXAMPLES: &str = "Examples:
  gridpuzzles sunflowers table.txt
  echo 2 5 qwert yuiop | gridpuzzles pohlepko --json";

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let mut command = command();
    let matches = command.try_get_matches_from_mut(&arguments);
    let code = matches.as_ref().map(dispatch);
    let code = match code {
        Ok(Ok(code)) => code,
        Ok(Err(error)) => usage::report(&error, &command, &arguments),
        Err(error) => usage::report(error, &command, &arguments),
    };
    ExitCode::from(code)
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
    let color = Arg::new("color")
        .long("color")
        .value_name("WHEN")
        .help("When to use colour; auto honours NO_COLOR")
        .value_parser(value_parser!(clap::ColorChoice))
        .default_value("auto")
        .display_order(100)
        .global(true);
    clap::Command::new("gridpuzzles")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .arg(color)
        .subcommands(solvers)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .max_term_width(100)
}

fn dispatch(matches: &ArgMatches) -> Result<u8, clap::Error> {
    options::set_color(matches.get_one("color").copied());
    let (name, matches) = matches.subcommand().unwrap();
    let puzzle = crate::puzzles::find(name).unwrap();
    let solve = solve::Solve::from_arg_matches(matches)?;
    let format = solve.format.get();
    Ok(solve
        .run(puzzle)
        .unwrap_or_else(|error| failure::report(error, format)))
}
