//! Arguments that several commands take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice};

use super::failure::{Failure, Result};
use crate::input::MmapMode;
use crate::output::Format;
use crate::support::text::quoted;
use crate::tools::PUZZLES;
use crate::tools::contest::Contest;
use crate::tools::puzzle::Puzzle;

#[derive(Args)]
pub(crate) struct TextOrJson {
    /// How to print the result
    #[arg(short, long, default_value = "text")]
    #[arg(value_parser = one_of(&[("text", Format::Text), ("json", Format::Json)]))]
    format: Format,

    /// Short for --format json
    #[arg(long, overrides_with = "format")]
    json: bool,
}

impl TextOrJson {
    pub(crate) fn get(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }
}

#[derive(Args)]
pub(crate) struct ContestArgs {
    /// The puzzle
    #[arg(value_parser = puzzle())]
    puzzle: &'static dyn Puzzle,

    /// Whose form and bounds apply [default: the contest that set the puzzle]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(PUZZLES.into_iter().flat_map(judge_names)))]
    judge: Option<String>,
}

impl ContestArgs {
    pub(crate) fn get(&self) -> Result<Contest> {
        let (puzzle, wanted) = (self.puzzle, self.judge.as_deref());
        let mut judges = puzzle.judges().iter();
        let Some(judge) = judges.find(|judge| wanted.is_none_or(|name| name == judge.name)) else {
            let (wanted, name) = (wanted.unwrap_or_default(), puzzle.name());
            let message = format!("{wanted} does not set {name}");
            let hint = format!("use --judge {}", judge_names(puzzle).join(" or "));
            return Err(Failure::usage(message, hint));
        };
        Ok(Contest {
            puzzle,
            judge,
            subtask: None,
        })
    }
}

#[derive(Args)]
pub(crate) struct SubtaskArgs {
    #[command(flatten)]
    contest: ContestArgs,

    /// Keep to the rule of one of the judge's subtasks
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,
}

impl SubtaskArgs {
    pub(crate) fn get(&self) -> Result<Contest> {
        let mut contest = self.contest.get()?;
        if let Some(name) = &self.subtask {
            let judge = contest.judge;
            contest.subtask = Some(find(
                judge.name,
                "subtask",
                name,
                judge.subtasks,
                |subtask| subtask.name,
            )?);
        }
        Ok(contest)
    }
}

/// The one of `owner`'s `things` that has the `wanted` name. `noun` says what they are.
pub(crate) fn find<'a, T>(
    owner: &str,
    noun: &str,
    wanted: &str,
    things: &'a [T],
    name: fn(&T) -> &'static str,
) -> Result<&'a T> {
    things
        .iter()
        .find(|thing| name(thing) == wanted)
        .ok_or_else(|| {
            let hint = match Vec::from_iter(things.iter().map(name)).join(", ") {
                names if names.is_empty() => format!("it has none, so leave out --{noun}"),
                names => format!("its {noun}s are {names}"),
            };
            Failure::usage(
                format!("{owner} has no {noun} {}", quoted(wanted.as_bytes())),
                hint,
            )
        })
}

fn judge_names(puzzle: &dyn Puzzle) -> Vec<&'static str> {
    let judges = puzzle.judges().iter();
    judges.map(|judge| judge.name).collect()
}

pub(crate) fn puzzle() -> impl TypedValueParser<Value = &'static dyn Puzzle> {
    one_of(&PUZZLES.map(|puzzle| (puzzle.name(), puzzle)))
}

pub(crate) fn mapping() -> impl TypedValueParser<Value = MmapMode> {
    one_of(&[
        ("auto", MmapMode::Auto),
        ("always", MmapMode::Always),
        ("never", MmapMode::Never),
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

pub(crate) fn set_color(choice: Option<ColorChoice>) {
    match choice {
        Some(ColorChoice::Always) => anstream::ColorChoice::Always.write_global(),
        Some(ColorChoice::Never) => anstream::ColorChoice::Never.write_global(),
        Some(ColorChoice::Auto) | None => {}
    }
}
