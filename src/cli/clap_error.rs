//! What clap has to say: help, the version, or a mistake in the arguments.

use std::ffi::OsString;

use clap::{ColorChoice, ValueEnum};

use super::{exit, files, message, options};
use crate::output::Format;

/// Prints clap's text and returns the exit code. Parsing has failed, so `arguments` are raw.
pub(super) fn report(
    error: &clap::Error,
    command: &clap::Command,
    arguments: &[OsString],
) -> exit::Code {
    let words = arguments.iter().skip(1).filter_map(|word| word.to_str());
    let words: Vec<&str> = words.take_while(|&word| word != "--").collect();
    options::set_color(color_among(&words));

    let text = error.render().ansi().to_string();
    if error.use_stderr() {
        message::print(&text);
        // From `check`, the usual 2 would read as a verdict.
        let chosen = words
            .iter()
            .find(|word| command.find_subcommand(word).is_some());
        return if chosen == Some(&"check") {
            exit::NO_VERDICT
        } else {
            exit::CANNOT_RUN
        };
    }
    files::print(&text).map_or_else(|failure| failure.report(Format::Text), |()| exit::DONE)
}

fn color_among(words: &[&str]) -> Option<ColorChoice> {
    let value = (0..words.len()).rev().find_map(|at| match words[at] {
        "--color" => words.get(at + 1).copied(),
        word => word.strip_prefix("--color="),
    });
    ColorChoice::from_str(value?, false).ok()
}
