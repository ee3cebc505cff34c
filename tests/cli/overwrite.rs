//! An output replaces its file, but never one that a mistyped command named.

use crate::support::{BOARD, Desk, RESTORED, TABLE};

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

#[test]
fn a_report_never_replaces_a_contestants_output() {
    let desk = Desk::new();
    desk.put("word", "pohlepko\n").put("rows", RESTORED);
    for (files, output) in [
        ("pohlepko board word word", "ponocooo\n"),
        ("pohlepko board word word", "\u{feff}POHLEPKO \r\n\r\n"),
        ("pohlepko board word rows", "pohlepko"),
        ("sunflowers table rows rows", "1 2 3\n3 5 7\n4 9 6\n"),
        ("sunflowers table rows rows", "3\n1 2 3\n3 5 7\n"),
    ] {
        desk.put("eve.txt", output);
        assert_keeps(
            &desk,
            &format!("check {files} eve.txt"),
            "eve.txt",
            3,
            "a contestant's output",
        );
    }
}

#[test]
fn without_a_good_input_any_output_is_kept_and_anything_else_gets_the_error() {
    let desk = Desk::new();
    desk.put("ans1.txt", "cant\n")
        .put("ans2.txt", "cont\n")
        .put("ans3.txt", "catt\n");
    for (input, cause) in [
        ("ans1.txt", "ans1.txt"),
        ("mistyped", "cannot read mistyped"),
    ] {
        let words = |puzzle| format!("check {puzzle} {input} ans2.txt ans3.txt ans4.txt");
        for (puzzle, output) in [
            ("pohlepko", "ponocooo\n"),
            ("pohlepko", "running"),
            ("sunflowers", RESTORED),
        ] {
            desk.put("ans4.txt", output);
            assert_keeps(&desk, &words(puzzle), "ans4.txt", 3, cause);
        }
        for (puzzle, other) in [
            ("pohlepko", "accepted: so far\n"),
            ("pohlepko", "no verdict"),
            ("pohlepko", "\n"),
            ("sunflowers", "pending"),
            ("sunflowers", "0\n"),
        ] {
            let run = desk.put("ans4.txt", other).run(&words(puzzle));
            run.fails(3, cause);
            assert_eq!(run.err, desk.get("ans4.txt"));
        }
    }
}

#[test]
fn a_report_replaces_a_placeholder() {
    let desk = Desk::new();
    desk.put("square", "4 4 aaaa aaaa aaaa aaaa")
        .put("seven", "aaaaaaa")
        .put("eight", "pohlepko")
        .put("rows", RESTORED);
    for (files, placeholder) in [
        ("pohlepko square seven seven", "pending\n"),
        ("pohlepko square seven seven", "running\n"),
        ("pohlepko square seven seven", "WAITING"),
        ("pohlepko square seven seven", "aborted\n"),
        ("pohlepko board eight eight", "running\n"),
        ("sunflowers table rows rows", "pending"),
        ("sunflowers table rows rows", "0\n"),
    ] {
        desk.put("report", placeholder);
        let run = desk.run(&format!("check {files} report"));
        assert_eq!(run.exits(0), desk.get("report"));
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
