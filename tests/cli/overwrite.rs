//! An output replaces its file, but never one that a mistyped command named.

use crate::support::{BOARD, Desk, RESTORED, TABLE, utf16};

/// Asserts that `words` fail with `code` and `cause`, and leave the file `kept` as it was.
#[track_caller]
fn assert_keeps(desk: &Desk, words: &str, kept: &str, code: i32, cause: &str) {
    let before = desk.get(kept);
    desk.run(words).fails(code, cause);
    assert_eq!(desk.get(kept), before);
}

#[test]
fn a_result_never_replaces_a_tests_input() {
    let desk = Desk::new();
    for (name, content) in [
        ("1.in", BOARD),
        ("task.in.1a", BOARD),
        ("01", BOARD),
        ("INPUT00.TXT", BOARD),
        ("other-puzzle.in", TABLE),
        ("in-order.in", "2\n1 3\n2 9\n"),
        ("no-size-line.in", "2 1\n9 3\n"),
        ("not-our-result.in", "1 3\r\n2 9\r\n"),
    ] {
        desk.put(name, content);
        for command in [
            "pohlepko",
            "pohlepko board",
            "pohlepko board board",
            "show pohlepko board",
        ] {
            assert_keeps(
                &desk,
                &format!("{command} -o {name}"),
                name,
                2,
                "is a test's input",
            );
        }
    }
    #[cfg(unix)]
    {
        desk.shell("ln -s 1.in link").prints("");
        assert_keeps(
            &desk,
            "pohlepko board -o link",
            "1.in",
            2,
            "is a test's input",
        );
    }
}

#[test]
fn no_output_replaces_a_file_that_the_command_reads_or_runs() {
    let desk = Desk::new();
    for name in ["w.py", "Main.class"] {
        desk.put(name, "the student's work");
    }
    for (words, kept) in [
        ("show pohlepko board -o ./board", "board"),
        ("stress pohlepko --save w.py -- python3 w.py", "w.py"),
        ("stress pohlepko --save w.py -- ./w.py", "w.py"),
        (
            "stress pohlepko --save w.py -- sh -c 'python3 w.py | cat'",
            "w.py",
        ),
        (
            "stress pohlepko --save Main.class -- java Main",
            "Main.class",
        ),
    ] {
        assert_keeps(&desk, words, kept, 2, "this command also reads or runs");
    }
    #[cfg(unix)]
    for script in [
        "gridpuzzles show pohlepko -o board < board",
        "PATH=$PWD:$PATH; cd /; gridpuzzles stress pohlepko --save $OLDPWD/w.py -- w.py",
    ] {
        desk.shell(script)
            .fails(2, "this command also reads or runs");
    }
}

/// What a contestant, a judge or another checker may have left in a file.
const NOT_REPORTS: [&str; 10] = [
    "ponocooo\n",
    "\u{feff}POHLEPKO \r\n\r\n",
    "can\n",
    "Answer: cant\n",
    RESTORED,
    "7",
    "\n \naccepted: below blank lines\n",
    "pending\n",
    "ok 1 token: \"pohlepko\"\n",
    "wrong answer 1st words differ\n",
];

#[test]
fn a_report_replaces_no_other_text_until_the_file_is_emptied() {
    let desk = Desk::new();
    desk.put("word", "pohlepko\n").put("rows", RESTORED);
    for files in ["pohlepko board word word", "sunflowers table rows rows"] {
        let words = format!("check {files} eve.txt");
        for text in NOT_REPORTS {
            desk.put("eve.txt", text);
            let advice = "if eve.txt really is the report, delete it first";
            assert_keeps(&desk, &words, "eve.txt", 3, advice);
        }
        desk.put("eve.txt", "\n".repeat(100_000) + "x");
        assert_keeps(&desk, &words, "eve.txt", 3, "not an earlier report");

        let powershell = utf16("\u{feff}\r\n");
        for blanks in [&b""[..], b"\n", b" \t\r\n", &powershell] {
            let run = desk.put("eve.txt", blanks).run(&words);
            assert_eq!(run.exits(0), desk.get("eve.txt"));
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_stream_needs_no_guard_unless_it_leads_to_a_judged_file() {
    let desk = Desk::new();
    desk.put("word", "pohlepko\n").put("log", "so far\n");
    let check = "gridpuzzles check pohlepko board word word /dev/stderr";
    let first = desk.shell(&format!("{check} 2>> log"));
    let second = desk.shell(&format!("{check} 2>> log"));
    let verdicts = [first.exits(0), second.exits(0)].concat();
    assert_eq!(desk.get("log"), format!("so far\n{verdicts}"));

    desk.shell("gridpuzzles check pohlepko board word word /dev/stdout >> word")
        .fails(3, "also reads");
    assert_eq!(desk.get("word"), "pohlepko\n");

    desk.put("1.in", BOARD)
        .shell("gridpuzzles pohlepko board -o /dev/stdout >> 1.in")
        .prints("");
    assert_eq!(desk.get("1.in"), format!("{BOARD}pohlepko\n"));
}

#[test]
fn the_error_for_a_bad_input_replaces_only_an_earlier_report() {
    let desk = Desk::new();
    desk.put("ans1.txt", "cant\n")
        .put("ans2.txt", "cont\n")
        .put("ans3.txt", "catt\n");
    for (input, cause) in [
        ("ans1.txt", "ans1.txt"),
        ("mistyped", "cannot read mistyped"),
    ] {
        for puzzle in ["pohlepko", "sunflowers"] {
            let words = format!("check {puzzle} {input} ans2.txt ans3.txt ans4.txt");
            for text in NOT_REPORTS {
                assert_keeps(desk.put("ans4.txt", text), &words, "ans4.txt", 3, cause);
            }
            let run = desk.put("ans4.txt", "accepted: so far\n").run(&words);
            run.fails(3, cause);
            assert_eq!(run.err, desk.get("ans4.txt"));
        }
    }
}

#[test]
fn a_judged_file_is_kept_even_if_it_is_empty_or_looks_like_a_report() {
    let desk = Desk::new();
    desk.put("word", "pohlepko\n");
    for output in ["", "error: no answer\n"] {
        let words = "check pohlepko board mine word ./mine";
        assert_keeps(desk.put("mine", output), words, "mine", 3, "also reads");
    }
}

#[test]
fn any_other_output_is_replaced() {
    let desk = Desk::new();
    desk.put("1.in", BOARD)
        .put("scratch", BOARD)
        .put("broken.in", "2 2\nab\n");
    for output in ["1.in", "scratch", "broken.in"] {
        desk.run(&format!("pohlepko 1.in -o {output}")).prints("");
        assert_eq!(desk.get(output), "pohlepko\n");
        desk.put("1.in", BOARD);
    }
    for _ in 0..2 {
        desk.run("sunflowers table -o next.in").prints("");
        desk.run("generate pohlepko --seed 1 -o 1.in").prints("");
        desk.run("stress pohlepko --time-limit 60 --save case.in -- student")
            .exits(1);
    }
    #[cfg(unix)]
    desk.shell("gridpuzzles pohlepko -o 1.in < 1.in").prints("");
}
