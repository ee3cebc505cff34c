//! Arguments that several commands take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice};

use super::failure::{Failure, Result};
use crate::contest::Contest;
use crate::input::Mapping;
use crate::output::Format;
use crate::puzzle::Puzzle;
use crate::puzzles::PUZZLES;

#[derive(Args)]
pub(super) struct TextOrJson {
    /// How to print the result
    #[arg(short, long, default_value = "text")]
    #[arg(value_parser = one_of(&[("text", Format::Text), ("json", Format::Json)]))]
    format: Format,

    /// Short for --format json
    #[arg(long, overrides_with = "format")]
    json: bool,
}

impl TextOrJson {
    pub(super) fn get(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }
}

#[derive(Args)]
pub(super) struct ContestArgs {
    /// The puzzle
    #[arg(value_parser = puzzle())]
    puzzle: &'static dyn Puzzle,

    /// Whose form and bounds apply [default: the contest that set the puzzle]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(PUZZLES.into_iter().flat_map(judge_names)))]
    judge: Option<String>,
}

impl ContestArgs {
    pub(super) fn get(&self) -> Result<Contest> {
        let (puzzle, wanted) = (self.puzzle, self.judge.as_deref());
        let mut judges = puzzle.catalogue().judges.iter();
        let Some(judge) = judges.find(|judge| wanted.is_none_or(|name| name == judge.name)) else {
            let (wanted, name) = (wanted.unwrap_or_default(), puzzle.name());
            let message = format!("{wanted} does not set {name}");
            let hint = format!("use --judge {}", judge_names(puzzle).join(" or "));
            return Err(Failure::usage(message, hint));
        };
        Ok(Contest { puzzle, judge })
    }
}

fn judge_names(puzzle: &dyn Puzzle) -> Vec<&'static str> {
    let judges = puzzle.catalogue().judges.iter();
    judges.map(|judge| judge.name).collect()
}

pub(super) fn puzzle() -> impl TypedValueParser<Value = &'static dyn Puzzle> {
    one_of(&PUZZLES.map(|puzzle| (puzzle.name(), puzzle)))
}

pub(super) fn mapping() -> impl TypedValueParser<Value = Mapping> {
    one_of(&[
        ("auto", Mapping::Auto),
        ("always", Mapping::Always),
        ("never", Mapping::Never),
    ])
}

/// Parses a choice among values whose layers know nothing of clap.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &[(&'static str, T)],
) -> impl TypedValueParser<Value = T> + use<T> {
    let choices = choices.to_vec();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |chosen| {
        let choice = choices.iter().find(|(name, _)| *name == chosen);
        choice
            .map(|(_, value)| *value)
            .ok_or("not a possible value")
    })
}

pub(super) fn set_color(choice: Option<ColorChoice>) {
    match choice {
        Some(ColorChoice::Always) => anstream::ColorChoice::Always.write_global(),
        Some(ColorChoice::Never) => anstream::ColorChoice::Never.write_global(),
        Some(ColorChoice::Auto) | None => {}
    }
}
