//! A program gets all the tests of a run in one judge's format.

use serde_json::{Value, json};

use crate::support::{Desk, Run};

const COCI: &str = "2 2\nab\ncd\n";
const CSES: &str = "2\nAB\nCD\n";

/// A desk with a folder of tests for each format, and one of both. The right programs `coci.sh` and
/// `cses.sh` accept only their own judge's exact format.
fn desk() -> Desk {
    let desk = Desk::new();
    for judge in ["coci", "cses"] {
        let script = format!(
            "cat > seen && gridpuzzles validate pohlepko --judge {judge} seen >&2 && gridpuzzles pohlepko seen"
        );
        desk.put(&format!("{judge}.sh"), script);
    }
    desk.put("coci/1.in", COCI)
        .put("coci/2.in", "2 ab cd")
        .put("cses/1.in", CSES)
        .put("cses/2.in", "3 AAA ABA BBA")
        .put("both/1.in", COCI)
        .put("both/2.in", CSES);
    desk
}

fn score(desk: &Desk, arguments: &str, program: &str) -> Run {
    desk.run(&format!(
        "score pohlepko {arguments} --json --time-limit 60 -- sh {program}.sh"
    ))
}

/// Asserts that the program for the format of `judge` passes both tests, and the other program neither.
/// Returns the notes that mention a judge's flag.
#[track_caller]
fn assert_format(desk: &Desk, arguments: &str, judge: &str) -> Vec<String> {
    let other = if judge == "coci" { "cses" } else { "coci" };
    assert_eq!(score(desk, arguments, other).json(1)["passed"], 0);
    let run = score(desk, arguments, judge);
    assert_eq!(run.json(0)["passed"], 2);
    let lines = run.err.lines().filter(|line| line.contains("--judge"));
    let notes = lines.map(|line| line.parse::<Value>().unwrap()["note"].take());
    Vec::from_iter(notes.map(|note| note.as_str().unwrap().to_owned()))
}

#[test]
fn a_named_judge_decides_whatever_the_tests_are() {
    let desk = desk();
    for judge in ["coci", "cses"] {
        for folder in ["coci", "cses", "both"] {
            let notes = assert_format(&desk, &format!("{folder} --judge {judge}"), judge);
            assert!(notes.is_empty(), "{notes:?}");
        }
    }
}

#[test]
fn without_a_judge_the_tests_keep_the_format_of_cses_if_all_have_it() {
    let desk = desk();
    assert!(assert_format(&desk, "coci", "coci").is_empty());
    assert_eq!(
        assert_format(&desk, "cses", "cses"),
        [
            "the tests have the format of cses and keep it, while any points are those of coci; \
            add `--judge coci` only for programs that read `N M`"
        ]
    );
}

#[test]
fn hints_and_limits_follow_the_format_that_the_program_got() {
    let desk = desk();
    desk.put("wrong.sh", "read size; echo ZZZ");
    for option in ["", "--judge cses"] {
        let hints =
            |program| score(&desk, &format!("cses {option}"), program).json(1)["hints"].take();
        assert_eq!(hints("wrong"), json!([]));
        assert_eq!(
            hints("coci"),
            json!([
                "it fails a small test in the input format of cses, but passes the same test with the \
                size line and letter case of coci; if it was written for coci, add `--judge coci`"
            ])
        );
        let run = desk.run(&format!(
            "score pohlepko cses {option} --time-limit 60 -- sh cses.sh"
        ));
        assert!(
            run.exits(0).contains("(CSES published 1 s and 512 MB)"),
            "{run:?}"
        );
    }
}

#[test]
fn another_judge_is_suggested_only_if_the_format_alone_makes_a_board_fail() {
    let desk = desk();
    // Without `M`, this prints only the first letter, as a right program with `scanf` may.
    let misreads = r#"read n m; if [ "$m" ]; then (echo $n $m; cat) | gridpuzzles pohlepko; else head -c 1; fi"#;
    desk.put("misreads.sh", misreads);
    // On a board of one cell, the first letter happens to be the right answer.
    desk.put("tiny.in", "1\nA\n");
    for (paths, passed) in [("cses", 0), ("tiny.in cses", 1)] {
        let result = score(&desk, paths, "misreads").json(1);
        assert_eq!(result["passed"], passed);
        let hints = result["hints"].to_string();
        assert!(hints.contains("add `--judge coci`"), "{hints}");
    }

    // These read both formats. One fails on a single cell, and the other on every square.
    let no_squares = "read n m; test ${m:-$n} != $n && (echo $n $m; cat) | gridpuzzles pohlepko";
    desk.put("one-cell.sh", "student pohlepko one-cell")
        .put("no-squares.sh", no_squares);
    for program in ["one-cell", "no-squares"] {
        let hints = score(&desk, "tiny.in", program).json(1)["hints"].to_string();
        assert!(!hints.contains("--judge"), "{hints}");
    }
}

