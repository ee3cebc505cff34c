use serde_json::json;

use crate::support::{BOARD, Desk, RESTORED, TABLE, slashed, student, utf16};

fn assert_diagnoses(puzzle: &str, cases: &[(&str, &str, &str)]) {
    let desk = Desk::new();
    for (input, output, diagnosis) in cases {
        let run = desk
            .put("input", slashed(input))
            .feed(&format!("check {puzzle} input -"), slashed(output));
        let verdict = run.exits(1);
        assert!(
            verdict.starts_with("wrong answer: ") && verdict.lines().count() == 1,
            "{verdict}"
        );
        assert!(verdict.contains(diagnosis), "{output}: {verdict}");
    }
}

#[test]
fn blanks_line_ends_and_encodings_do_not_matter() {
    let desk = Desk::new();
    let untidy = "\u{feff}\r\n 1  2\t3 \r\n\r\n3 5 7\r4 6 9";
    let padded = RESTORED.to_owned() + &" \n".repeat(100_000);
    for output in [
        RESTORED.into(),
        untidy.into(),
        utf16(untidy),
        padded.into_bytes(),
    ] {
        let run = desk.feed("check sunflowers table -", &output);
        assert_eq!(run.exits(0), "accepted: the output is the right answer\n");
        let is_marked = !output[0].is_ascii();
        assert_eq!(run.err.ends_with(" judges reject\n"), is_marked);
        desk.feed("check sunflowers --strict table -", &output)
            .exits(is_marked.into());
    }
}

#[test]
fn the_right_tokens_on_the_wrong_lines_are_a_presentation_error() {
    let verdict = Desk::new()
        .feed(
            "check sunflowers table - --json",
            "\n1 2 3\r\n\r\n3 5 7 4 6 9\n",
        )
        .json(2);
    let message = "the tokens are right, but not the line breaks: line 4 has 6 tokens, expected 3";
    assert_eq!(
        verdict,
        json!({"puzzle": "sunflowers", "verdict": "presentation_error", "message": message})
    );
}

#[test]
fn diagnoses_pohlepko() {
    let board = "2 3/abz/aba";
    assert_diagnoses(
        "pohlepko",
        &[
            (board, "", "the output is empty"),
            (
                board,
                "aab",
                "wrong length: the word has 3 letters, but every path spells 4",
            ),
            (
                board,
                "AABA",
                "wrong letter case: letter 1 is `A`, but the word must be in small letters",
            ),
            ("1/A", "a", "must be in capitals"),
            (board, "a a b a", "one word"),
            (
                board,
                "debug/aaba",
                "extra output beside the right word: `debug`",
            ),
            (board, "no idea", "2 tokens from `no` on"),
            (
                board,
                "ABZA",
                "in small letters; also, a real path, but not the best",
            ),
            (board, "a\0a\0b\0a\0", "UTF-16"),
            (board, "\0a\0a\0b\0a", "UTF-16"),
            (board, "c\0\0\0", "character 2 is U+0000"),
            (board, "\0c\0\0", "character 1 is U+0000"),
            (board, "aab\0", "character 4 is U+0000"),
            (
                board,
                "baba",
                "no path spells this word: it starts with `b`, but the board with `a`",
            ),
            (
                board,
                "aaaa",
                "`aa` leads to row 2, column 1, and then no step reaches letter 3, `a`",
            ),
            (
                board,
                "abza",
                "letter 2 is `b` where `a` is possible; the paths split at row 1, column 1, where the best one goes down",
            ),
            (
                "2 3/aaa/aba",
                "aaba",
                "letter 3 is `b` where `a` is possible; the paths split at row 1, column 2, where the best one goes right",
            ),
            (
                "3 3/aaa/azb/aaa",
                "aaaba",
                "letter 4 is `b` where `a` is possible; the paths split at row 1, column 1",
            ),
        ],
    );
}

#[test]
fn diagnoses_sunflowers() {
    let table = "2/3 1/4 2";
    assert_diagnoses(
        "sunflowers",
        &[
            (
                table,
                "3 1/4 2",
                "not turned; the input needs a turn of 90° anticlockwise",
            ),
            (table, "4 3/2 1", "turned the wrong way, by 90° clockwise"),
            (table, "2 4/1 3", "turned the wrong way, by 180°"),
            (
                "2/1 2/3 4",
                "3 1/4 2",
                "is turned by 90° clockwise, but the input needs no turn",
            ),
            (
                "2/4 3/2 1",
                "3 1/4 2",
                "is turned by 90° anticlockwise, but the input needs a turn of 180°",
            ),
            (table, "1 3/2 4", "transposed"),
            (table, "2 1/4 3", "mirrored left to right"),
            (table, "3 4/1 2", "mirrored top to bottom"),
            (table, "4 2/3 1", "mirrored in its other diagonal"),
            (
                table,
                "2/1 2/3 4",
                "the size line is printed; the answer is only",
            ),
            (
                table,
                "2/3 1/4 2",
                "the size line is printed, and below it the table is not turned",
            ),
            (table, "Error", "row 1, column 1 is `Error`, expected 1"),
            (
                table,
                "1 2 x/3 5",
                "row 2, column 2 is `5`, expected 4; row 1 has 3 tokens",
            ),
            (table, "1 2 3 5", "token 4 is `5`, expected 4"),
            (
                table,
                "1 2",
                "rows are missing: the output has 1 row, expected 2",
            ),
            (
                table,
                "1 2/3 4/done",
                "extra output after the right table: `done`",
            ),
            (
                table,
                "n = 2/1 2/3 4",
                "extra output: the output has 3 rows",
            ),
            (table, "1 2/3 4 5", "row 2 has 3 numbers, expected 2"),
            (table, "1 2/5 6", "row 2, column 1 is `5`, expected 3"),
            (table, "1 02/3 4", "row 1, column 2 is `02`, expected 2"),
        ],
    );
}

