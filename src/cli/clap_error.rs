//! Prints what clap has to say: the help, the version, or a mistake in the arguments.

use std::ffi::OsString;

use clap::{ColorChoice, ValueEnum};

use super::failure::Failure;
use super::notes::Notes;
use super::{exit, files, message, word_order};
use crate::output::Format;

/// Prints clap's text and returns the exit code. Parsing has failed, so the colour and the command
/// have to be picked out of the raw `arguments`.
pub(super) fn report(
    error: &clap::Error,
    cli: &clap::Command,
    arguments: &[OsString],
) -> exit::Code {
    let words = arguments.iter().skip(1).filter_map(|word| word.to_str());
    let words: Vec<&str> = words.take_while(|&word| word != "--").collect();
    message::set_color(color_among(&words).unwrap_or_default());

    let text = error.render().ansi().to_string();
    if !error.use_stderr() {
        return match files::print(&text) {
            Ok(()) => exit::DONE,
            Err(error) => Failure::of(&error).report(Format::Text),
        };
    }
    message::print(&text);
    let command = words
        .iter()
        .find(|word| cli.find_subcommand(word).is_some());
    let advice = word_order::puzzle_before_command(arguments)
        .or_else(|| word_order::missing_dashes(command?, arguments));
    if let Some(advice) = advice {
        Notes::new(Format::Text).print(&advice);
    }
    match command {
        // From `check`, the usual code would read as a verdict.
        Some(&"check") => exit::NO_VERDICT,
        _ => exit::CANNOT_RUN,
    }
}

fn color_among(words: &[&str]) -> Option<ColorChoice> {
    let value = (0..words.len()).rev().find_map(|at| match words[at] {
        "--color" => words.get(at + 1).copied(),
        word => word.strip_prefix("--color="),
    });
    ColorChoice::from_str(value?, false).ok()
}
