//! Gives each input in `tests/cases` to the program by pipe, by redirection and by file name.
//!
//! A case has either an `answer` or an `error`. An error has a regex `says` that its message must
//! match, and may have the `line` that it must point at.

use std::fs::{self, File};

use regex_lite::RegexBuilder;
use serde_json::Value;

use crate::support::{Desk, Run, in_repository, utf16};

fn run_all(file: &str) {
    let desk = Desk::new();
    let cases = fs::read_to_string(in_repository("tests/cases").join(file)).unwrap();
    assert!(!cases.is_empty());
    for line in cases.lines() {
        run_case(&desk, &line.parse().unwrap());
    }
}

fn run_case(desk: &Desk, case: &Value) {
    println!("{}, {}", case["puzzle"], case["name"]);
    let puzzle = case["puzzle"].as_str().unwrap();
    let input = encoded_input(case);
    desk.put("input", &input);
    let redirected = desk
        .command(puzzle)
        .stdin(File::open(desk.path("input")).unwrap())
        .output();
    let routes: [Run; 4] = [
        desk.feed(puzzle, &input),
        redirected.unwrap().into(),
        desk.run(&format!("{puzzle} --mmap always --input input")),
        desk.run(&format!("{puzzle} --mmap never input")),
    ];
    let json = desk.run(&format!("{puzzle} --format json input"));
    let shown = desk.run(&format!("show {puzzle} input"));

    if let Some(answer) = case["answer"].as_str() {
        for run in &routes {
            assert_eq!(run.exits(0), answer);
        }
        for (field, value) in case["json"].as_object().into_iter().flatten() {
            assert_eq!(&json.json(0)[field], value);
        }
        shown.exits(0);
        desk.feed(&format!("check {puzzle} input -"), answer)
            .exits(0);
    } else {
        let error = json.json_error(1);
        assert_error_matches(&error, &case["error"]);
        for run in routes.iter().chain([&shown]) {
            run.fails(1, error["message"].as_str().unwrap());
        }
    }
}

fn encoded_input(case: &Value) -> Vec<u8> {
    let text = case["input"].as_str().unwrap();
    match case["encoding"].as_str() {
        None => text.into(),
        Some("utf-16-le") => utf16(text),
        Some(other) => panic!("unknown encoding {other}"),
    }
}

fn assert_error_matches(error: &Value, expected: &Value) {
    if let Some(line) = expected.get("line") {
        assert_eq!(&error["line"], line, "{error}");
    }
    let pattern = expected["says"]
        .as_str()
        .expect("every error case needs a `says` pattern");
    let regex = RegexBuilder::new(pattern)
        .case_insensitive(true)
        .build()
        .unwrap();
    assert!(
        regex.is_match(error["message"].as_str().unwrap()),
        "{error}"
    );
}

#[test]
fn answers() {
    run_all("answers.jsonl");
}

#[test]
fn forms() {
    run_all("forms.jsonl");
}
