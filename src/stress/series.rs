//! The cases of a stress test, in their order.

use crate::contest::{Case, Contest, rung};
use crate::grid::Size;
use crate::random::Random;

/// The samples, every shape at small sizes, random small cases, and a ladder of sizes.
pub(super) fn series(contest: Contest, seed: u64) -> Vec<Case> {
    const RANDOM_CASES: usize = 400;
    const SMALL: usize = 9;
    let (least, most) = (*contest.judge.sides.start(), *contest.judge.sides.end());
    let mut cases = contest.samples();

    let tiny = Size::square(4)
        .positions()
        .map(|at| Size::new(least + at.row, least + at.column));
    let mut small = Vec::from_iter(tiny.chain(rung(SMALL)));
    small.sort_by_key(|size| size.cells());
    cases.extend(contest.cross(&small, seed, |_| true));

    let mut random = Random::new(seed);
    let shapes = contest.puzzle.catalogue().shapes.iter();
    let varied = Vec::from_iter(shapes.filter(|shape| shape.varied));
    for _ in 0..RANDOM_CASES {
        let [rows, columns] = [(); 2].map(|()| 2 + random.below(SMALL - 1));
        let size = Some(Size::new(rows, columns))
            .filter(|&size| contest.judge.has_form_for(size))
            .unwrap_or(Size::square(rows));
        let shape = varied[random.below(varied.len())];
        let seed = random.bits() >> 32;
        cases.push(Case::Shaped { shape, size, seed });
    }

    let halvings = (0..most.ilog2()).rev().map(|halvings| most >> halvings);
    for side in halvings.filter(|&side| side > SMALL) {
        cases.extend(contest.cross(&rung(side), seed, |shape| shape.hard));
    }
    cases
}
