use crate::support::{BOARD, Desk, RESTORED, TABLE};

#[test]
fn json_is_one_line_with_its_fields_in_order() {
    let desk = Desk::new();
    desk.run("sunflowers table --json").prints(
        "{\"puzzle\":\"sunflowers\",\"size\":3,\"turned_clockwise\":90,\"table\":[[1,2,3],[3,5,7],[4,6,9]]}\n",
    );
    desk.feed("pohlepko -f json -", BOARD).prints(
        "{\"puzzle\":\"pohlepko\",\"rows\":4,\"columns\":5,\"word\":\"pohlepko\",\"moves\":\"RDDRRDR\"}\n",
    );
}

#[test]
fn the_last_format_flag_wins() {
    let desk = Desk::new();
    desk.run("pohlepko board --json -f text")
        .prints("pohlepko\n");
    assert_eq!(
        desk.run("pohlepko board -f text --json").json(0)["word"],
        "pohlepko"
    );
    desk.run("pohlepko board -f json -f text")
        .prints("pohlepko\n");
}

#[test]
fn an_error_shows_its_place() {
    let run = Desk::new()
        .put("bad", "2\n1 3\n2 1O\n")
        .run("sunflowers bad");
    let expected = "\
error: `O` is not a digit
 --> bad:3:4
  |
3 | 2 1O
  |    ^
  = help: did you mean the digit 0?
";
    assert_eq!((run.exits(1), &*run.err), ("", expected));
}

#[test]
fn a_json_error_is_the_last_line_after_any_notes() {
    let desk = Desk::new();
    let run = desk.feed(
        "pohlepko --json --color always",
        "title\n4 5\nponoc\nohoh\n",
    );
    let expected = r#"{"error":{"kind":"shape","message":"row 2 has 4 letters, expected 5","line":4,"column":5}}"#;
    assert_eq!((run.exits(1), run.err.lines().nth(1)), ("", Some(expected)));
    let error = desk.run("pohlepko --json missing").json_error(2);
    assert!(error["kind"] == "io" && error["line"].is_null() && error["column"].is_null());
}

#[test]
fn a_line_of_megabytes_gets_a_short_excerpt_without_control_characters() {
    let half = "a".repeat(2_000_000);
    let run = Desk::new().feed("pohlepko", format!("1 4000001\n{half}\x1b{half}\n"));
    run.fails(1, "<stdin>:2:2000001");
    let lines: Vec<&str> = run.err.lines().collect();
    assert_eq!(
        lines[3].find("<U+001B>").unwrap(),
        lines[4].find('^').unwrap()
    );
    assert!(run.err.len() < 400 && !run.err.contains('\x1b'));
}

#[test]
fn doubtful_forms_get_a_note() {
    let desk = Desk::new();
    for (puzzle, input, note) in [
        (
            "pohlepko",
            "My \x07board\n1 1\na\n",
            "skipped 1 title line: `My <U+0007>board`",
        ),
        ("pohlepko", "2 1\na\nB\n", "case is ignored"),
        ("sunflowers", "2\n1 2 3\n4\n", "2 rows of 2"),
        ("sunflowers", "1,2", "the size 1 and the height 2"),
        ("sunflowers", "1,000", "the size 1 and the height 0"),
        ("pohlepko", "23 a b c d e f", "`23` as 2 rows of 3 letters"),
        (
            "pohlepko",
            "111 a b c d e f g h i j k",
            "as 11×1, but 1×11 fits too",
        ),
        (
            "pohlepko",
            "1 1\na\n\n-->\nb\n",
            "skipped line 4 and all after it: `-->`",
        ),
    ] {
        let run = desk.feed(puzzle, input);
        assert!(
            !run.exits(0).is_empty() && run.err.starts_with("note: "),
            "{run:?}"
        );
        assert!(
            run.err.contains(note) && run.err.lines().count() == 1,
            "{run:?}"
        );
    }
}

