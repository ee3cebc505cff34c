//! The exceptions to the rule that an output replaces its file. They keep a mistyped command, such as
//! `pohlepko -o *.in`, from destroying a test or a program.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::failure::usage_error;
use super::files::unless_dash;
use super::tools::test_data::answer_to;
use super::tools::test_names::{Role, role_by_name};
use crate::output::{is_open_stream, printable_path};
use crate::tools::PUZZLES;
use crate::tools::puzzle::Puzzle;

/// What a command is about to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Writing {
    /// An answer or a picture.
    Result,
    /// An input, which may well replace an earlier one.
    Input,
}

/// Fails if `output` must not be replaced. The command reads or runs the files in `used`.
pub(super) fn guard(
    output: Option<&Path>,
    writing: Writing,
    used: &[impl AsRef<Path>],
) -> Result<()> {
    let Some(output) = output.and_then(unless_dash) else {
        return Ok(());
    };
    let is_output = |path: &Path| is_same_file(unless_dash(path), output);
    let reason = if used.iter().map(AsRef::as_ref).any(is_output) {
        "this command also reads or runs"
    } else if writing == Writing::Result && !is_open_stream(output) && is_test_input(output) {
        "is a test's input"
    } else {
        return Ok(());
    };
    let name = printable_path(output);
    let message = format!("will not overwrite {name}, which {reason}");
    Err(usage_error(message, "write to another file"))
}

/// Whether the file is named as an input, perhaps behind a link, and holds a test of either puzzle.
fn is_test_input(path: &Path) -> bool {
    let is_named = |path: &Path| role_by_name(path) == Some(Role::Input);
    (is_named(path) || path.canonicalize().is_ok_and(|target| is_named(&target)))
        && PUZZLES.into_iter().any(|puzzle| holds_a_test(puzzle, path))
}

/// Any valid input is a test, except for an earlier result of ours. That happens in Sunflowers, where an
/// answer is a valid table too, and is its own answer.
///
/// `score` asks the same in `role_by_content`, but ignores blanks and line ends. Here the bytes must be
/// equal, because a wrong guess would destroy the file: a table with CRLF, say, was not written by us.
fn holds_a_test(puzzle: &dyn Puzzle, path: &Path) -> bool {
    let Some(answer) = answer_to(puzzle, path) else {
        return false;
    };
    let is_earlier_result = fs::read(path).is_ok_and(|text| text == answer);
    !is_earlier_result
}

/// Whether writing to `output` would replace `input`, which is standard input if it has no path.
pub(super) fn is_same_file(input: Option<&Path>, output: &Path) -> bool {
    let Ok(old) = fs::metadata(output) else {
        let absolute = |path| std::path::absolute(path).ok();
        return input.is_some_and(|input| absolute(input) == absolute(output));
    };
    #[cfg(unix)]
    let is_same = {
        use std::os::unix::fs::MetadataExt;
        let stdin = || crate::input::source::as_file(std::io::stdin())?.metadata();
        let input = input.map_or_else(stdin, fs::metadata);
        input.is_ok_and(|input| (input.dev(), input.ino()) == (old.dev(), old.ino()))
    };
    #[cfg(not(unix))]
    let is_same =
        input.is_some_and(|input| input.canonicalize().ok() == output.canonicalize().ok());
    old.is_file() && is_same
}
