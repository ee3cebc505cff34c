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

/// Returns the capture groups of the regex `pattern`, if it matches somewhere in `message`.
pub(crate) fn claim<'a, const N: usize>(message: &'a str, pattern: &str) -> Option<[&'a str; N]> {
    let regex = regex_lite::Regex::new(pattern).unwrap();
    let (_, groups) = regex.captures(message)?.extract();
    Some(groups)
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
