//! `gridpuzzles sunflowers` and `gridpuzzles pohlepko`.

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;

use super::failure;
use super::files::{self, Input};
use super::options::{self, Files, TextOrJson};
use crate::input::Mapping;
use crate::output::diagnostic;
use crate::puzzle::Solver;
use crate::puzzles;

#[derive(Args, Debug, Default, PartialEq)]
pub(super) struct Solve {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    format: TextOrJson,

    /// Whether to map the input into memory; auto maps large regular files
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = options::mapping())]
    mmap: Mapping,
}

/// Reads `gridpuzzles PUZZLE [FILE]`, and leaves any other call to clap, whose start-up is a
/// twentieth of a contest-sized run.
pub(super) fn without_options(arguments: &[OsString]) -> Option<(&'static dyn Solver, Solve)> {
    let (name, file) = match arguments {
        [_, name] => (name, None),
        [_, name, file] if *file.as_encoded_bytes().first()? != b'-' => (name, Some(file.into())),
        _ => return None,
    };
    let files = Files {
        file,
        ..Files::default()
    };
    Some((
        puzzles::find(name.to_str()?)?,
        Solve {
            files,
            ..Solve::default()
        },
    ))
}

impl Solve {
    /// Returns the exit code.
    pub(super) fn run(&self, puzzle: &dyn Solver) -> u8 {
        self.solve(puzzle)
            .map_or_else(|error| failure::report(&error, self.format.get()), |()| 0)
    }

    fn solve(&self, puzzle: &dyn Solver) -> Result<()> {
        let format = self.format.get();
        let mut input = Input::open(self.files.input(), puzzle.help().input)?;
        input
            .source
            .try_map(self.mmap, diagnostic::render_plain(&input.shrank(), format));
        let answer = input.parse(|lines| puzzle.solve(lines, format))?;
        // The output may be the very file that is mapped.
        drop(input);
        files::write(self.files.output.as_deref(), answer)
    }
}

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;

    use super::*;

    fn call(words: &[&str]) -> Vec<OsString> {
        ["gridpuzzles"]
            .iter()
            .chain(words)
            .map(OsString::from)
            .collect()
    }

    #[test]
    fn the_shortcut_agrees_with_clap() {
        for words in [
            &["pohlepko"][..],
            &["sunflowers", "a b.txt"],
            &["pohlepko", "help"],
        ] {
            let (puzzle, solve) = without_options(&call(words)).unwrap();
            let matches = crate::cli::command().get_matches_from(call(words));
            let (name, matches) = matches.subcommand().unwrap();
            assert_eq!(
                (puzzle.name(), solve),
                (name, Solve::from_arg_matches(matches).unwrap())
            );
        }
    }

    #[test]
    fn the_shortcut_leaves_every_other_call_to_clap() {
        for words in [
            &[][..],
            &["man"],
            &["pohlepko", "-h"],
            &["pohlepko", ""],
            &["pohlepko", "a", "b"],
        ] {
            assert!(without_options(&call(words)).is_none(), "{words:?}");
        }
    }
}
