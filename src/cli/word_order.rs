//! Recognises two common slips in the order of the arguments, and gives the call that was meant.

use std::ffi::OsString;
use std::path::Path;

use clap::{Parser, Subcommand};

use super::tools::test_data::{looks_like_an_answer, role_of};
use super::tools::test_names::Role;
use super::{Cli, Command};
use crate::tools::PUZZLES;
use crate::tools::runner::shell_words;

pub(super) struct Slip {
    /// The rule that the arguments break.
    pub(super) rule: String,
    meant: Vec<OsString>,
}

impl Slip {
    pub(super) fn suggestion(&self) -> String {
        format!(
            "did you mean `gridpuzzles {}`?",
            shell_words(&self.meant[1..])
        )
    }
}

/// Recognises `pohlepko stress -- ./mine`, unless there is a file named `stress` to solve.
pub(super) fn puzzle_before_command(arguments: &[OsString]) -> Option<Slip> {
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
    let mut meant = arguments.to_vec();
    meant.swap(1, 2);
    Some(Slip {
        rule: format!("the command `{name}` goes before the puzzle"),
        meant: missing_dashes(&meant).map_or(meant, |slip| slip.meant),
    })
}

/// Recognises `stress pohlepko ./mine`, where the program should follow `--`.
///
/// In `score pohlepko tests python3 mine.py --json`, the program starts at the first word that is
/// neither an option nor a test, and ends where our own options or tests resume. clap knows which
/// options take a value, so each such guess is simply parsed.
pub(super) fn missing_dashes(arguments: &[OsString]) -> Option<Slip> {
    let has = |wanted: &str| arguments.iter().any(|word| word == wanted);
    if has("--") || !(has("stress") || has("score")) {
        return None;
    }
    let count = arguments.len();
    let is_option = |at: usize| arguments[at].as_encoded_bytes().starts_with(b"-");
    // A wildcard can give thousands of tests, so each is examined once and adds no guess.
    let is_test = Vec::from_iter(arguments.iter().map(|word| is_test_data(word.as_ref())));
    let final_tests = is_test.iter().rev().take_while(|&&test| test).count();
    let may_end_at = |&at: &usize| at == count || at == count - final_tests || is_option(at);

    for start in (1..count).filter(|&at| !is_option(at) && !is_test[at]) {
        for end in (start + 1..=count).filter(may_end_at) {
            let rest = &arguments[end..];
            let program = &arguments[start..end];
            let meant = [&arguments[..start], rest, &["--".into()], program].concat();
            if let Ok(cli) = Cli::try_parse_from(&meant)
                && matches!(cli.command, Command::Stress(_) | Command::Score(_))
            {
                let rule = "the program to test must come after `--`".to_owned();
                return Some(Slip { rule, meant });
            }
        }
    }
    None
}

fn is_test_data(path: &Path) -> bool {
    path.is_dir()
        || looks_like_an_answer(path)
        || PUZZLES
            .iter()
            .any(|&puzzle| role_of(puzzle, path) == Some(Role::Input))
}
