//! The marks and remarks in the table.

use std::fs;

use serde_json::{Value, json};

use super::{
    COMPILER_STAND_IN, RIGHT_C, RIGHT_PYTHON, assert_rows, coachs_desk, desk_with_stand_ins,
    install, mark, mark_class, mark_command, with_tools,
};
use crate::support::{BOARD, Desk, RESTORED, in_repository};

#[test]
fn the_remark_has_what_was_left_out_and_the_first_failure_with_its_hint() {
    let desk = desk_with_stand_ins();
    fs::remove_file(desk.path("t/1.in")).unwrap();
    desk.put("t/small/1.in", "2 3\ncat\nont\n")
        .put("t/small/2.in", BOARD)
        .put("t/large/1.in", "2 3\nca")
        .put("class/a.py", "gridpuzzles pohlepko")
        .put("class/b.py", "read size; echo Size: cant");
    let run = mark_class(&desk);
    let rows = Vec::from_iter(run.exits(0).lines().skip(1));
    assert_eq!(rows[0], r#""a.py",80,2,2,"left out: t/large""#);
    let failure =
        r#""b.py",0,0,2,"left out: t/large; test t/small/1.in: wrong answer: extra output"#;
    assert!(
        rows[1].starts_with(failure) && rows[1].contains("; hint: the right answer comes after"),
        "{run:?}"
    );
    assert_eq!(run.err.matches("left out t/large").count(), 1, "{run:?}");
}

#[test]
fn on_the_tests_of_cses_a_row_has_its_hints_and_the_points_of_coci() {
    let desk = desk_with_stand_ins();
    let only_coci =
        "cat > seen; gridpuzzles validate pohlepko seen >&2 && gridpuzzles pohlepko seen";
    desk.put("t/1.in", "3\nABZ\nBZZ\nAAA\n")
        .put("class/coci.py", only_coci)
        .put("class/greedy.py", "student pohlepko right-on-tie")
        .put("class/right.py", "student pohlepko none");
    let run = mark_class(&desk);
    let starts = [
        r#""coci.py",0,0,1,"#,
        r#""greedy.py",0,0,1,"#,
        r#""right.py",80,1,1,"#,
    ];
    assert_rows(&run, 0, &starts);
    let rows = Vec::from_iter(run.out.lines().skip(1));
    let hint = "; hint: it fails a small test in the input format of cses, but passes the same test with \
        the size line and letter case of coci; if the whole class writes for coci, add `--judge coci`";
    assert!(rows[0].contains(hint), "{run:?}");
    assert_eq!(run.out.matches("hint: ").count(), 1, "{run:?}");
}

#[test]
fn a_remark_names_the_first_failed_test_beyond_the_bounds_once() {
    let desk = desk_with_stand_ins();
    let too_wide = format!("1 2001\n{}\n", "a".repeat(2001));
    desk.put("t/2.in", &too_wide)
        .put("t/3.in", &too_wide)
        .put("class/a.py", "read size; echo cont")
        .put("class/b.py", "read size; echo cant")
        .put("class/c.py", "gridpuzzles pohlepko | tr cC xX");
    let run = mark_class(&desk);
    let starts = [
        r#""a.py",0,0,3,"test 1: "#,
        r#""b.py",0,1,3,"test 2: "#,
        r#""c.py",0,2,3,"test 1: "#,
    ];
    assert_rows(&run, 0, &starts);
    let rows = Vec::from_iter(run.out.lines().skip(1));
    let hint = "; hint: the failed test 2 is not one that coci would set: ";
    assert!(rows[0].contains(hint) && rows[1].contains(hint), "{run:?}");
    assert_eq!(run.out.matches("hint: ").count(), 2, "{run:?}");
}

#[test]
fn points_follow_the_subtask_and_not_the_count_of_tests() {
    let desk = desk_with_stand_ins();
    desk.put("t/1.in", "2 5\nqwert\nyuiop\n")
        .put("t/2.in", BOARD)
        .put("t/3.in", BOARD)
        .put("class/cy.py", "print('qweiop')")
        .put("class/ed.py", "print('pohlepko')");
    let run = mark_class(&desk);
    let rows = Vec::from_iter(run.exits(0).lines().skip(1));
    assert!(
        rows[0].starts_with(r#""cy.py",40,1,3,"test 2: "#),
        "{run:?}"
    );
    assert!(rows[1].starts_with(r#""ed.py",0,2,3,"test 1: "#), "{run:?}");
    assert!(
        rows[0].ends_with("; subtask no-ties: 1 of 1 test passed\""),
        "{run:?}"
    );
    assert!(
        rows[1].ends_with("; subtask no-ties: 0 of 1 test passed\""),
        "{run:?}"
    );
}

#[test]
fn a_row_says_if_the_subtask_has_no_test_and_the_manuals_advice_mends_that() {
    let desk = desk_with_stand_ins();
    desk.put("t/1.in", "2 3\naaa\naba\n")
        .put("class/greedy.py", "student pohlepko down-on-tie");
    let run = mark_class(&desk);
    assert_rows(&run, 0, &[r#""greedy.py",0,0,1,"#]);
    assert!(
        run.out
            .ends_with("; subtask no-ties: none of the tests is in it\"\n"),
        "{run:?}"
    );
    desk.put("square", "3\nAAA\nABA\nBBA\n");
    let run = mark(&desk, "pohlepko class square --judge cses --time-limit 60");
    assert_rows(&run, 0, &[r#""greedy.py",,0,1,"#]);
    assert!(!run.exits(0).contains("subtask"), "{run:?}");

    desk.run("generate pohlepko --subtask no-ties --suite more --seed 1")
        .exits(0);
    let run = mark(&desk, "pohlepko class t more --time-limit 60");
    assert_rows(&run, 0, &[r#""greedy.py",40,"#]);

    desk.run("generate pohlepko --judge cses --suite squares --seed 1")
        .exits(0);
    let run = mark(
        &desk,
        "pohlepko class square squares --fail-fast --time-limit 60",
    );
    assert_rows(&run, 0, &[r#""greedy.py",40,"#]);
}

#[test]
#[ignore = "needs g++ and python3; `.ci/run` runs it"]
fn a_pass_over_baekjoons_memory_gets_one_hint_only_in_c_or_cpp() {
    let desk = coachs_desk();
    let hungry = r#"#include <cstdio>
        volatile char pages[50000][4096];
        int main() { getchar(); for (auto &page : pages) page[0] = 1; puts("cant"); }"#;
    desk.put("t/2.in", "2 3\ncat\nznt\n")
        .put("class/hungry.cpp", hungry)
        .put("class/hungry.py", "pad = b'x' * (200 << 20); print('cant')")
        .put("class/lean.c", RIGHT_C);
    // No advice on limits may follow, because they would apply to the whole class.
    let hint = "MiB, but Baekjoon published 1 s and 64 MB for C and C++";

    let run = mark_class(&desk);
    let starts = [
        r#""hungry.cpp",80,2,2,"hint: passing runs took up to "#,
        r#""hungry.py",80,2,2,"#,
        r#""lean.c",80,2,2,"#,
    ];
    assert_rows(&run, 0, &starts);
    assert_eq!(run.out.matches("hint: ").count(), 1, "{run:?}");
    assert!(run.out.contains(&format!("{hint}\"\n")), "{run:?}");

    desk.put("t/3.in", BOARD);
    let run = mark(&desk, "pohlepko class/hungry.cpp t --time-limit 60");
    assert_rows(&run, 0, &[r#""hungry.cpp",40,2,3,"test 3: wrong answer"#]);
    assert_eq!(run.out.matches("hint: ").count(), 1, "{run:?}");
    assert!(run.out.contains(&format!("{hint}; subtask")), "{run:?}");
}

#[test]
#[ignore = "needs python3; `.ci/run` runs it"]
fn a_pass_over_the_memory_of_cses_gets_the_hint_in_python_too() {
    let desk = Desk::new();
    desk.put("1.in", "2\nAB\nCD\n")
        .put("a.py", "pad = b'x' * (520 << 20); print('ABD')");
    let run = mark(
        &desk,
        "pohlepko a.py 1.in --time-limit 60 --memory-limit 1024",
    );
    assert_rows(&run, 0, &[r#""a.py",80,1,1,"hint: passing runs took "#]);
    let ending = " MiB, but CSES published 1 s and 512 MB\"\n";
    assert!(run.out.ends_with(ending), "{run:?}");
}

#[test]
fn json_has_a_line_for_each_entry_and_no_guards() {
    let desk = desk_with_stand_ins();
    install(
        &desk,
        "gcc",
        &format!("echo 'Main.c: warning: odd' >&2; {COMPILER_STAND_IN}"),
    );
    desk.put("class/007/src/a.c", RIGHT_C)
        .put("class/=bo.py", "read size; echo 'a;=1' >&2; exit 1")
        .put("class/cy.zip", "");
    let run = mark(&desk, "pohlepko class t --json --time-limit 60");
    let lines =
        |text: &str| Vec::from_iter(text.lines().map(|line| line.parse::<Value>().unwrap()));
    let crash = "test 1: crash: the program ended with exit status: 1; \
        its standard error ends with `a;=1`; subtask no-ties: 0 of 1 test passed";
    let no_source = "does not have the extension of a C, C++, Java or Python file";
    assert_eq!(
        lines(run.exits(0)),
        [
            json!({"program": "007", "points": 80, "passed": 1, "total": 1, "remark": "", "source": "class/007/src/a.c"}),
            json!({"program": "=bo.py", "points": 0, "passed": 0, "total": 1, "remark": crash, "source": "class/=bo.py"}),
            json!({"program": "cy.zip", "points": null, "passed": null, "total": null, "remark": no_source, "source": null}),
        ]
    );
    let warning = json!({"file": "class/007", "note": "007/src/a.c: warning: odd"});
    assert_eq!(lines(&run.err), [warning]);
}

#[test]
fn a_test_saved_on_windows_gives_the_same_marks_and_one_note() {
    let desk = desk_with_stand_ins();
    let strict = "read size; [ \"$size\" = '2 3' ] && echo cant";
    desk.put("t/1.in", "\u{feff}2 3\r\ncat\r\nont\r\n")
        .put("class/a.py", strict)
        .put("class/b.py", strict);
    let run = mark_class(&desk);
    assert_rows(&run, 0, &[r#""a.py",80,1,1,"#, r#""b.py",80,1,1,"#]);
    assert_eq!(run.err.lines().count(), 1, "{run:?}");
}

#[test]
fn a_file_that_is_taken_for_an_answer_gets_one_note_and_no_remark() {
    let desk = desk_with_stand_ins();
    let right = "exec student sunflowers none";
    desk.put("t/2.out", RESTORED)
        .put("class/a.py", right)
        .put("class/b.py", right);
    let run = mark(&desk, "sunflowers class table t/2.out --time-limit 60");
    assert_rows(&run, 0, &[r#""a.py",,1,1,"#, r#""b.py",,1,1,"#]);
    mark(&desk, "sunflowers class table --time-limit 60").prints(&run.out);
    assert_eq!(run.err.lines().count(), 1, "{run:?}");
    assert!(run.err.contains("answer (t/2.out)"), "{run:?}");
}

#[test]
fn no_cell_becomes_a_formula_or_a_number() {
    let desk = desk_with_stand_ins();
    for name in ["+1.py", "-1.py", "007", "007.py", "=1+1.py", "@a\".py"] {
        desk.put(&format!("class/{name}"), RIGHT_PYTHON);
    }
    desk.put("class/z.py", "read size; echo 'a;=1+1' >&2; exit 1");
    let run = mark_class(&desk);
    let rows = run.exits(0).lines().skip(1);
    assert_eq!(
        Vec::from_iter(rows.map(|row| row.split_once(',').unwrap().0)).join(" "),
        r#""'+1.py" "'-1.py" "'007" "007.py" "'=1+1.py" "'@a"".py" "z.py""#
    );
    assert!(run.out.contains("`a;'=1+1`"), "{run:?}");
}

#[test]
fn the_arguments_are_those_of_score() {
    let desk = desk_with_stand_ins();
    // This program fails the second of the generated tests, and passes eight later ones.
    desk.put("a class/gus.py", "exec student sunflowers only-rows");
    for (arguments, start) in [
        ("", r#""gus.py",,9,30,"test 02-sample-2: "#),
        (
            "--fail-fast",
            r#""gus.py",,1,30,"28 of 30 tests skipped by --fail-fast; test 02-sample-2: "#,
        ),
    ] {
        let run = mark(
            &desk,
            &format!("sunflowers 'a class' --time-limit 60 {arguments}"),
        );
        assert_rows(&run, 0, &[start]);
    }
}

#[test]
fn bad_tests_or_arguments_are_one_error_and_no_table() {
    let desk = desk_with_stand_ins();
    desk.put("class/a.py", RIGHT_PYTHON)
        .put("class/b.py", RIGHT_PYTHON)
        .put("short/1.in", "2 3\ncat\n")
        .put("t/1.out", "cont\n")
        .put("square", "2\nAB\nCD\n");
    for (arguments, cause) in [
        ("missing", "cannot read missing"),
        ("short", "short/1.in: the input ends"),
        ("t", "t/1.out: the judge's answer is itself wrong"),
        ("square board", "add `--judge coci` or `--judge cses`"),
        ("square board --judge cses", "board: the board is 4×5"),
        ("--bogus", "unexpected argument"),
        ("--judge ccc", "ccc does not set pohlepko"),
    ] {
        let run = mark(&desk, &format!("pohlepko class {arguments}"));
        run.fails(2, cause);
        assert_eq!(run.err.matches("error: ").count(), 1, "{run:?}");
    }
    let error = mark(&desk, "pohlepko class t --json").json_error(2);
    assert_eq!(error["kind"], "answer");
}

#[test]
#[ignore = "needs g++, a JDK and python3; `.ci/run` runs it"]
fn the_manual_shows_what_is_printed() {
    let desk = coachs_desk();
    let right = fs::read(in_repository("benches/baselines/pohlepko.cpp")).unwrap();
    desk.put("class/ana.cpp", right)
        .put("class/bo.py", "input(); print(input())")
        .put("class/cy.java", "class Main {")
        .put("class/di.zip", "");
    let run = mark(&desk, "pohlepko class t --time-limit 60");
    let manual = fs::read_to_string(in_repository("docs/coaches.md")).unwrap();
    let table = run.exits(0);
    assert!(manual.contains(&format!("```csv\n{table}```")), "{table}");
}

#[test]
fn a_terminal_shows_who_is_being_marked() {
    let desk = coachs_desk();
    desk.put("class/ana.zip", "").put("class/bo/task.zip", "");
    let mut command = with_tools(&desk, "sh");
    command.args(["-c", "gridpuzzles mark pohlepko class t > marks.csv"]);
    let screen = Desk::on_terminal(command, "");
    let shown = screen
        .split('\r')
        .map(str::trim)
        .filter(|line| !line.is_empty());
    assert_eq!(
        Vec::from_iter(shown),
        [
            "marking ana.zip (1 more to go)",
            "marking bo (0 more to go)"
        ]
    );
    mark_class(&desk).prints(&desk.get("marks.csv"));
}

#[test]
fn control_characters_in_a_name_are_escaped_only_for_a_terminal() {
    let desk = coachs_desk();
    desk.put("class/a\x1b[2J\n.zip", "");
    let screen = Desk::on_terminal(mark_command(&desk, "pohlepko class t"), "");
    assert!(
        screen.contains(r#""a<U+001B>[2J<U+000A>.zip",,"#),
        "{screen:?}"
    );
    assert!(mark_class(&desk).exits(0).contains("\"a\x1b[2J\n.zip\",,"));
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_stay_apart() {
    let desk = desk_with_stand_ins();
    desk.put("class/é\u{fffd}.py", RIGHT_PYTHON)
        .shell(r"cd class; cp *.py $'\xD5\xC5.py'; mkdir $'\xE6'; echo : > $'\xE6/\xAC.py'")
        .prints("");
    let starts = [
        "\"é\u{fffd}.py\",80,1,1,",
        r#""<0xD5><0xC5>.py",80,1,1,"#,
        r#""<0xE6>",0,0,1,"#,
    ];
    assert_rows(&mark(&desk, "pohlepko class t --time-limit 60"), 0, &starts);

    let run = mark(&desk, "pohlepko class t --json --time-limit 60");
    let last: Value = run.exits(0).lines().last().unwrap().parse().unwrap();
    assert_eq!(last["program"], "<0xE6>");
    assert_eq!(last["source"], "class/<0xE6>/<0xAC>.py");
}
