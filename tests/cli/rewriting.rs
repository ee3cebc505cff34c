//! `score` gives a program each test in a judge's exact format, however the test was saved.

use std::fs;

use crate::score::score;
use crate::support::{BOARD, Desk, utf16};

const REWROTE: &str = "note: rewrote the test 1 in a judge's exact format";

/// Asserts that a right program passes the test `saved`, which it gets as `exact`. Returns the notes.
#[track_caller]
fn assert_gets(words: &str, saved: impl AsRef<[u8]>, exact: &str) -> String {
    let desk = Desk::new();
    let puzzle = words.split(' ').next().unwrap();
    let run = desk.put("t/1.in", &saved).run(&format!(
        "score {words} t --time-limit 60 -- sh -c 'tee seen | gridpuzzles {puzzle}'"
    ));
    run.exits(0);
    assert_eq!(desk.get("seen"), exact);
    assert_eq!(fs::read(desk.path("t/1.in")).unwrap(), saved.as_ref());
    let is_rewritten = saved.as_ref() != exact.as_bytes();
    assert_eq!(run.err.contains(REWROTE), is_rewritten, "{run:?}");
    run.err
}

#[test]
fn every_form_of_a_test_becomes_the_exact_one() {
    let exact = "2 3\ncat\nont\n";
    for saved in [
        exact,
        "\u{feff}2 3\r\ncat\r\nont\r\n",
        "2 3\ncat\nont",
        "Input\n2 3\ncat\nont\nOutput\ncant\n",
        "2,3,\nc,a,t\no,n,t\n",
        "23\ncat\nont\n",
        "2 3 cat ont",
        "2 3\nCat\nOnt\n",
    ] {
        assert!(!assert_gets("pohlepko", saved, exact).contains("--judge"));
    }
    assert_gets("pohlepko", utf16("\u{feff}2 3\r\ncat\r\nont"), exact);
    assert_gets("pohlepko", "2\nab\ncd\n", "2 2\nab\ncd\n");
    assert_gets("pohlepko --judge cses", "2 2\nAB\nCD\n", "2\nAB\nCD\n");
    for saved in ["2;;\r\n02;1\r\n9.0;3\r\n", "2\t1\n9\t3\n"] {
        assert_gets("sunflowers", saved, "2\n2 1\n9 3\n");
    }
}

#[test]
fn a_test_from_cses_keeps_its_format_unless_the_other_judge_is_named() {
    let exact = "2\nAB\nCD\n";
    let notepad = "\u{feff}2\r\n\r\nAB \r\n\tCD";
    let texts = [
        exact,
        notepad,
        "2\nAB\nCD\nOutput:\nABD\n",
        "Example 1\n2\nAB\nCD\n",
        "```\n2\nAB\nCD\n```\n",
        "2,\nA,B\nC,D\n",
        "02 AB CD",
    ];
    for saved in texts.map(Vec::from).into_iter().chain([utf16(notepad)]) {
        assert!(
            assert_gets("pohlepko", &saved, exact).contains("have the format of cses and keep it")
        );
        assert!(!assert_gets("pohlepko --judge cses", &saved, exact).contains("--judge"));
        let notes = assert_gets("pohlepko --judge coci", &saved, "2 2\nab\ncd\n");
        assert!(!notes.contains("--judge"), "{notes}");
    }
    for saved in ["1 1\r\na\r\n", "Input\n11\na\nOutput\na\n"] {
        let notes = assert_gets("pohlepko --judge cses", saved, "1\nA\n");
        assert!(!notes.contains("--judge"), "{notes}");
    }
    // This size line has one number, but it is not the side of the square.
    assert_gets("pohlepko", "22\nAB\nCD\n", "2 2\nab\ncd\n");

    // The format does not depend on that judge's bounds.
    let large = format!("3001\n{}", ("A".repeat(3001) + "\n").repeat(3001));
    assert_gets("pohlepko", &large, &large);
}

#[test]
fn letters_take_the_case_of_the_judge_whose_format_the_program_gets() {
    let coci = "2 2\naz\ncd\n";
    let cses = "2\nAZ\nCD\n";
    for (saved, without_a_judge) in [
        ("2 2\nAZ\nCD\n", coci),
        ("2\naz\ncd\n", coci),
        ("2\nAz\nCd\n", coci),
        ("2 2\nAz\nCd\n", coci),
        (coci, coci),
        (cses, cses),
    ] {
        assert_gets("pohlepko", saved, without_a_judge);
        assert_gets("pohlepko --judge coci", saved, coci);
        assert_gets("pohlepko --judge cses", saved, cses);
    }
    assert_gets("pohlepko", "1 2\nAZ\n", "1 2\naz\n");
}

