//! Tells from its content whether a file is test data.

use std::cmp;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::test_names::{Role, role_by_name};
use crate::error::ErrorKind;
use crate::input::source::{MmapMode, Source};
use crate::input::{InputBuffer, ParseOptions};
use crate::tools::checker::Submission;
use crate::tools::puzzle::Puzzle;

/// Decides by the file's name if that tells. Otherwise a solvable file is an input, unless it is its own
/// answer. That happens in Sunflowers, where an answer is a valid table without a size line.
pub(super) fn role_of(puzzle: &dyn Puzzle, path: &Path) -> Option<Role> {
    role_by_name(path).or_else(|| {
        let is_answer = holds(path, &answer_to(puzzle, path)?);
        Some(if is_answer { Role::Answer } else { Role::Input })
    })
}

/// The answer to the file, if that is a valid input. A file that is too large for memory began validly,
/// so it counts as an input with an empty answer.
pub(crate) fn answer_to(puzzle: &dyn Puzzle, path: &Path) -> Option<Vec<u8>> {
    // Reading anything else, such as a FIFO, may block.
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let source = Source::open(Some(path), MmapMode::Auto).ok()?;
    match source.parse(|lines| puzzle.answer(lines, ParseOptions::default())) {
        Ok(answer) => Some(answer),
        Err(error) => (error.kind == ErrorKind::Memory).then(Vec::new),
    }
}

/// Finds the `files` that are not named as inputs, and hold just the answer to another of them. The
/// answers are kept as hashes, so that time and memory are linear in the number of files.
pub(super) fn answers_among<'a>(puzzle: &dyn Puzzle, files: &[&'a Path]) -> Vec<&'a Path> {
    let has_inputs_name = |file: &Path| role_by_name(file) == Some(Role::Input);
    if files.iter().all(|file| has_inputs_name(file)) {
        return Vec::new();
    }
    let hasher = RandomState::new();
    let mut answer_hashes = BTreeSet::new();
    let mut longest = Vec::new();
    let mut candidates = Vec::new();
    for &file in files {
        let answer = answer_to(puzzle, file);
        if has_inputs_name(file) || answer.as_ref().is_some_and(|answer| !holds(file, answer)) {
            answer_hashes.extend(answer.iter().map(|answer| hasher.hash_one(answer)));
        } else {
            candidates.push(file);
        }
        longest = cmp::max_by_key(longest, answer.unwrap_or_default(), Vec::len);
    }
    // A solved table that answers no other file is a test. It is recorded, so that a copy is its answer.
    let mut was_seen = |text: Vec<u8>| !answer_hashes.insert(hasher.hash_one(text));
    candidates.retain(|file| text_of(file, &longest).is_some_and(&mut was_seen));
    candidates
}

fn holds(path: &Path, answer: &[u8]) -> bool {
    text_of(path, answer).is_some_and(|text| text == answer)
}

/// The text that `check` would compare. Reading stops once that is far longer than `answer`.
fn text_of(path: &Path, answer: &[u8]) -> Option<Vec<u8>> {
    let output = InputBuffer::of_stream(File::open(path).ok()?);
    Some(Submission::read(output, answer).ok()?.text)
}
