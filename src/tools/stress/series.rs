//! The cases of a stress test. Those that catch the most mistakes for their cost come first.

use std::iter;

use crate::support::size::Size;
use crate::tools::contest::{Case, Contest, rung};
use crate::tools::judge_rules::JudgeRules;
use crate::tools::random::Random;

/// This many cases always run, whatever `--duration` is. More follow only while time remains.
pub(super) const FIXED: usize = 120;

/// An endless series of cases: first a planned list, and then random ones.
pub(super) fn series(contest: Contest, seed: u64) -> impl Iterator<Item = Case> {
    let mut cases = contest.samples();
    cases.extend(small_cases(contest, seed));
    cases.extend(large_cases(contest, seed));
    cases.extend(edge_cases(contest, seed ^ 1));

    let mut random = Random::new(seed);
    let random_cases = iter::repeat_with(move || random_case(contest, &mut random));
    cases.into_iter().chain(random_cases)
}

/// Most wrong answers already show on a grid of a few cells.
fn small_cases(contest: Contest, seed: u64) -> Vec<Case> {
    let judge = contest.judge;
    let tiny = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|extra| smallest_plus(judge, extra));
    let mut cases = in_default_shape(contest, &tiny, seed);

    let smaller = judge.fit(smallest_plus(judge, (3, 2)));
    let larger = judge.fit(smallest_plus(judge, (4, 5)));
    let mut shaped = Vec::from_iter(contest.cross(&[smaller], seed, |_| true));
    shaped.extend(contest.cross(&[larger], seed, |shape| shape.varied));
    // The default shape goes last, because a grid with few distinct values shrinks to a clearer
    // counterexample.
    let default = contest.shapes()[0].name;
    shaped.sort_by_key(|case| case.shape().is_some_and(|shape| shape.name == default));
    cases.extend(shaped);
    cases
}

/// These cases catch slow code, deep recursion and arrays that are too short.
fn large_cases(contest: Contest, seed: u64) -> Vec<Case> {
    let least = *contest.judge.sides.start();
    let most = *contest.judge.sides.end();
    // A medium grid is cheap to run, and is enough to expose exponential time or memory.
    let medium = smallest_plus(contest.judge, (23, 23));
    let thinnest = [Size::new(least, most), Size::new(most, least)];

    let mut cases = Vec::from_iter(contest.cross(&[medium], seed, |shape| shape.hard));
    cases.extend(in_default_shape(contest, &thinnest, seed));
    cases.extend(contest.cross(&rung(most), seed, |shape| shape.hard));
    cases
}

/// These cases return to the smallest sizes, now with ties and extreme values.
fn edge_cases(contest: Contest, seed: u64) -> Vec<Case> {
    let sizes = [(0, 0), (0, 3), (3, 0), (1, 1)].map(|extra| smallest_plus(contest.judge, extra));
    contest.cross(&sizes, seed, |shape| shape.varied).collect()
}

/// The judge's smallest size, with the given numbers of rows and columns added.
fn smallest_plus(judge: &JudgeRules, (rows, columns): (usize, usize)) -> Size {
    let least = *judge.sides.start();
    Size::new(least + rows, least + columns)
}

/// One case of the default shape for each of the `sizes` that the judge allows.
fn in_default_shape(contest: Contest, sizes: &[Size], seed: u64) -> Vec<Case> {
    let shape = &contest.shapes()[0];
    sizes
        .iter()
        .filter(|&&size| contest.judge.admits(size))
        .map(|&size| Case::Shaped { shape, size, seed })
        .collect()
}

/// Sizes in order of their number of cells: every tiny size, and then thin and square ones whose
/// sides double up to the judge's largest.
pub(super) fn ladder(judge: &JudgeRules) -> Vec<Size> {
    let least = *judge.sides.start();
    let most = *judge.sides.end();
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

/// Picks a shape, a size and a seed at random. Sides of up to about 40 occur, because a subtle bug
/// needs a rare pattern, and a larger grid is more likely to contain one.
fn random_case(contest: Contest, random: &mut Random) -> Case {
    let judge = contest.judge;
    let any_shape = random.below(8) == 0;
    let shapes = Vec::from_iter(
        contest
            .shapes()
            .iter()
            .filter(|shape| shape.varied || any_shape),
    );
    let least = *judge.sides.start();
    let most = *judge.sides.end();
    let spread = [5, 9, 20, 40][random.below(4)];
    let rows = (least + 1 + random.below(spread)).min(most);
    let columns = (least + 1 + random.below(spread)).min(most);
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
