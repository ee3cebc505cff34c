//! Tells from its content whether a file is test data.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::test_names::{Role, role_by_name};
use crate::error::ErrorKind;
use crate::input::source::{MmapMode, Source};
use crate::input::{InputBuffer, ParseOptions};
use crate::tools::checker::Submission;
use crate::tools::puzzle::Puzzle;

/// Decides by the file's name if that tells, and otherwise by its content.
pub(super) fn role_of(puzzle: &dyn Puzzle, path: &Path) -> Option<Role> {
    role_by_name(path).or_else(|| role_by_content(puzzle, path))
}

/// A solvable file is an input, unless it is its own answer. That happens in Sunflowers, where an answer
/// is a valid table without a size line. The two are compared as `check` does it, because people save
/// answers with all sorts of blanks and line ends.
fn role_by_content(puzzle: &dyn Puzzle, path: &Path) -> Option<Role> {
    let answer = answer_to(puzzle, path)?;
    if text_of(path, &answer).is_some_and(|text| text == answer) {
        Some(Role::Answer)
    } else {
        Some(Role::Input)
    }
}

/// The answer to the file, if that is a valid input. If memory runs out, the file has been valid
/// so far, so it counts as an input with an empty answer.
pub(crate) fn answer_to(puzzle: &dyn Puzzle, path: &Path) -> Option<Vec<u8>> {
    // Reading anything else, such as a FIFO, may block.
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let source = Source::open(Some(path), MmapMode::Auto).ok()?;
    match source.parse(|lines| puzzle.answer(lines, ParseOptions::default())) {
        Ok(answer) => Some(answer),
        Err(error) => (error.kind == ErrorKind::Memory).then(Vec::new),
    }
}

/// Finds the `files` that are not named as inputs, and hold just the answer to another of them. Of two
/// equal solved tables that answer no other file, the first is a test, and the second is its answer.
pub(super) fn answers_among(puzzle: &dyn Puzzle, files: &[&Path]) -> Vec<PathBuf> {
    let is_surely_a_test = |file: &Path| {
        role_by_name(file) == Some(Role::Input)
            || role_by_content(puzzle, file) == Some(Role::Input)
    };
    let (tests, possible_answers): (Vec<&Path>, Vec<&Path>) =
        files.iter().partition(|file| is_surely_a_test(file));
    if possible_answers.is_empty() {
        return Vec::new();
    }

    let mut right_answers = AnswerSet::default();
    for test in tests {
        right_answers.add_answer_to(puzzle, test);
    }
    let mut answer_files = Vec::new();
    for file in possible_answers {
        if right_answers.contains_text_of(file) {
            answer_files.push(file.to_owned());
        } else {
            // The file stays a test, valid or not, so a later file may be its answer.
            right_answers.add_answer_to(puzzle, file);
        }
    }
    answer_files
}

/// The answers to some tests. They are kept as hashes, because thousands of tables may not fit in memory.
#[derive(Default)]
struct AnswerSet {
    hasher: RandomState,
    hashes: BTreeSet<u64>,
    /// [`text_of`] needs a whole answer, by which it limits how much of a file it reads.
    longest: Vec<u8>,
}

impl AnswerSet {
    /// An invalid `test` adds nothing. Its error comes later, when the tests are verified.
    fn add_answer_to(&mut self, puzzle: &dyn Puzzle, test: &Path) {
        let Some(mut answer) = answer_to(puzzle, test) else {
            return;
        };
        self.hashes.insert(self.caseless_hash(&mut answer));
        if answer.len() > self.longest.len() {
            self.longest = answer;
        }
    }

    fn contains_text_of(&self, file: &Path) -> bool {
        let text = text_of(file, &self.longest);
        text.is_some_and(|mut text| self.hashes.contains(&self.caseless_hash(&mut text)))
    }

    /// An answer file may have any letter case. `text` is converted in place, because it may be huge.
    fn caseless_hash(&self, text: &mut [u8]) -> u64 {
        text.make_ascii_lowercase();
        self.hasher.hash_one(text)
    }
}

/// The text that `check` would compare. Reading stops once that is far longer than `answer`.
fn text_of(path: &Path, answer: &[u8]) -> Option<Vec<u8>> {
    let output = InputBuffer::of_stream(File::open(path).ok()?);
    Some(Submission::read(output, answer).ok()?.text)
}
