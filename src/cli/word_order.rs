//! Advice for two common mistakes in the order of the arguments.

use std::ffi::OsString;
use std::path::Path;

use clap::Subcommand;

use super::Command;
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
