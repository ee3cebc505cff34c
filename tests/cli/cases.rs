//! The inputs of `tests/cases`, by every route into the program.

use std::fs::{self, File};

use regex_lite::RegexBuilder;
use serde_json::Value;

use crate::support::{Desk, Run, in_repository};

fn run_all(file: &str) {
    let desk = Desk::new();
    let cases = fs::read_to_string(in_repository("tests/cases").join(file)).unwrap();
    assert!(!cases.is_empty());
    for case in cases.lines().map(|line| line.parse::<Value>().unwrap()) {
        println!("{}, {}", case["puzzle"], case["name"]);
        let (puzzle, text) = (
            case["puzzle"].as_str().unwrap(),
            case["input"].as_str().unwrap(),
        );
        let input: Vec<u8> = match case["encoding"].as_str() {
            None => text.into(),
            Some("utf-16-le") => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(other) => panic!("unknown encoding {other}"),
        };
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
            routes
                .iter()
                .for_each(|run| assert_eq!(run.exits(0), answer));
            for (field, value) in case["json"].as_object().into_iter().flatten() {
                assert_eq!(&json.json(0)[field], value);
            }
            shown.exits(0);
            desk.feed(&format!("check {puzzle} input -"), answer)
                .exits(0);
        } else {
            let error = json.json_error(1);
            let message = error["message"].as_str().unwrap();
            routes
                .iter()
                .chain([&shown])
                .for_each(|run| run.fails(1, message));
            assert!(
                case["error"]
                    .get("line")
                    .is_none_or(|line| *line == error["line"]),
                "{error}"
            );
            let pattern = case["error"]["says"].as_str().unwrap_or(".");
            let pattern = RegexBuilder::new(pattern)
                .case_insensitive(true)
                .build()
                .unwrap();
            assert!(pattern.is_match(message), "{error}");
        }
    }
}

#[test]
fn answers() {
    run_all("answers.jsonl");
}

#[test]
fn forms() {
    run_all("forms.jsonl");
}
