//! The arguments that choose a puzzle, a judge and a subtask.

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::failure::usage_error;
use crate::support::text::quoted;
use crate::tools::PUZZLES;
use crate::tools::contest::Contest;
use crate::tools::puzzle::Puzzle;

#[derive(Args)]
pub(super) struct ContestArgs {
    /// The puzzle
    #[arg(value_parser = puzzle_parser())]
    puzzle: &'static dyn Puzzle,

    /// Whose form and bounds apply [default: the contest that set the puzzle]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(PUZZLES.into_iter().flat_map(judge_names)))]
    judge: Option<String>,
}

impl ContestArgs {
    pub(super) fn get(&self) -> Result<Contest> {
        let puzzle = self.puzzle;
        let judges = puzzle.judges();
        let wanted = self.judge.as_deref().unwrap_or(judges[0].name);
        let Some(judge) = judges.iter().find(|judge| judge.name == wanted) else {
            let message = format!("{wanted} does not set {}", puzzle.name());
            let hint = format!("use --judge {}", judge_names(puzzle).join(" or "));
            return Err(usage_error(message, hint));
        };
        Ok(Contest {
            puzzle,
            judge,
            subtask: None,
        })
    }
}

#[derive(Args)]
pub(super) struct SubtaskArgs {
    #[command(flatten)]
    contest: ContestArgs,

    /// Keep to the rule of one of the judge's subtasks
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,
}

impl SubtaskArgs {
    pub(super) fn get(&self) -> Result<Contest> {
        let mut contest = self.contest.get()?;
        if let Some(wanted) = &self.subtask {
            let subtasks = contest.judge.subtasks;
            let names = Vec::from_iter(subtasks.iter().map(|subtask| subtask.name));
            let index = find_name(wanted, &names, "subtask", contest.judge.name)?;
            contest.subtask = Some(&subtasks[index]);
        }
        Ok(contest)
    }
}

/// The index of `wanted` among `names`. Otherwise the error lists them, as in "coci has no subtask
/// `easy`", where the `noun` is "subtask" and the `owner` is "coci".
pub(super) fn find_name(wanted: &str, names: &[&str], noun: &str, owner: &str) -> Result<usize> {
    names
        .iter()
        .position(|&name| name == wanted)
        .ok_or_else(|| {
            let message = format!("{owner} has no {noun} {}", quoted(wanted.as_bytes()));
            let hint = match names {
                [] => format!("it has none, so leave out --{noun}"),
                _ => format!("its {noun}s are {}", names.join(", ")),
            };
            usage_error(message, hint)
        })
}

fn judge_names(puzzle: &dyn Puzzle) -> Vec<&'static str> {
    puzzle.judges().iter().map(|judge| judge.name).collect()
}

pub(super) fn puzzle_parser() -> impl TypedValueParser<Value = &'static dyn Puzzle> {
    PossibleValuesParser::new(PUZZLES.map(Puzzle::name)).try_map(|name| {
        let puzzle = PUZZLES.into_iter().find(|puzzle| puzzle.name() == name);
        puzzle.ok_or("no such puzzle")
    })
}
