//! The arguments that choose a puzzle, a judge and a subtask.

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::failure::usage_error;
use crate::support::text::quoted;
use crate::tools::PUZZLES;
use crate::tools::contest::Contest;
use crate::tools::judge_rules::{JudgeRules, Subtask};
use crate::tools::puzzle::Puzzle;

/// The help of `--judge` in `score` and `mark`, where the option decides more than in other commands.
pub(super) const JUDGE_HELP_FOR_SCORING: &str = "Whose input format, bounds and points to use; only \
    coci has points [default: ccc or coci; but if all your tests have the format of cses, programs \
    get that format and earn the points of coci]";

#[derive(Args)]
pub(super) struct ContestArgs {
    /// The puzzle
    #[arg(value_parser = puzzle_parser())]
    puzzle: &'static dyn Puzzle,

    /// Whose input format and bounds to use [default: the contest that set the puzzle]
    #[arg(long, value_name = "NAME", value_parser = judge_parser())]
    judge: Option<String>,
}

impl ContestArgs {
    pub(super) fn get(&self) -> Result<Contest> {
        let puzzle = self.puzzle;
        let judges = puzzle.judges();
        let wanted = self.judge.as_deref().unwrap_or(judges[0].name);
        let Some(judge) = judges.iter().find(|judge| judge.name == wanted) else {
            let message = format!("{wanted} does not set {}", puzzle.name());
            let names = Vec::from_iter(judges.iter().map(|judge| judge.name));
            let hint = format!("use --judge {}", names.join(" or "));
            return Err(usage_error(message, hint));
        };
        Ok(Contest {
            puzzle,
            judge,
            is_judge_named: self.judge.is_some(),
            subtask: None,
        })
    }
}

#[derive(Args)]
pub(super) struct SubtaskArgs {
    #[command(flatten)]
    contest: ContestArgs,

    /// Allow only the inputs of a subtask, which is an easier class of inputs with its own points
    #[arg(long, value_name = "NAME", value_parser = subtask_parser())]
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

fn all_judges() -> impl Iterator<Item = &'static JudgeRules> {
    PUZZLES.into_iter().flat_map(|puzzle| puzzle.judges())
}

fn judge_parser() -> PossibleValuesParser {
    let value = |judge: &JudgeRules| PossibleValue::new(judge.name).help(judge.description);
    PossibleValuesParser::new(all_judges().map(value))
}

fn subtask_parser() -> PossibleValuesParser {
    let value = |subtask: &Subtask| PossibleValue::new(subtask.name).help(subtask.description);
    PossibleValuesParser::new(all_judges().flat_map(|judge| judge.subtasks).map(value))
}

pub(super) fn puzzle_parser() -> impl TypedValueParser<Value = &'static dyn Puzzle> {
    PossibleValuesParser::new(PUZZLES.map(Puzzle::name)).try_map(|name| {
        let puzzle = PUZZLES.into_iter().find(|puzzle| puzzle.name() == name);
        puzzle.ok_or("no such puzzle")
    })
}
