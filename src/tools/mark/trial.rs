//! Tries the coach's tools on a tiny right program, as if a student had handed it in.

use std::path::PathBuf;
use std::time::Duration;

use super::NoMark;
use super::build::Build;
use super::languages::Language;
use super::messages::Messages;
use crate::tools::contest::Contest;
use crate::tools::pohlepko::Pohlepko;
use crate::tools::puzzle::Puzzle;
use crate::tools::runner::Limits;
use crate::tools::score::Scoresheet;
use crate::tools::test::Test;

/// Every tiny program prints this board's answer, `cant`, and so need not solve anything.
const BOARD: &[u8] = b"2 3\ncat\nont\n";
/// The tiny program gets generous limits, so that a coach's tight ones are not taken for a broken set-up.
const TIME_LIMIT: Duration = Duration::from_secs(10);
const LEAST_MEMORY: u64 = 512 << 20;

/// Fails with what went wrong, in the words of the tool that failed if it had any.
pub(super) fn try_tiny_program(
    language: &'static Language,
    limits: Limits,
) -> Result<(), Messages> {
    let limits = Limits {
        memory: LEAST_MEMORY.max(limits.memory),
        time: TIME_LIMIT,
    };
    let name = format!("tiny.{}", language.extensions[0]);
    let text = language.tiny_program.as_bytes();
    let mut build = Build::new(language, name.as_ref(), text, limits)
        .map_err(|error| Messages::of_error(&error))?;
    match failure_on_board(&mut build) {
        Ok(None) => Ok(()),
        Ok(Some(failure)) => Err(Messages::new(failure.as_bytes())),
        Err(NoMark::HandIn(_)) => Err(build.messages),
        Err(NoMark::Setup(error)) => Err(Messages::of_error(&error)),
    }
}

/// The hints are left out, because they would blame the program.
fn failure_on_board(build: &mut Build) -> Result<Option<String>, NoMark> {
    let contest = Contest {
        puzzle: &Pohlepko,
        judge: &Pohlepko.judges()[0],
        is_judge_named: false,
        subtask: None,
    };
    let test = Test::saved(contest, PathBuf::new(), BOARD).map_err(anyhow::Error::new)?;
    let mut sheet = Scoresheet::new(build.finish(contest)?, contest.judge, false);
    let entry = sheet.add_test(test)?;
    let failure = format!("{}: {}", entry.verdict, entry.message);
    Ok(entry.is_failure().then_some(failure))
}
