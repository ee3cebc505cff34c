//! Recognises two common slips in the order of the arguments, and gives the call that was meant.

use std::ffi::OsString;
use std::path::Path;

use clap::{Parser, Subcommand};

use super::tools::test_data::looks_like_an_input;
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
/// neither an option nor a test, and ends where our own options resume. clap knows which options
/// take a value, so each such guess is simply parsed.
pub(super) fn missing_dashes(arguments: &[OsString]) -> Option<Slip> {
    let has = |wanted: &str| arguments.iter().any(|word| word == wanted);
    if has("--") || !(has("stress") || has("score")) {
        return None;
    }
    let is_option = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    let count = arguments.len();
    for start in (1..count).filter(|&at| !is_option(&arguments[at]) && !is_test(&arguments[at])) {
        for end in start + 1..=count {
            let rest = &arguments[end..];
            if !rest.first().is_some_and(is_option) && !rest.iter().all(is_test) {
                continue;
            }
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

fn is_test(word: &OsString) -> bool {
    let path = Path::new(word);
    path.is_dir()
        || PUZZLES
            .iter()
            .any(|&puzzle| looks_like_an_input(puzzle, path))
}