#[test]
fn a_stored_answer_may_have_any_letter_case_but_must_spell_the_best_path() {
    let desk = Desk::new();
    for saved in ["2 3\ncat\nont\n", "2 3\nCAT\nONT\n", "2 3\nCat\nOnt\n"] {
        desk.put("t/1.in", saved).put("in1.txt", saved);
        for answer in ["cant\n", "CANT\n", "Cant\n"] {
            desk.put("t/1.out", answer).put("out1.txt", answer);
            for paths in ["t", "in1.txt out1.txt"] {
                let result = score(&desk, &format!("pohlepko {paths} --json"), "none").json(0);
                assert_eq!([&result["points"], &result["total"]], [80, 1]);
            }
        }
        for answer in ["cont\n", "CONT\n"] {
            desk.put("t/1.out", answer).put("out1.txt", answer);
            score(&desk, "pohlepko t", "none").fails(2, "itself wrong: a real path, but not");
            score(&desk, "pohlepko in1.txt out1.txt", "none").fails(2, "out1.txt");
        }
    }
}

#[test]
fn letter_case_still_matters_in_a_programs_output_and_to_check() {
    let desk = Desk::new();
    desk.put("t/1.in", "2 3\nCAT\nONT\n")
        .put("t/1.out", "CANT\n")
        .put("lowercase", "cant\n");
    let run = desk.run("score pohlepko t --time-limit 60 -- echo CANT");
    assert!(run.exits(1).contains("wrong letter case"), "{run:?}");
    desk.run("check pohlepko t/1.in t/1.out lowercase")
        .fails(3, "itself wrong: wrong letter case");
}

#[test]
fn sizes_and_heights_stay_and_a_hint_says_if_no_judge_would_set_the_test() {
    let wide = format!("1 2001\n{}\n", "a".repeat(2001));
    let square = format!("3001\n{}", ("A".repeat(3001) + "\n").repeat(3001));
    for (words, exact, fault) in [
        ("pohlepko", wide.as_str(), "coci would set: line 1"),
        (
            "pohlepko --judge cses",
            square.as_str(),
            "cses would set: line 1",
        ),
        ("sunflowers", "2\n0 1\n2 3\n", "ccc would set: line 2"),
    ] {
        let saved = exact.replace('\n', "\r\n");
        assert_gets(words, &saved, exact);
        let result = Desk::new()
            .put("t/1.in", saved)
            .run(&format!("score {words} t --json --time-limit 60 -- echo x"))
            .json(1);
        let hint = result["hints"][0].as_str().unwrap();
        let start = format!("the failed test 1 is not one that {fault}");
        assert!(hint.starts_with(&start), "{hint}");
    }
}

#[test]
fn one_note_names_the_first_rewritten_test() {
    let desk = Desk::new();
    desk.put("t/1.in", BOARD);
    for test in 2..=4 {
        desk.put(&format!("t/{test}.in"), BOARD.replace('\n', "\r\n"));
    }
    let run = score(&desk, "pohlepko t", "none");
    assert!(run.exits(0).ends_with("4 of 4 tests passed\n"), "{run:?}");
    assert_eq!(run.err.lines().count(), 1, "{run:?}");
    assert!(run.err.contains("the test 2 and 2 others "), "{run:?}");
}

#[test]
fn the_replay_of_a_rewritten_test_shows_the_same_fault() {
    for (words, saved) in [
        ("pohlepko t", "2,3,\r\na,a,a\r\na,b,a\r\n"),
        ("pohlepko t", "2 3\nAAA\nABA\n"),
        ("pohlepko t --judge cses", "3\naaa\naba\nbba\n"),
        ("pohlepko t --judge cses", "3 3\naaa\naba\nbba\n"),
        ("pohlepko t --judge coci", "3\nAAA\nABA\nBBA\n"),
    ] {
        let desk = Desk::new();
        let run = score(desk.put("t/1.in", saved), words, "down-on-tie");
        let lines = Vec::from_iter(run.exits(1).lines());
        let fault = lines[0].strip_prefix("1: ").unwrap();
        assert!(fault.starts_with("wrong answer: a real path"), "{run:?}");
        let replayed = desk.shell(lines[3]);
        let start = format!("<stdin>: {fault}\n");
        assert!(replayed.exits(1).starts_with(&start), "{replayed:?}");
    }
}
