//! The cases of a stress test, in the order of what they catch for their cost.

use std::iter;

use crate::support::size::Size;
use crate::tools::contest::{Case, Contest, rung};
use crate::tools::judge_rules::JudgeRules;
use crate::tools::random::Random;

/// This many cases always run. A program that is slow to start gets few more.
pub(super) const FIXED: usize = 120;

/// It never ends.
pub(super) fn series(contest: Contest, seed: u64) -> impl Iterator<Item = Case> {
    let judge = contest.judge;
    let (least, most) = (*judge.sides.start(), *judge.sides.end());
    let above_least = |rows, columns| Size::new(least + rows, least + columns);
    let default = &contest.shapes()[0];
    let in_default_shape = |sizes: &[Size]| {
        let sizes = sizes.iter().filter(|&&size| judge.admits(size));
        Vec::from_iter(sizes.map(|&size| Case::Shaped {
            shape: default,
            size,
            seed,
        }))
    };

    // Most wrong answers show on a few cells.
    let mut cases = contest.samples();
    cases.extend(in_default_shape(
        &[(0, 0), (0, 1), (1, 0), (1, 1)].map(|(rows, columns)| above_least(rows, columns)),
    ));
    let mut small = Vec::from_iter(contest.cross(&[judge.fit(above_least(3, 2))], seed, |_| true));
    small.extend(contest.cross(&[judge.fit(above_least(4, 5))], seed, |shape| shape.varied));
    // A grid of few distinct values shrinks to the plainest report.
    small.sort_by_key(|case| case.shape().is_some_and(|shape| shape.name == default.name));
    cases.extend(small);
    // Exponential time and memory show here, at little cost.
    cases.extend(contest.cross(&[above_least(23, 23)], seed, |shape| shape.hard));
    // Then what only length brings out: deep recursion, short arrays, slow code.
    cases.extend(in_default_shape(&[
        Size::new(least, most),
        Size::new(most, least),
    ]));
    cases.extend(contest.cross(&rung(most), seed, |shape| shape.hard));
    // Then the edges again, with ties and extreme values.
    let edges = [
        above_least(0, 0),
        above_least(0, 3),
        above_least(3, 0),
        above_least(1, 1),
    ];
    cases.extend(contest.cross(&edges, seed ^ 1, |shape| shape.varied));

    let mut random = Random::new(seed);
    cases
        .into_iter()
        .chain(iter::repeat_with(move || random_case(contest, &mut random)))
}

/// Every tiny size, and then thin and square ones whose sides double, by their count of cells.
pub(super) fn ladder(judge: &JudgeRules) -> Vec<Size> {
    let (least, most) = (*judge.sides.start(), *judge.sides.end());
    let tiny = Size::square(5)
        .positions()
        .map(|at| Size::new(least + at.row, least + at.column));
    let rungs = (0..most.ilog2())
        .map(|halvings| most >> halvings)
        .filter(|&side| side >= least + 5)
        .flat_map(rung);
    let mut sizes = Vec::from_iter(tiny.chain(rungs).filter(|&size| judge.admits(size)));
    sizes.sort_by_key(|size| size.cells());
    sizes
}

/// A subtle fault needs a rare pattern, and a larger grid has more room for one.
fn random_case(contest: Contest, random: &mut Random) -> Case {
    let (judge, shapes) = (contest.judge, contest.shapes());
    let any_shape = random.below(8) == 0;
    let shapes = Vec::from_iter(shapes.iter().filter(|shape| shape.varied || any_shape));
    let (least, spread) = (*judge.sides.start(), [5, 9, 20, 40][random.below(4)]);
    let [rows, columns] =
        [(); 2].map(|()| (least + 1 + random.below(spread)).min(*judge.sides.end()));
    let size = Size::new(rows, columns);
    Case::Shaped {
        shape: shapes[random.below(shapes.len())],
        size: if judge.has_form_for(size) {
            size
        } else {
            Size::square(rows)
        },
        seed: random.bits() >> 32,
    }
}
