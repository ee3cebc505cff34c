//! What clap has to say: help, the version, or a mistake in the arguments.

use std::ffi::OsString;

use clap::{ColorChoice, ValueEnum};

use super::{check, failure, files, options};
use crate::output::{Format, diagnostic};

/// Prints clap's text and returns the exit code. Parsing has failed, so `arguments` are raw.
pub(super) fn report(error: &clap::Error, arguments: &[OsString]) -> u8 {
    let words = arguments.iter().skip(1).filter_map(|word| word.to_str());
    let words: Vec<&str> = words.take_while(|&word| word != "--").collect();
    options::set_color(color_among(&words));

    let text = error.render().ansi().to_string();
    if error.use_stderr() {
        diagnostic::print(&text);
        // From `check`, the usual 2 would read as a verdict.
        let command = super::command();
        let chosen = words
            .iter()
            .find(|word| command.find_subcommand(word).is_some());
        return if chosen == Some(&check::NAME) {
            check::NO_VERDICT
        } else {
            failure::CANNOT_RUN
        };
    }
    files::print(&text).map_or_else(|error| failure::report(&error, Format::Text), |()| 0)
}

fn color_among(words: &[&str]) -> Option<ColorChoice> {
    let value = words
        .iter()
        .enumerate()
        .rev()
        .find_map(|(at, word)| match *word {
            "--color" => words.get(at + 1).copied(),
            _ => word.strip_prefix("--color="),
        });
    ColorChoice::from_str(value?, false).ok()
}