#[test]
fn a_dropped_input_gets_a_note() {
    let desk = Desk::new();
    let run = desk.run("pohlepko -i table -i board");
    assert_eq!(run.exits(0), "pohlepko\n");
    assert!(
        run.err.contains("only board is read") && run.err.contains("without -i"),
        "{run:?}"
    );
    let run = desk.run("pohlepko --json -i table -i board");
    assert!(
        run.json(0)["word"] == "pohlepko" && run.err.starts_with(r#"{"note":"#),
        "{run:?}"
    );
    desk.run("show pohlepko -i table -i board -o out")
        .fails(0, "only board is read");
    desk.run("pohlepko -i board -i board").prints("pohlepko\n");
}

#[test]
fn a_name_that_promises_another_format_gets_a_note() {
    let desk = Desk::new();
    for (words, name, note) in [
        ("pohlepko board -o", "answer.json", "add --json"),
        ("pohlepko board board -o", "answers.CSV", "plain text"),
        ("pohlepko board --json -o", "answer.xml", "gets JSON"),
        (
            "show pohlepko board -o",
            "board.png",
            "plain text; the only other format",
        ),
        ("show pohlepko board -f svg -o", "board.png", "gets SVG"),
        ("generate pohlepko --seed 1 -o", "board.xlsx", "plain text"),
    ] {
        desk.run(&format!("{words} {name}")).fails(0, note);
        desk.run(&format!("{words} plain.txt")).prints("");
        assert_eq!(desk.get(name), desk.get("plain.txt"));
    }
    desk.run("pohlepko board --json -o answer.json").prints("");
}

#[test]
fn a_sample_ends_at_a_fence_a_comment_mark_or_a_heading_that_is_no_row() {
    let desk = Desk::new();
    let after = |line: &str| desk.feed("pohlepko", format!("1 6\nabcdef\n{line}\nabcdef\n"));
    for line in [
        "~~~~",
        "\"\"\"",
        "'''",
        "## Output",
        "output:",
        "OutputCopy",
        "<h2>Output for Sample Input 1</h2>",
        "expected_output",
    ] {
        assert_eq!(after(line).exits(0), "abcdef\n");
    }
    for line in [
        "output",
        "\"OUTPUT\",",
        "outputs",
        "```text",
        "Answer:",
        "``",
    ] {
        after(line).fails(1, "after the last row");
    }
    assert_eq!(
        desk.feed("pohlepko", "```\n2 2 ab cd\n```\n").exits(0),
        "abd\n"
    );
    assert_eq!(
        desk.feed("sunflowers", "Input\n2 2 1 9 3\nOutput\n")
            .exits(0),
        "1 3\n2 9\n"
    );
}

#[test]
fn odd_lines_and_faults_deep_in_a_large_file_are_the_same_by_every_route() {
    let desk = Desk::new();
    // The first is large enough for the thread that pages ahead.
    for (puzzle, shape) in [
        ("pohlepko", "mostly-a --size 1000x20000"),
        ("sunflowers", "turn-90 --size 700"),
    ] {
        let clean = desk
            .run(&format!("generate {puzzle} --shape {shape} --seed 1"))
            .out;
        let answer = desk.feed(puzzle, &clean).exits(0).to_owned();
        let mut lines: Vec<String> = clean.lines().map(|line| format!("{line}\r\n")).collect();
        lines[300] = format!("\u{a0}{}\t,,\r", lines[300].trim().replace(' ', ";"));
        lines[301] += "\n\n";
        let odd = lines.concat();
        lines[650].insert(5000, '\u{200b}');

        for route in ["--mmap always", "--mmap never"] {
            desk.put("odd", &odd)
                .run(&format!("{puzzle} odd {route}"))
                .prints(&answer);
            desk.put("bad", lines.concat())
                .run(&format!("{puzzle} bad {route}"))
                .fails(1, "bad:653:5001");
        }
        desk.feed(puzzle, &odd).prints(&answer);
        desk.feed(puzzle, lines.concat())
            .fails(1, "<stdin>:653:5001");
    }
}

#[test]
fn a_missing_file_or_a_folder_is_exit_code_2() {
    let desk = Desk::new();
    desk.run("pohlepko missing").fails(2, "cannot read missing");
    desk.run("sunflowers .").fails(2, "cannot read .");
    desk.run("pohlepko board -o missing/out")
        .fails(2, "cannot write missing/out");
    desk.run("pohlepko board -o .").fails(2, "cannot write .");
    desk.run("pohlepko board -i board")
        .fails(2, "cannot be used with");
}

#[test]
fn the_input_may_be_the_output() {
    let desk = Desk::new();
    desk.run("sunflowers --mmap always -i table -o table")
        .prints("");
    assert_eq!(desk.get("table"), RESTORED);
    assert_eq!(desk.list("."), ["board", "table"]);
    desk.run("pohlepko board -o -").prints("pohlepko\n");
}

#[test]
fn bad_input_leaves_the_old_output_whole() {
    let desk = Desk::new();
    desk.run("sunflowers board -o table").fails(1, "pohlepko");
    assert_eq!(desk.get("table"), TABLE);
}