#[test]
fn a_wrong_program_is_told_of_another_judge_only_if_it_cannot_read_our_format() {
    let desk = desk();
    for fault in ["right-on-tie", "down-on-tie"] {
        let reads_both = format!("student pohlepko {fault}");
        for (ours, other) in [("coci", "cses"), ("cses", "coci")] {
            let reads_only = |judge| {
                format!(
                    "cat > seen; gridpuzzles validate pohlepko --judge {judge} seen > /dev/null \
                    && {reads_both} < seen"
                )
            };
            let hints = |script: String| {
                let run = desk.put("mine.sh", script).run(&format!(
                    "stress pohlepko --judge {ours} --seed 1 --json --time-limit 60 -- sh mine.sh"
                ));
                run.json(1)["hints"].to_string()
            };
            let advice = format!("add `--judge {other}`");
            assert!(hints(reads_only(other)).contains(&advice), "{fault} {ours}");
            assert_eq!(hints(reads_only(ours)), "[]", "{fault} {ours}");
            assert_eq!(hints(reads_both.clone()), "[]", "{fault} {ours}");
        }
    }
}

#[test]
fn the_formats_are_compared_once_on_one_board_without_ties() {
    let desk = desk();
    let ours = "3 3\ngqx\ncqk\nslg\n";
    let other = "3\nGQX\nCQK\nSLG\n";
    desk.feed("validate pohlepko --subtask no-ties", ours)
        .exits(0);
    for (word, runs) in [
        ("wrong", [COCI, ours, other, COCI].concat()),
        // This program passes the board in our format, so it never gets the other.
        ("gcqkg", [COCI, ours, COCI].concat()),
        // This program passes both tests, so it never gets the board.
        ("abd", [COCI, COCI].concat()),
    ] {
        desk.put("seen", "")
            .put("logs.sh", format!("cat >> seen; echo {word}"));
        score(&desk, "coci", "logs");
        assert_eq!(desk.get("seen"), runs);
    }
}

#[test]
fn the_points_stay_cocis_while_the_tests_keep_the_format_of_cses() {
    let result = score(&desk(), "cses", "cses").json(0);
    assert_eq!(result["judge"], "coci");
    assert_eq!(result["points"], 80);
    assert_eq!(
        result["subtasks"],
        json!([{"name": "no-ties", "passed": 1, "total": 1}])
    );
}

#[test]
fn a_test_on_standard_input_follows_the_same_rules() {
    let desk = desk();
    for (option, saved, expected) in [
        ("", COCI, COCI),
        ("", CSES, CSES),
        ("--judge coci", CSES, COCI),
        ("--judge cses", COCI, CSES),
    ] {
        let words = format!("score pohlepko - {option} --time-limit 60 --");
        let program = "sh -c 'tee seen | gridpuzzles pohlepko'";
        let run = desk.feed(&format!("{words} {program}"), saved);
        run.exits(0);
        assert_eq!(desk.get("seen"), expected);
        let expects_advice = option.is_empty() && saved == CSES;
        assert_eq!(run.err.contains("--judge"), expects_advice, "{run:?}");
    }
}

#[test]
fn without_a_judge_tests_of_both_kinds_are_an_error_before_the_first_run() {
    let desk = desk();
    for (paths, with, without) in [
        ("both", "both/2.in", "both/1.in"),
        ("cses coci", "cses/1.in", "coci/1.in"),
        // The second test is in neither judge's format.
        ("cses coci/2.in", "cses/1.in", "coci/2.in"),
    ] {
        let error = score(&desk, paths, "coci").json_error(2);
        assert_eq!(error["kind"], "size");
        assert_eq!(
            error["message"],
            format!(
                "{with}: this test has the size line and letter case of cses, but {without} does not; \
                add `--judge coci` or `--judge cses` (which gives no points), whichever format the program reads"
            )
        );
        assert!(!desk.path("seen").exists());
    }
}

#[test]
fn under_cses_a_board_that_is_not_square_is_an_error_before_the_first_run() {
    let desk = desk();
    let cause = "the board is 1×2, but CSES's boards are square";
    for saved in ["1 2\nab\n", "1 2\nAB\n"] {
        desk.put("cses/3.in", saved);
        let error = score(&desk, "cses --judge cses", "cses").json_error(2);
        assert_eq!(error["kind"], "size");
        assert_eq!(error["message"], format!("cses/3.in: {cause}"));
        let run = desk.feed("score pohlepko - --judge cses -- sh cses.sh", saved);
        run.fails(2, &format!("<stdin>: {cause}"));
        run.fails(2, "for programs that read `N M`, use `--judge coci`\n");
        assert!(!desk.path("seen").exists());
    }
}

#[test]
fn a_replay_gives_the_program_the_same_bytes() {
    let desk = desk();
    // A program's first failure may be followed by runs on other inputs, so only the first is kept.
    desk.put("wrong.sh", "test -e seen || cat > seen; echo wrong");
    let take_seen = || {
        let seen = desk.get("seen");
        std::fs::remove_file(desk.path("seen")).unwrap();
        seen
    };
    for option in ["", "--judge coci", "--judge cses"] {
        for saved in [COCI, CSES, "2 2 ab cd", "2 AB CD", "2 2 AB CD", "2 ab cd"] {
            let run = desk.put("test", saved).run(&format!(
                "score pohlepko test {option} --time-limit 60 -- sh wrong.sh"
            ));
            let seen = take_seen();
            let (_, below) = run.exits(1).split_once("to replay").unwrap();
            let replay = below.lines().nth(1).unwrap();
            desk.shell(replay).exits(1);
            assert_eq!(take_seen(), seen, "{replay}");
        }
    }
}
