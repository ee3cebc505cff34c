use serde_json::{Value, json};

use crate::support::{BOARD, Desk, Run, student};

fn score(desk: &Desk, words: &str, fault: &str) -> Run {
    let mut command = desk.command(&format!("score {words} --time-limit 60 --"));
    let puzzle = words.split(' ').next().unwrap();
    command
        .arg(student())
        .args([puzzle, fault])
        .output()
        .unwrap()
        .into()
}

fn names(result: &Value) -> Vec<&str> {
    let tests = result["tests"].as_array().unwrap().iter();
    tests.map(|test| test["name"].as_str().unwrap()).collect()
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
    assert_eq!(
        marks("pohlepko . --json --judge cses", "none", 0),
        json!([2, 2, null, null, []])
    );
    assert_eq!(
        score(&desk, "pohlepko . --judge cses", "none").exits(0),
        "limits: 60 s and 512 MiB (CSES published 1 s and 512 MB for C and C++)\n\n2 of 2 tests passed\n"
    );
}

#[test]
fn tests_are_found_by_the_judges_names_in_natural_order() {
    let desk = Desk::new();
    for name in [
        "10.in", "2.in", "p.in.10", "p.in.2a", "p.in.bak", "._2.in", "in.txt",
    ] {
        desk.put(name, BOARD);
    }
    desk.put("2.ans", "pohlepko\r\n")
        .put("p.out.10", "pohlepko");
    assert_eq!(
        names(&score(&desk, "pohlepko . --json", "none").json(0)),
        ["2", "10", "p.in.2a", "p.in.10"]
    );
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
fn the_program_gets_a_tests_bytes_and_a_hint_says_if_no_judge_would_set_them() {
    let desk = Desk::new();
    let result = score(
        desk.put("1.in", "2 2\na b\nc d\n"),
        "pohlepko . --json",
        "none",
    )
    .json(1);
    let hint = result["hints"][0].as_str().unwrap();
    assert!(
        hint.starts_with("the failed test 1 is not one that coci would set: line 2"),
        "{hint}"
    );
}

/// Puts the sample board at each of `paths`.
fn with_boards(paths: &[&str]) -> Desk {
    let desk = Desk::new();
    for path in paths {
        std::fs::create_dir_all(desk.path(path).parent().unwrap()).unwrap();
        desk.put(path, BOARD);
    }
    desk
}

/// Asserts the names of the tests that `paths` give, and a part of the only note, if there is one.
#[track_caller]
fn assert_finds(desk: &Desk, paths: &str, expected: &[&str], note: Option<&str>) {
    let run = score(desk, &format!("pohlepko --json {paths}"), "none");
    let result = run.json(0);
    let found = Vec::from_iter(names(&result).iter().map(|name| name.replace('\\', "/")));
    assert_eq!(found, expected);
    assert_eq!(
        run.err.lines().count(),
        usize::from(note.is_some()),
        "{run:?}"
    );
    assert!(
        run.err.replace(r"\\", "/").contains(note.unwrap_or("")),
        "{run:?}"
    );
}

#[test]
fn a_folder_without_tests_of_its_own_is_searched_below() {
    let kattis = [
        "data/sample/1.in",
        "data/secret/g2/1.in",
        "data/secret/g10/1.in",
    ];
    assert_finds(&with_boards(&kattis), "data", &kattis, None);
    let ccc = ["J4/Inputs/s2.01.in", "J4/Inputs/s2.02.in"];
    assert_finds(&with_boards(&ccc), "J4", &ccc, None);
    let coci = [
        "c/pohlepko/pohlepko.dummy.in.1",
        "c/pohlepko/pohlepko.in.1a",
        "c/imena/imena.in.1",
    ];
    assert_finds(
        &with_boards(&coci),
        "c",
        &coci[..2],
        Some("(c/imena/imena.in.1)"),
    );
}

#[test]
fn what_is_left_out_gets_one_note_and_can_be_named() {
    let desk = with_boards(&["t/1.in", "t/g/1.in", "t/input00.txt", "t/02"]);
    desk.put("t/output00.txt", "pohlepko")
        .put("t/README", "Good luck!");
    assert_finds(
        &desk,
        "t",
        &["1"],
        Some("left out 3 possible tests (t/02 and 2 more)"),
    );
    let all = ["t/1.in", "t/g/1.in", "t/input00.txt", "t/02"];
    assert_finds(&desk, "t t/g t/input00.txt t/02 ./t/1.in", &all, None);
    assert_finds(&desk, "t/02", &["t/02"], None);

    let desk = with_boards(&["t/01/TASK.INP"]);
    score(&desk, "pohlepko t", "none").fails(2, "TASK.INP, by name or with a wildcard");
}

#[test]
fn an_answer_among_the_named_files_is_called_an_answer() {
    let desk = with_boards(&["1.in", "board.out"]);
    desk.put("1.out", "pohlepko");
    score(&desk, "pohlepko 1.in 1.out", "none").fails(2, "1.out seems to be an answer");
    assert_finds(&desk, "board.out", &["board.out"], None);
}

#[test]
fn hidden_files_and_backups_are_passed_over_in_silence() {
    let desk = with_boards(&["t/1.in", "t/1.in~", "t/#1.in#", "t/1.in.bak", "t/.git/2.in"]);
    desk.put("t/.1.in", "broken");
    assert_finds(&desk, "t", &["1"], None);
}

#[test]
#[cfg(unix)]
fn links_do_not_loop_and_a_fifo_does_not_block() {
    let desk = with_boards(&["t/g/1.in", "beside/2.in"]);
    let script = "cd t/g; ln -s .. up; ln -s ../.. top; ln -s gone .#1.in; mkfifo 1.out 2.in pipe";
    desk.shell(script).prints("");
    assert_finds(&desk, "t", &["t/g/1.in"], Some("(t/g/2.in)"));
    score(&desk, "pohlepko t/g/2.in", "none").fails(2, "not a regular file");
}

#[test]
fn a_zip_gets_the_advice_to_unpack_it() {
    let desk = Desk::new();
    // The byte after the signature is a version, and version 10 is a line end.
    for zip in ["PK\x03\x04\x14\0\0\0", "PK\x03\x04\n\0\0\0"] {
        desk.put("tests.zip", zip);
        for command in [
            "pohlepko",
            "sunflowers",
            "show pohlepko",
            "validate pohlepko",
        ] {
            desk.run(&format!("{command} tests.zip"))
                .fails(1, "unpack it");
        }
        score(&desk, "pohlepko tests.zip", "none").fails(2, "unpack it");
    }
    std::fs::create_dir(desk.path("t")).unwrap();
    score(desk.put("t/tests.zip", ""), "pohlepko t", "none").fails(2, "help: unpack t");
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
    assert!(crate::support::rows_on_terminal(&screen) < 24, "{screen}");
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
