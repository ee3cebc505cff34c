//! What a class hands in.

use super::{JAVA_MAIN, JAVA_WRONG_MAIN, RIGHT_PYTHON, coachs_desk, mark, mark_class};
use crate::support::Desk;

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
#[ignore = "needs jq; `.ci/run` runs it"]
fn a_missing_folder_is_an_error() {
    let desk = Desk::new();
    mark(&desk, "pohlepko clas").fails(2, "clas is not a folder");
    mark(&desk, "pohlepko").fails(2, "usage: ");
}
