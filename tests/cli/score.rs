use serde_json::{Value, json};

use crate::support::{BOARD, Desk, Run, student};

pub(crate) fn score(desk: &Desk, words: &str, fault: &str) -> Run {
    let mut command = desk.command(&format!("score {words} --time-limit 60 --"));
    let puzzle = words.split(' ').next().unwrap();
    command
        .arg(student())
        .args([puzzle, fault])
        .output()
        .unwrap()
        .into()
}

#[test]
fn a_greedy_solution_earns_the_subtask_on_the_tests_of_the_suite() {
    let desk = Desk::new();
    let run = score(&desk, "pohlepko", "down-on-tie");
    let lines = Vec::from_iter(run.exits(1).lines().rev());
    let failed = lines
        .iter()
        .filter(|line| line.contains(": wrong answer: a real path"))
        .count();
    assert_eq!(
        lines[0],
        format!("40 of 80 points; {} of 75 tests passed", 75 - failed)
    );
    assert_eq!(lines[1], "subtask no-ties: 19 of 19 tests passed");
    assert_eq!(
        lines[3],
        "limits: 60 s and 512 MiB (Baekjoon published 1 s and 64 MB for C and C++)"
    );
    assert!(lines[5].starts_with("  gridpuzzles stress pohlepko --seed 1 --time-limit 60 -- "));

    // The same tests from a folder differ only in the command that is offered.
    desk.run("generate pohlepko --suite suite --seed 1")
        .exits(0);
    let from_folder = score(&desk, "pohlepko suite", "down-on-tie");
    let mut stored_lines = Vec::from_iter(from_folder.exits(1).lines().rev());
    let offered = stored_lines
        .splice(5..7, lines[5..7].to_vec())
        .next()
        .unwrap();
    assert_eq!(stored_lines, lines);
    #[cfg(unix)]
    {
        let (_, first_failure) = lines.last().unwrap().split_once(": ").unwrap();
        assert_eq!(desk.shell(offered).exits(1).trim_end(), first_failure);
    }
    assert!(offered.contains("02-sample-2.in"), "{offered}");
}

#[test]
fn points_follow_the_content_of_the_tests_and_are_never_invented() {
    let desk = Desk::new();
    let marks = |words, fault, code| {
        let result = score(&desk, words, fault).json(code);
        json!(["passed", "total", "points", "out_of", "subtasks"].map(|field| &result[field]))
    };
    let subtask = |passed, total| json!([{"name": "no-ties", "passed": passed, "total": total}]);
    desk.put("no-ties.in", "2 3\naaa\naba\n");
    assert_eq!(
        marks("pohlepko . --json", "down-on-tie", 1),
        json!([0, 1, 0, 80, subtask(0, 0)])
    );
    desk.put("ties.in", "1 2\nab\n");
    assert_eq!(
        marks("pohlepko . --json", "down-on-tie", 1),
        json!([1, 2, 40, 80, subtask(1, 1)])
    );
    assert_eq!(
        marks("pohlepko . --json", "one-row", 1),
        json!([1, 2, 0, 80, subtask(0, 1)])
    );
    assert_eq!(
        marks("pohlepko . --json", "none", 0),
        json!([2, 2, 80, 80, subtask(1, 1)])
    );

    desk.put("no-ties.in", "2 2\naa\naa\n")
        .put("ties.in", "2 2\nab\ncd\n");
    assert_eq!(
        marks("pohlepko . --json --judge cses", "none", 0),
        json!([2, 2, null, null, []])
    );
    assert_eq!(
        score(&desk, "pohlepko no-ties.in ties.in --judge cses", "none").exits(0),
        "limits: 60 s and 512 MiB (CSES published 1 s and 512 MB)\n\n2 of 2 tests passed\n"
    );
}

#[test]
#[cfg(unix)]
fn the_counts_read_well_for_many_tests_and_for_none() {
    let desk = Desk::new();
    for test in 0..1000 {
        desk.put(&format!("t/{test}.in"), "2 2\naa\naa\n");
    }
    let marks = "subtask no-ties: none of the tests is in it\n80 of 80 points; 1,000 of 1,000 tests passed\n";
    assert!(score(&desk, "pohlepko t", "none").exits(0).ends_with(marks));
}

#[test]
fn bad_tests_end_the_run_before_the_program_is_blamed() {
    let desk = Desk::new();
    score(&desk, "pohlepko .", "none").fails(2, "holds no test");
    score(&desk, "pohlepko missing", "none").fails(2, "cannot read missing");
    for (name, kind) in [
        ("2.in", "shape"),
        ("1.out", "answer"),
        ("1.ans", "answer"),
        ("p.out.3", "answer"),
    ] {
        let desk = Desk::new();
        desk.put("1.in", BOARD)
            .put("p.in.3", BOARD)
            .put(name, "2 2\nab\n");
        score(&desk, "pohlepko .", "least-sum").fails(2, name);
        let error = score(&desk, "pohlepko . --json", "none").json_error(2);
        assert!(
            error["kind"] == kind && error["message"].as_str().unwrap().contains(name),
            "{error}"
        );
    }
}

