//! What the tests of both puzzles' diagnoses share.

use proptest::prelude::*;
use proptest::sample::select;

use super::checker::{Submission, Verdict};
use super::puzzle::{Puzzle, whole_grid};
use crate::input::InputBuffer;
use crate::testing::lines_of;

/// Returns the message of `check` for `output`, or `None` if the output is accepted.
pub(crate) fn diagnosis(puzzle: &dyn Puzzle, input: &[u8], output: &str) -> Option<String> {
    let answer = puzzle.answer(&mut lines_of(input), whole_grid()).unwrap();
    let grid = puzzle.read(&mut lines_of(input)).unwrap();
    let submission = Submission::read(InputBuffer::of_bytes(output.as_bytes()), &answer).unwrap();
    let diagnosis = submission.explain(|text| puzzle.explain(&grid, &answer, text));
    (submission.verdict() != Verdict::Accepted).then(|| diagnosis.unwrap().message)
}

/// A message, each of whose clauses a test must recognise. So a clause that is reworded fails the test,
/// instead of escaping its check.
pub(crate) struct Claims<'a> {
    message: &'a str,
    /// The message, with blanks in place of the clauses that were recognised.
    unrecognised: String,
}

impl<'a> Claims<'a> {
    pub(crate) fn of(message: &'a str) -> Self {
        Self {
            message,
            unrecognised: message.to_owned(),
        }
    }

    /// If a clause matches the regex `pattern`, returns its capture groups.
    pub(crate) fn take<const N: usize>(&mut self, pattern: &str) -> Option<[&'a str; N]> {
        let captures = regex_lite::Regex::new(pattern)
            .unwrap()
            .captures(self.message)?;
        let clause = captures.get(0)?;
        self.unrecognised
            .replace_range(clause.range(), &" ".repeat(clause.len()));
        Some(captures.extract().1)
    }

    pub(crate) fn has(&mut self, pattern: &str) -> bool {
        self.take::<0>(pattern).is_some()
    }

    #[track_caller]
    pub(crate) fn assert_all_recognised(&self) {
        let mut words = self.unrecognised.split([' ', ',', ';']);
        let is_filler = |word| matches!(word, "" | "also" | "and");
        assert!(
            words.all(is_filler),
            "no claim matches {:?}",
            self.unrecognised.trim()
        );
    }
}

/// Makes up to three random edits to `output`. Each deletes a byte, adds one of `pieces`, or both.
pub(crate) fn botched(
    output: String,
    pieces: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let edit = (any::<prop::sample::Index>(), any::<bool>(), select(pieces));
    prop::collection::vec(edit, 0..4).prop_map(move |edits| {
        let mut output = output.clone();
        for (at, deletes, piece) in edits {
            let at = at.index(output.len() + 1);
            output.replace_range(at..output.len().min(at + usize::from(deletes)), piece);
        }
        output
    })
}
