//! What the tests of both puzzles' diagnoses share.

use proptest::prelude::*;
use proptest::sample::select;

use super::checker::{Submission, Verdict};
use super::puzzle::{Puzzle, whole_grid};
use crate::input::InputBuffer;
use crate::testing::lines_of;

/// What `check` says of `output`, unless it accepts it.
pub(crate) fn diagnosis(puzzle: &dyn Puzzle, input: &[u8], output: &str) -> Option<String> {
    let answer = puzzle.answer(&mut lines_of(input), whole_grid()).unwrap();
    let grid = puzzle.read(&mut lines_of(input)).unwrap();
    let submission = Submission::read(InputBuffer::of_bytes(output.as_bytes()), &answer).unwrap();
    let diagnosis = submission.explain(|text| puzzle.explain(&grid, &answer, text));
    (submission.verdict() != Verdict::Accepted).then(|| diagnosis.unwrap().message)
}

/// The groups of `pattern` in `message`, if it is there.
pub(crate) fn claim<'a, const N: usize>(message: &'a str, pattern: &str) -> Option<[&'a str; N]> {
    Some(
        regex_lite::Regex::new(pattern)
            .unwrap()
            .captures(message)?
            .extract()
            .1,
    )
}

/// `output` after up to three slips, each of which deletes a byte, adds one of `pieces`, or both.
pub(crate) fn botched(
    output: String,
    pieces: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let slip = (any::<prop::sample::Index>(), any::<bool>(), select(pieces));
    prop::collection::vec(slip, 0..4).prop_map(move |slips| {
        let mut output = output.clone();
        for (at, deletes, piece) in slips {
            let at = at.index(output.len() + 1);
            output.replace_range(at..output.len().min(at + usize::from(deletes)), piece);
        }
        output
    })
}
