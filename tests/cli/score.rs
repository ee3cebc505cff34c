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
    assert!(lines[3].starts_with("  gridpuzzles stress pohlepko --seed 1 --time-limit 60 -- "));

    desk.run("generate pohlepko --suite suite --seed 1")
        .exits(0);
    assert_eq!(
        score(&desk, "pohlepko suite", "down-on-tie").exits(1),
        run.out
    );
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
        "2 of 2 tests passed\n"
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
