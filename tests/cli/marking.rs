//! `assets/mark.sh` gives every entry of a folder a true row.

use std::fs;

use crate::support::{BOARD, Desk, Run, in_repository};

const HEADER: &str = "program,points,passed,total,remark\n";

const RIGHT_PYTHON: &str = "print('cant')";
const JAVA_MAIN: &str = r#"public static void main(String[] a) { System.out.println("cant"); }"#;
const JAVA_WRONG_MAIN: &str = "public static void main(String[] a) {}";

/// A folder with one test, `t/1.in`, whose answer is `cant`.
fn coachs_desk() -> Desk {
    let desk = Desk::new();
    desk.put("t/1.in", "2 3\ncat\nont\n");
    desk
}

fn mark(desk: &Desk, arguments: &str) -> Run {
    let mut command = desk.program("sh");
    command.arg(in_repository("assets/mark.sh"));
    command.args(shlex::split(arguments).unwrap());
    command.output().unwrap().into()
}

/// Marks the folder `class` on the tests in `t`, and asserts that no file is left behind.
fn mark_class(desk: &Desk) -> Run {
    let files = || [desk.list("."), desk.list("class")];
    let before = files();
    let run = mark(desk, "pohlepko class t --time-limit 60");
    assert_eq!(files(), before);
    run
}

fn assert_full_marks(submissions: &[(&str, impl AsRef<[u8]>)]) {
    let desk = coachs_desk();
    for (name, source) in submissions {
        desk.put(&format!("class/{name}"), source);
    }
    let names = desk.list("class");
    let rows = String::from_iter(names.iter().map(|name| format!("\"{name}\",80,1,1,\n")));
    mark_class(&desk).prints(&format!("{HEADER}{rows}"));
}

#[test]
#[ignore = "needs jq and a JDK; `.ci/run` runs it"]
fn javac_and_javap_say_which_class_to_run() {
    let main = JAVA_MAIN;
    let wrong = JAVA_WRONG_MAIN;
    assert_full_marks(&[
        (
            "comment.java",
            format!("// public class FirstTry {{\npublic class Main {{ {main} }}"),
        ),
        (
            "helper.java",
            format!(
                "class Board {{ Board(String[] r) {{}} void main() {{}} }} class Z {{ {main} }}"
            ),
        ),
        (
            "package.JAVA",
            format!("package a.b; class A {{ {wrong} }} public\nclass Rješenje {{ {main} }}"),
        ),
        (
            "nested.java",
            format!("public class Outer {{ static class Inner {{ {main} }} }}"),
        ),
        (
            "Own.java",
            format!(
                "class A {{ {wrong} }} class Own {{ {} }}",
                main.replace("[]", "...")
            ),
        ),
        (
            "deep.java",
            format!(
                "class Main {{ static int depth(int n) {{ return n == 0 ? 0 : depth(n - 1) + 1; }}
                    static {{ depth(500000); }} {main} }}"
            ),
        ),
    ]);
}

#[test]
#[ignore = "needs jq and a JDK; `.ci/run` runs it"]
fn java_compiles_as_editors_save_it() {
    let class = format!("public class Ana {{ {JAVA_MAIN} }}");
    let saved = |start: &[u8]| [start, class.as_bytes()].concat();
    assert_full_marks(&[
        ("mark.java", saved(b"\xEF\xBB\xBF")),
        ("latin1.java", saved(b"// caf\xE9\n")),
        (
            "utf8.java",
            saved("class Größe { char c = 'é'; }\r\n".as_bytes()),
        ),
    ]);
}

#[test]
#[ignore = "needs jq and g++; `.ci/run` runs it"]
fn cpp_is_built_as_for_a_judge() {
    let source = r#"#include <cstdio>
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("output.txt", "w", stdout);
        #endif
            fopen("debug.txt", "w");
            puts("cant");
        }"#;
    assert_full_marks(&["ana, b.cpp", "b.cc", "C.CXX", "d.C"].map(|name| (name, source)));
}

#[test]
#[ignore = "needs jq and python3; `.ci/run` runs it"]
fn each_submission_runs_alone() {
    let uses_copy = "import copy; print(copy.copy('cant'))";
    let leaves_a_file = "open('output.txt', 'x'); print('cant')";
    assert_full_marks(&[
        ("copy.py", uses_copy),
        ("uses_copy.py", uses_copy),
        ("CAPITALS.PY", leaves_a_file),
        ("it's $HOME *.py", leaves_a_file),
    ]);
}

#[test]
#[ignore = "needs jq, g++, a JDK and python3; `.ci/run` runs it"]
fn an_entry_without_a_mark_says_why() {
    let desk = coachs_desk();
    let two_mains = format!("class A {{ {JAVA_MAIN} }} class B {{ {JAVA_WRONG_MAIN} }}");
    desk.put("class/.hidden", "")
        .put("class/bo.cpp", "int main() { x; }")
        .put("class/cy.java", "public class Cy { int x = y; }")
        .put("class/di.java", two_mains)
        .put("class/ed.py/main.py", RIGHT_PYTHON)
        .put("class/flo.py", "print(")
        .put("class/notes.txt", "")
        .shell("ln -s gone class/link.py; mkfifo class/pipe.py")
        .prints("");
    let expected = [
        ("bo.cpp", "does not compile: bo.cpp:1:14: error: "),
        ("cy.java", "does not compile: cy.java:1: error: "),
        ("di.java", "does not have exactly one class with a main"),
        ("ed.py", "is a folder"),
        ("flo.py", r#"does not compile: File ""flo.py"", line 1"#),
        ("link.py", "is not a file that can be read"),
        ("notes.txt", "does not have the extension"),
        ("pipe.py", "is not a file that can be read"),
        (".hidden", "does not have the extension"),
    ];
    let run = mark_class(&desk);
    let rows = Vec::from_iter(run.exits(0).lines().skip(1));
    assert_eq!(rows.len(), expected.len(), "{run:?}");
    for (row, (name, remark)) in rows.iter().zip(expected) {
        assert!(
            row.starts_with(&format!("\"{name}\",,,,\"{remark}")),
            "{row}"
        );
    }
    assert!(
        run.err.contains("cy.java:1: error") && !run.err.contains("Main"),
        "{run:?}"
    );
}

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
        assert!(
            run.exits(code).starts_with(&format!("{HEADER}{start}")),
            "{run:?}"
        );
    }
}

#[test]
#[ignore = "needs jq; `.ci/run` runs it"]
fn a_missing_folder_is_an_error() {
    let desk = Desk::new();
    mark(&desk, "pohlepko clas").fails(2, "clas is not a folder");
    mark(&desk, "pohlepko").fails(2, "usage: ");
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
    let manual = fs::read_to_string(in_repository("docs/stress.md")).unwrap();
    let table = run.exits(0);
    assert!(manual.contains(&format!("```csv\n{table}```")), "{table}");
}