#[test]
fn an_input_from_a_pipe_serves_to_accept_and_to_explain() {
    let desk = Desk::new();
    let board = desk
        .run("generate pohlepko --shape all-a --size 600 --seed 1")
        .out;
    desk.put("right", "a".repeat(1199))
        .put("wrong", "a".repeat(1198) + "b");
    desk.feed("check pohlepko - right", &board).exits(0);
    assert!(
        desk.feed("check pohlepko - wrong right", &board)
            .exits(1)
            .contains("no step reaches letter 1,199")
    );
}

#[test]
#[cfg(unix)]
fn an_input_that_changes_before_it_is_explained_is_an_error() {
    let desk = Desk::new();
    for change in [
        "gridpuzzles generate pohlepko --size 600 --seed 2 1<> large",
        "printf '599 600\\n' 1<> large",
        ": > large",
    ] {
        desk.run("generate pohlepko --shape all-a --size 600 --seed 1 -o large")
            .prints("");
        // The blanks overfill the pipe, so `check` has solved its input by the time of the change.
        let output = format!("printf %1000000s; {change}; printf %01199d | tr 0 b");
        desk.shell(&format!("({output}) | gridpuzzles check pohlepko large -"))
            .fails(3, "cannot read large: the file changed while it was read");
    }
}

