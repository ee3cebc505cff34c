use std::collections::HashSet;

use crate::support::{Desk, feed, in_repository, slashed, student};

const CONTESTS: [&str; 4] = [
    "pohlepko --judge coci",
    "pohlepko --judge cses",
    "sunflowers --judge ccc",
    "pohlepko --subtask no-ties",
];

fn shapes(desk: &Desk, contest: &str) -> Vec<String> {
    let list = desk.run(&format!("generate {contest} --list"));
    list.exits(0)
        .lines()
        .map(|line| line.split_once("  ").unwrap().0.to_owned())
        .collect()
}

fn sizes(contest: &str) -> &'static [&'static str] {
    match contest.split(' ').next_back() {
        Some("coci" | "no-ties") => &[
            "1", "1x2", "2x1", "2", "1x2000", "2000x1", "3x70", "70x3", "33",
        ],
        Some("cses") => &["1", "2", "3", "33"],
        _ => &["2", "3", "9", "100"],
    }
}

fn generated(desk: &Desk, contest: &str, shape: &str, size: &str, seed: u64) -> String {
    desk.run(&format!(
        "generate {contest} --shape {shape} --size {size} --seed {seed}"
    ))
    .exits(0)
    .to_owned()
}

/// The 64-bit FNV-1a hash, which is the same on every platform and Rust version.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// A new shape adds a line to `pinned.txt`. No line there may ever change.
#[test]
fn every_shape_is_valid_and_gives_its_pinned_bytes() {
    let desk = Desk::new();
    let mut found = String::new();
    for contest in CONTESTS {
        for shape in shapes(&desk, contest) {
            let mut inputs = String::new();
            for (size, seed) in sizes(contest)
                .iter()
                .zip([0, 1, 4_294_967_295, u64::MAX].into_iter().cycle())
            {
                let input = generated(&desk, contest, &shape, size, seed);
                desk.feed(&format!("validate {contest}"), &input).exits(0);
                inputs += &input;
            }
            found += &format!("{:016x} {contest} --shape {shape}\n", hash(&inputs));
        }
    }
    let pinned = std::fs::read_to_string(in_repository("tests/cli/pinned.txt")).unwrap();
    assert!(
        found.lines().eq(pinned.lines()),
        "the bytes are now:\n{found}"
    );
}

#[test]
fn sizes_past_the_judges_bounds_can_be_solved() {
    let desk = Desk::new();
    for shape in shapes(&desk, "sunflowers") {
        for size in ["1", "400"] {
            desk.feed(
                "sunflowers",
                generated(&desk, "sunflowers", &shape, size, 1),
            )
            .exits(0);
        }
    }
    let board = generated(&desk, "pohlepko", "no-ties", "1x10000000", 1);
    assert_eq!(desk.feed("pohlepko", board).exits(0).len(), 10_000_001);
}

#[test]
#[cfg(unix)]
fn the_largest_tables_start_within_the_contests_heights() {
    let desk = Desk::new();
    for shape in shapes(&desk, "sunflowers") {
        let run = desk.shell(&format!("gridpuzzles generate sunflowers --shape {shape} --size 20000 --seed 1 | sed -n '2{{p;q;}}'"));
        let row: Vec<u32> = run
            .out
            .split_whitespace()
            .map(|height| height.parse().unwrap())
            .collect();
        assert!(
            row.is_sorted_by(|a, b| a < b) || row.is_sorted_by(|a, b| a > b),
            "{shape}"
        );
        assert!(
            row.len() == 20_000
                && row
                    .iter()
                    .all(|height| (1..=1_000_000_000).contains(height))
        );
    }
}

#[test]
fn shapes_are_what_they_are_named_for() {
    let desk = Desk::new();
    let make = |puzzle, shape: &str| generated(&desk, puzzle, shape, "30", 7);
    let solved = |puzzle, shape: &str| {
        desk.feed(&format!("{puzzle} --json"), make(puzzle, shape))
            .json(0)
    };
    let heights = |shape| -> Vec<u32> {
        make("sunflowers", shape)
            .split_whitespace()
            .skip(1)
            .map(|h| h.parse().unwrap())
            .collect()
    };

    for degrees in [0, 90, 180, 270] {
        assert_eq!(
            solved("sunflowers", &format!("turn-{degrees}"))["turned_clockwise"],
            degrees
        );
    }
    assert_eq!(
        heights("mixed-digits")
            .iter()
            .map(|h| h.ilog10())
            .collect::<HashSet<_>>()
            .len(),
        10
    );
    assert!(HashSet::<u32>::from_iter(heights("repeated")).len() < 120);
    assert!(
        heights("close").contains(&1_000_000_000)
            && heights("close").iter().all(|&h| h > 999_999_800)
    );

    let right = "R".repeat(29);
    let down = "D".repeat(29);
    assert_eq!(
        solved("pohlepko", "long-tie-right")["moves"],
        format!("{right}{down}")
    );
    assert_eq!(
        solved("pohlepko", "long-tie-down")["moves"],
        format!("{down}{right}")
    );
    assert_eq!(solved("pohlepko", "decoy")["word"], "b".repeat(59));
    for shape in ["wide-tie-right", "wide-tie-down"] {
        assert_eq!(
            solved("pohlepko", shape)["word"]
                .as_str()
                .unwrap()
                .find('a'),
            Some(43)
        );
    }
    let board = make("pohlepko", "no-ties");
    let rows: Vec<&str> = board.lines().skip(1).collect();
    assert!(rows.windows(2).all(|pair| {
        pair[0]
            .bytes()
            .skip(1)
            .zip(pair[1].bytes())
            .all(|(a, b)| a != b)
    }));
}

