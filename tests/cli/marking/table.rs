//! The marks and remarks in the table.

use std::fs;

use super::{RIGHT_PYTHON, assert_rows, coachs_desk, mark, mark_class};
use crate::support::{BOARD, Desk, in_repository};

#[test]
#[ignore = "needs jq and python3; `.ci/run` runs it"]
fn the_remark_has_what_was_left_out_and_the_first_failure_with_its_hint() {
    let desk = Desk::new();
    desk.put("t/small/1.in", "2 3\ncat\nont\n")
        .put("t/small/2.in", BOARD)
        .put("t/large/1.in", "2 3\nca")
        .put(
            "class/a.py",
            "print('cant' if input() == '2 3' else 'pohlepko')",
        )
        .put("class/b.py", "input('Size: '); print('cant')");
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
#[ignore = "needs jq and python3; `.ci/run` runs it"]
fn points_follow_the_subtask_and_not_the_count_of_tests() {
    let desk = Desk::new();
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
}

#[test]
#[ignore = "needs jq and python3; `.ci/run` runs it"]
fn no_cell_becomes_a_formula_or_a_number() {
    let desk = coachs_desk();
    for name in ["+1.py", "-1.py", "007", "007.py", "=1+1.py", "@a\".py"] {
        desk.put(&format!("class/{name}"), RIGHT_PYTHON);
    }
    desk.put("class/z.py", "input(); exit('a;=1+1')");
    let run = mark_class(&desk);
    let rows = run.exits(0).lines().skip(1);
    assert_eq!(
        Vec::from_iter(rows.map(|row| row.split_once(',').unwrap().0)).join(" "),
        r#""'+1.py" "'-1.py" "'007" "007.py" "'=1+1.py" "'@a"".py" "z.py""#
    );
    assert!(run.out.contains("`a;'=1+1`"), "{run:?}");
}

#[test]
#[ignore = "needs jq and python3; `.ci/run` runs it"]
fn the_further_arguments_go_to_score() {
    let desk = Desk::new();
    // This program fails the second of the generated tests, and passes eight later ones.
    let source = "import os; os.execlp('student', '-', 'sunflowers', 'only-rows')";
    desk.put("a class/gus.py", source);
    for (arguments, code, start) in [
        (
            "--time-limit 60",
            0,
            r#""gus.py",,9,30,"test 02-sample-2: "#,
        ),
        (
            "--time-limit 60 --fail-fast",
            0,
            r#""gus.py",,1,30,"28 of 30 tests skipped by --fail-fast; test 02-sample-2: "#,
        ),
        (
            "missing",
            2,
            r#""gus.py",,,,"could not be marked: cannot read missing"#,
        ),
        (
            "--bogus",
            2,
            r#""gus.py",,,,"could not be marked: unexpected argument"#,
        ),
    ] {
        let run = mark(&desk, &format!("sunflowers 'a class' {arguments}"));
        assert_rows(&run, code, &[start]);
    }
}

#[test]
#[ignore = "needs jq, g++, a JDK and python3; `.ci/run` runs it"]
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
#[ignore = "needs jq; `.ci/run` runs it"]
fn a_terminal_shows_who_is_being_marked() {
    let desk = coachs_desk();
    desk.put("class/ana.zip", "").put("class/bo/task.zip", "");
    let mut command = desk.program("sh");
    command
        .args(["-c", r#"sh "$0" pohlepko class t > marks.csv"#])
        .arg(in_repository("assets/mark.sh"));
    let screen = Desk::on_terminal(command, "");
    assert_eq!(
        screen,
        "marking ana.zip (1 more to go)\nmarking bo (0 more to go)\n"
    );
    mark_class(&desk).prints(&desk.get("marks.csv"));
}