#[test]
fn any_output_gets_a_verdict_and_a_short_message() {
    let desk = Desk::new();
    let binary: Vec<u8> = (0..50_000_u32)
        .map(|n| (n.wrapping_mul(2_654_435_761) >> 24) as u8)
        .collect();
    let outputs = [
        binary,
        vec![0x1b; 60_000],
        vec![b'p'; 9 << 20],
        "pohlepko\n".repeat(1 << 20).into(),
    ];
    for output in outputs {
        for call in ["check pohlepko board -", "check sunflowers table -"] {
            let run = desk.feed(call, &output);
            let verdict = run.exits(1).trim_end();
            assert!(
                verdict.len() < 500 && !verdict.contains(char::is_control),
                "{verdict}"
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_output_gets_a_verdict_in_little_memory() {
    let run = Desk::new().shell("ulimit -v 100000; gridpuzzles check pohlepko board /dev/zero");
    assert!(run.exits(1).contains("far longer"));
    let run = Desk::new().shell("{ echo pohlepko; yes ''; } | gridpuzzles check pohlepko board -");
    assert!(run.exits(1).contains("64 MiB of nothing but blanks"));
}

#[test]
fn a_program_in_place_of_its_output_is_a_wrong_answer_that_says_so() {
    let desk = Desk::new();
    std::fs::copy(student(), desk.path("mine")).unwrap();
    for call in ["check pohlepko board mine", "check sunflowers table mine"] {
        let verdict = "wrong answer: the output is not text; `check` takes the program's output";
        assert!(desk.run(call).exits(1).starts_with(verdict));
    }
}

#[test]
fn swapped_files_are_named_as_the_cause() {
    let desk = Desk::new();
    desk.put("1.in", BOARD)
        .put("1.out", "pohlepko\n")
        .put("word", "pohlepko\n");
    desk.put("2.in", TABLE)
        .put("2.out", RESTORED)
        .put("broken.in", "2 2\nab\n");
    for (files, code, is_swapped) in [
        ("pohlepko 1.out 1.in", 3, true),
        ("pohlepko --json word board", 3, true),
        ("pohlepko - 1.in", 3, true),
        ("sunflowers 2.out 2.in", 1, true),
        ("pohlepko broken.in 1.in", 3, false),
        ("pohlepko missing 1.in", 3, false),
        ("pohlepko word 1.out", 3, false),
        ("sunflowers table table", 1, false),
    ] {
        let run = desk.feed(&format!("check {files}"), "pohlepko\n");
        run.exits(code);
        assert_eq!(
            run.err.contains("seem to be swapped"),
            is_swapped,
            "{files}: {run:?}"
        );
    }
}

#[test]
fn the_report_gets_the_verdict_too() {
    let desk = Desk::new();
    desk.put("right", "pohlepko\n").put("wrong", "ponocooo\n");
    for format in ["text", "json"] {
        let run = desk.run(&format!(
            "check pohlepko -f {format} board wrong right report"
        ));
        assert_eq!(run.exits(1), desk.get("report"));
    }
    assert!(desk.get("report").contains("wrong_answer"));
    let run = desk.run("check pohlepko board right wrong report");
    run.fails(3, "the judge's answer is itself wrong");
    assert_eq!(run.err, desk.get("report"));
}

#[test]
fn a_report_never_replaces_test_data() {
    let desk = Desk::new();
    desk.put("right", "pohlepko\n").put("mine", "ponocooo\n");
    let answers = [
        "2.out",
        "2.ans",
        "02.a",
        "p.out.1a",
        "TASK.OUT",
        "output01.txt",
    ];
    for name in answers {
        desk.put(name, "accepted\n");
    }
    desk.put("broken.in", "2 2\nab\n")
        .put("02", "title\r\n1 1\r\na");
    let others = ["board", "./mine", "right", "broken.in", "02"];
    for report in answers.into_iter().chain(others) {
        let before = desk.get(report);
        for input in ["board", "board --json"] {
            let run = desk.run(&format!("check pohlepko {input} mine right {report}"));
            run.fails(3, "the fourth file is the report");
            run.fails(3, "one output at a time");
            assert_eq!(desk.get(report), before);
        }
    }
    // The cause of this failure would otherwise go into the report.
    for report in answers.into_iter().chain(others) {
        let before = desk.get(report);
        let run = desk.run(&format!("check pohlepko missing mine right {report}"));
        run.fails(3, "error: cannot read missing");
        assert_eq!(desk.get(report), before);
    }
    #[cfg(unix)]
    for script in [
        "ln -s mine link; gridpuzzles check pohlepko board mine right link",
        "gridpuzzles check pohlepko board - right mine < mine",
    ] {
        desk.shell(script).fails(3, "the fourth file is the report");
        assert_eq!(desk.get("mine"), "ponocooo\n");
    }
}

#[test]
fn an_earlier_report_is_replaced() {
    let desk = Desk::new();
    desk.put("right", "pohlepko\n")
        .put("empty.out", "")
        .put("rows", RESTORED)
        .run("check sunflowers --json table rows rows other-puzzle")
        .exits(0);
    for report in ["new.out", "empty.out", "other-puzzle"] {
        // Each call replaces the report of the one before.
        for (files, code) in [
            ("board right", 0),
            ("board table", 1),
            ("missing right", 3),
            ("--json board right", 0),
            ("--json missing right", 3),
            ("board right", 0),
        ] {
            let run = desk.run(&format!("check pohlepko {files} right {report}"));
            run.exits(code);
            assert_eq!(desk.get(report), run.out + &run.err);
        }
    }
}

#[test]
fn what_is_not_the_contestants_fault_is_exit_code_3() {
    let desk = Desk::new();
    desk.put("right", "pohlepko\n");
    for (words, cause) in [
        (
            "check pohlepko board right table",
            "the judge's answer is itself wrong",
        ),
        ("check pohlepko table right", "sunflowers"),
        ("check pohlepko missing right", "cannot read missing"),
        ("check pohlepko board missing", "cannot read missing"),
        (
            "check pohlepko board right right missing/report",
            "cannot write",
        ),
        ("check pohlepko - -", "only one file"),
        ("check pohlepko board", "required"),
        ("check chess board right", "invalid value"),
        ("--color never check --bogus", "--bogus"),
        ("--color bogus check pohlepko board right", "bogus"),
    ] {
        desk.run(words).fails(3, cause);
    }
    assert_eq!(
        desk.run("check pohlepko --json table right").json_error(3)["kind"],
        "cell"
    );
    desk.run("pohlepko check --bogus").fails(2, "--bogus");
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_a_picture_of_a_small_case() {
    let desk = Desk::new();
    desk.put("input", slashed("2 3/aaa/aba"))
        .put("output", "aaba");
    let screen = Desk::on_terminal(
        desk.command("check pohlepko input output --color never"),
        "",
    );
    crate::support::assert_fits_a_terminal(&screen);
    assert!(
        screen.contains("<a>{a} a     [a]{a}[a]\n a <b><a>     a  b [a]\n"),
        "{screen}"
    );
    desk.put("output", slashed("1 2 3/3 x 7/4 6"));
    let screen = Desk::on_terminal(
        desk.command("check sunflowers table output --color never"),
        "",
    );
    assert!(
        screen.contains(" 3 <?> 7       3 [5] 7\n 4  6 <->      4  6 [9]\n"),
        "{screen}"
    );
}