#[test]
#[cfg(unix)]
fn each_test_has_only_the_hints_of_its_own_run() {
    let desk = Desk::new();
    desk.put("1.in", "1 1\na\n").put("2.in", "1 1\nb\n");
    let script = "'read n; read c; case $c in a) echo z;; b) echo Enter N: b;; esac'";
    let words = format!("score pohlepko . --json --time-limit 60 -- sh -c {script}");
    let tests = &desk.run(&words).json(1)["tests"];
    assert_eq!(tests[0]["hints"], json!([]));
    assert!(tests[1]["hints"][0].as_str().unwrap().contains("prompt"));
}

#[test]
#[cfg(unix)]
fn one_test_may_come_from_standard_input() {
    let desk = Desk::new();
    let words =
        "score pohlepko - --json --time-limit 60 -- sh -c 'tee seen | gridpuzzles pohlepko'";
    let large = desk.run("generate pohlepko --size 600 --seed 1").out;
    let pasted = "Input:\r\n1 1\r\na\r\nOutput:\r\na";
    for (input, exact) in [(pasted, "1 1\na\n"), (&large, &large)] {
        desk.put("input", input);
        let redirected = desk.shell(&format!("gridpuzzles {words} < input"));
        assert_eq!(desk.get("seen"), exact);
        let piped = desk.feed(words, input);
        assert_eq!(desk.get("seen"), exact);
        for result in [redirected.json(0), piped.json(0)] {
            assert_eq!(
                json!(["passed", "points", "out_of", "subtasks"].map(|field| &result[field])),
                json!([1, null, null, []])
            );
        }
    }
    assert_eq!(desk.feed(words, "2 2\nab\n").json_error(2)["kind"], "shape");
    score(&desk, "pohlepko board -", "none").fails(2, "give `-` alone");
}

#[test]
fn failing_fast_gives_the_same_points_from_fewer_runs() {
    let desk = Desk::new();
    desk.put("1.in", "2 3\naaa\naba\n")
        .put("2.in", "2 2\naa\naa\n")
        .put("3.in", "1 2\nab\n")
        .put("4.in", "2 2\nab\ncd\n");
    let pass = "accepted";
    let fail = "wrong_answer";
    let skip = "skipped";
    for (fault, code, verdicts) in [
        ("none", 0, [pass, pass, pass, pass]),
        ("down-on-tie", 1, [fail, skip, pass, pass]),
        ("one-row", 1, [pass, pass, fail, skip]),
    ] {
        let all = score(&desk, "pohlepko . --json", fault).json(code);
        let fast = score(&desk, "pohlepko . --json --fail-fast", fault).json(code);
        assert_eq!(fast["points"].as_u64().unwrap(), all["points"]);
        assert_eq!(
            [0, 1, 2, 3].map(|test| &fast["tests"][test]["verdict"]),
            verdicts.map(Value::from).each_ref()
        );
        let skipped = verdicts.iter().filter(|&&verdict| verdict == skip).count();
        assert!(
            fast["skipped"] == skipped && all.get("skipped").is_none(),
            "{fast}"
        );
    }
    let run = score(&desk, "pohlepko . --fail-fast", "down-on-tie");
    assert!(
        run.exits(1)
            .ends_with("40 of 80 points; 2 of 4 tests passed, 1 skipped\n"),
        "{run:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn failing_fast_costs_an_endless_program_three_time_limits_at_most() {
    let desk = Desk::new();
    let script = "'echo >> starts; exec student - endless'";
    desk.run(&format!(
        "score pohlepko --fail-fast --time-limit 0.5 -- sh -c {script}"
    ))
    .exits(1);
    assert!((2..=3).contains(&desk.get("starts").len()));
}

#[test]
#[cfg(target_os = "linux")]
fn the_report_fits_a_terminal_and_mentions_failing_fast_once() {
    let desk = Desk::new();
    for test in 0..30 {
        desk.put(
            &format!("{test}.in"),
            format!("1 1\n{}\n", char::from(b'a' + test % 6)),
        );
    }
    let script = "'read n; read c; case $c in a) echo z;; b) seq 99 >&2; exit 1;; c) exec student - endless;; \
                  d) exec student - hungry;; e) yes;; f) echo Enter N: f;; esac'";
    let words = format!("score pohlepko . --time-limit 0.5 --memory-limit 30 -- sh -c {script}");
    let screen = Desk::on_terminal(desk.command(&format!("--color never {words}")), "");
    crate::support::assert_fits_a_terminal(&screen);
    for part in [
        "0: wrong answer",
        "1: crash",
        "2: time limit",
        "9 × wrong answer",
        "hint: ",
        "0 of 30 tests",
    ] {
        assert!(screen.contains(part), "{screen}");
    }
    assert_eq!(screen.matches("note: --fail-fast").count(), 1, "{screen}");
}