#[test]
fn a_fresh_seed_is_named_and_repeats_the_input() {
    let desk = Desk::new();
    let first = desk.run("generate pohlepko");
    let second = desk.run("generate pohlepko");
    assert_ne!(first.exits(0), second.exits(0));
    let seed: u32 = first
        .err
        .split_whitespace()
        .last()
        .unwrap()
        .parse()
        .unwrap();
    desk.run(&format!("generate pohlepko --seed {seed}"))
        .prints(&first.out);
}

#[test]
fn an_impossible_request_is_a_clear_error() {
    let desk = Desk::new();
    for (words, cause) in [
        ("sunflowers --size 3x4", "not square"),
        ("pohlepko --judge cses --size 3x4", "not square"),
        ("sunflowers --size 20001", "20,000"),
        ("pohlepko --size 1x10000001", "10,000,000"),
        ("pohlepko --size 0", "from 1 up"),
        (
            "pohlepko --shape turn-90",
            "its shapes are random, two-letters",
        ),
        ("pohlepko --suite here --size 5", "cannot be used with"),
    ] {
        desk.run(&format!("generate {words}")).fails(2, cause);
    }
}

#[test]
fn a_suite_never_overwrites_a_file() {
    let desk = Desk::new();
    desk.put("03-sample-3.out", "mine")
        .run("generate sunflowers --suite .")
        .fails(2, "never overwrites");
    assert_eq!(desk.list("."), ["03-sample-3.out", "board", "table"]);
    assert_eq!(desk.get("03-sample-3.out"), "mine");
}

fn assert_suite_is_sound(contest: &str, largest: &str, faults: &[&str]) -> Desk {
    let desk = Desk::new();
    let puzzle = contest.split(' ').next().unwrap();
    desk.run(&format!("generate {contest} --suite suite --seed 1"))
        .exits(0);
    let names = desk.list("suite");
    let stems: Vec<_> = names
        .iter()
        .filter_map(|name| name.strip_suffix(".in"))
        .collect();
    assert!(stems[0].starts_with("01-sample-") && stems.len() >= 10);
    assert_eq!(2 * stems.len(), names.len());
    assert!(stems.last().unwrap().ends_with(largest));

    let file = |stem: &str, ending: &str| desk.get(&format!("suite/{stem}.{ending}"));
    for stem in &stems {
        desk.run(&format!("validate {contest} suite/{stem}.in"))
            .exits(0);
        desk.run(&format!("{puzzle} suite/{stem}.in"))
            .prints(&file(stem, "out"));
    }
    let passes = |fault, stem: &str| {
        feed(
            desk.program(student()).args([puzzle, fault]),
            file(stem, "in").as_bytes(),
        )
        .out == file(stem, "out")
    };
    assert!(stems.iter().all(|stem| passes("none", stem)));
    for fault in faults {
        assert!(
            !stems.iter().all(|stem| passes(fault, stem)),
            "{fault} is not caught"
        );
    }
    desk
}

const BOARD_FAULTS: [&str; 6] = [
    "down-on-tie",
    "right-on-tie",
    "least-of-diagonal",
    "least-sum",
    "looks-ahead",
    "z-as-infinity",
];

#[test]
fn the_coci_suite_catches_each_fault() {
    assert_suite_is_sound(
        CONTESTS[0],
        "2000x2000",
        &[
            &BOARD_FAULTS[..],
            &["swapped", "array-of-1000", "keeps-500", "short-word"],
        ]
        .concat(),
    );
}

#[test]
fn the_cses_suite_catches_each_fault() {
    let desk = assert_suite_is_sound(CONTESTS[1], "3000x3000", &BOARD_FAULTS);
    assert_eq!(
        desk.get("suite/04-sample-4.in"),
        slashed("4/AACA/BABC/ABDA/AACA")
    );
    assert_eq!(desk.get("suite/04-sample-4.out"), "AAABACA\n");
}

#[test]
fn the_suite_of_a_subtask_meets_its_rule() {
    let desk = assert_suite_is_sound(
        CONTESTS[3],
        "2000x2000",
        &["least-of-diagonal", "z-as-infinity"],
    );
    assert!(
        desk.list("suite")
            .iter()
            .any(|name| name.ends_with("-1x1.in"))
    );
}

#[test]
fn the_ccc_suite_catches_each_fault() {
    assert_suite_is_sound(CONTESTS[2], "100x100", &["only-rows", "flips", "strings"]);
}

/// Checks that the deliberately wrong solutions give the wrong outputs that they are meant to.
#[test]
fn the_faults_are_the_ones_that_students_have() {
    let desk = Desk::new();
    for (puzzle, fault, input, output) in [
        ("pohlepko", "down-on-tie", "2 3/aaa/aba", "aaba"),
        ("pohlepko", "right-on-tie", "3 2/aa/ab/aa", "aaba"),
        ("pohlepko", "least-of-diagonal", "2 3/aba/aba", "aaaa"),
        ("pohlepko", "least-sum", "2 4/abaa/abba", "abaaa"),
        ("sunflowers", "only-rows", "2/2 4/1 3", "2 4/1 3"),
        ("sunflowers", "flips", "2/3 1/4 2", "1 3/2 4"),
        ("sunflowers", "strings", "2/2 3/4 10", "10 4/3 2"),
    ] {
        feed(
            desk.program(student()).args([puzzle, fault]),
            slashed(input).as_bytes(),
        )
        .prints(&slashed(output));
    }
}
