//! Tells from its content whether a file is test data.

use std::fs;
use std::path::Path;

use super::test_names::{Role, role_by_name};
use crate::error::ErrorKind;
use crate::input::ParseOptions;
use crate::input::source::{MmapMode, Source};
use crate::tools::puzzle::Puzzle;

/// Decides by the file's name if that tells, and otherwise by its content.
pub(super) fn role_of(puzzle: &dyn Puzzle, path: &Path) -> Option<Role> {
    role_by_name(path).or_else(|| role_by_content(puzzle, path))
}

/// A file that the solver accepts is an input, unless it is exactly its own answer. That happens in
/// Sunflowers, where an answer is a valid table without a size line.
pub(crate) fn role_by_content(puzzle: &dyn Puzzle, path: &Path) -> Option<Role> {
    // Reading anything else, such as a FIFO, may block.
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let source = Source::open(Some(path), MmapMode::Auto).ok()?;
    let holds = |answer: &[u8]| {
        metadata.len() == answer.len() as u64 && fs::read(path).is_ok_and(|text| text == answer)
    };
    match source.parse(|lines| puzzle.answer(lines, ParseOptions::default())) {
        Ok(answer) if holds(&answer) => Some(Role::Answer),
        Ok(_) => Some(Role::Input),
        // A file that fills the memory has at least started as a valid input, so it counts as one.
        Err(error) => (error.kind == ErrorKind::Memory).then_some(Role::Input),
    }
}

pub(super) fn is_solvable(puzzle: &dyn Puzzle, path: &Path) -> bool {
    role_by_content(puzzle, path).is_some()
}
