//! Advice for common mistakes in the order of the arguments.

use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, CommandFactory, Subcommand};

use super::{Cli, Command};
use crate::support::text::quoted;
use crate::tools::PUZZLES;
use crate::tools::runner::shell_words;

/// Recognises `pohlepko stress -- ./mine`, unless there is a file named `stress` to solve.
pub(super) fn puzzle_before_command(arguments: &[OsString]) -> Option<String> {
    let [_, puzzle, command, ..] = arguments else {
        return None;
    };
    let is_puzzle = |word: &OsString| PUZZLES.iter().any(|puzzle| word == puzzle.name());
    let name = command
        .to_str()
        .filter(|name| Command::has_subcommand(name))?;
    let takes_a_puzzle = !is_puzzle(command) && !matches!(name, "completions" | "man");
    if !is_puzzle(puzzle) || !takes_a_puzzle || Path::new(name).is_file() {
        return None;
    }
    let mut meant = arguments[1..].to_vec();
    meant.swap(0, 1);
    let meant = shell_words(&meant);
    Some(format!(
        "the command goes before the puzzle; did you mean `gridpuzzles {meant}`?"
    ))
}

/// Recognises `stress pohlepko ./mine`, where `command` is `stress`.
pub(super) fn missing_dashes(command: &str, arguments: &[OsString]) -> Option<String> {
    let runs_a_program = matches!(command, "stress" | "score");
    (runs_a_program && !arguments.contains(&"--".into())).then(|| {
        format!("the program to test comes last, after `--`, as in `gridpuzzles {command} pohlepko -- ./mine`")
    })
}

/// Recognises `stress pohlepko -- ./mine --judge cses`, where `command` is `stress` and `program` is all
/// that follows `--`.
pub(super) fn options_after_dashes(command: &str, program: &[OsString]) -> Option<String> {
    let mut cli = Cli::command();
    // Until this call, the subcommands have no options, because `Command` tells clap to defer them.
    cli.build();
    let arguments = cli.find_subcommand(command)?.get_arguments();
    let names = Vec::from_iter(arguments.filter_map(Arg::get_long));

    let mut misplaced = Vec::new();
    for word in program {
        let text = word.to_string_lossy();
        let (option, _value) = text.split_once('=').unwrap_or((&text, ""));
        if let Some(name) = option.strip_prefix("--")
            && names.contains(&name)
        {
            misplaced.push(quoted(word.as_encoded_bytes()));
        }
    }
    (!misplaced.is_empty()).then(|| {
        let words = misplaced.join(" and ");
        format!("{words} went to the program; options for gridpuzzles come before `--`")
    })
}
