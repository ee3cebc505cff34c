//! What a class hands in.

use super::{
    HEADER, JAVA_MAIN, JAVA_WRONG_MAIN, RIGHT_PYTHON, assert_full_marks, assert_rows, coachs_desk,
    mark, mark_class,
};
use crate::support::Desk;

#[test]
#[ignore = "needs jq, g++, a JDK and python3; `.ci/run` runs it"]
fn an_entry_without_a_mark_says_why() {
    let desk = coachs_desk();
    let two_mains = format!("class A {{ {JAVA_MAIN} }} class B {{ {JAVA_WRONG_MAIN} }}");
    desk.put("class/.hidden", "")
        .put("class/.ipynb_checkpoints/a.py", RIGHT_PYTHON)
        .put("class/bo.cpp", "int main() { x; }")
        .put("class/cy.java", "public class Cy { int x = y; }")
        .put("class/di.java", two_mains)
        .put("class/ed/src/task.py", "print(")
        .put("class/flo.py", "print(")
        .put("class/notes.txt", "")
        .shell("ln -s gone class/link.py; mkfifo class/pipe.py")
        .prints("");
    let expected = [
        ("bo.cpp", "does not compile: bo.cpp:1:14: error: "),
        ("cy.java", "does not compile: cy.java:1: error: "),
        ("di.java", "does not have exactly one class with a main"),
        ("ed", r#"does not compile: File ""ed/src/task.py"""#),
        ("flo.py", r#"does not compile: File ""flo.py"", line 1"#),
        ("link.py", "is not a file that can be read"),
        ("notes.txt", "does not have the extension"),
        ("pipe.py", "is not a file that can be read"),
        (".hidden", "does not have the extension"),
        (".ipynb_checkpoints", "is a hidden folder"),
    ];
    let run = mark_class(&desk);
    let starts = expected.map(|(name, remark)| format!("\"{name}\",,,,\"{remark}"));
    assert_rows(&run, 0, &starts);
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

#[test]
#[ignore = "needs jq, a JDK and python3; `.ci/run` runs it"]
fn a_folder_with_one_source_is_marked_under_its_own_name() {
    let right = RIGHT_PYTHON;
    let two_mains = format!("class A {{ {JAVA_WRONG_MAIN} }} class Own {{ {JAVA_MAIN} }}");
    assert_full_marks(&[
        ("Ana B_101_assignsubmission_file_/my solution.py", right),
        ("[bo] *.cpp/two\nlines.py", right),
        ("repository/.github/grade.py", ""),
        ("repository/README.md", ""),
        ("repository/src.c/._Own.java", ""),
        ("repository/src.c/Own.java", &two_mains),
    ]);
}

#[test]
#[ignore = "needs jq and python3; `.ci/run` runs it"]
fn a_folder_that_loses_marks_says_which_file_was_run() {
    let desk = coachs_desk();
    desk.put("class/ana/main.rs", "")
        .put("class/ana/tools/gen.py", "");
    let run = mark_class(&desk);
    assert_rows(&run, 0, &[r#""ana",0,0,1,"test 1: "#]);
    assert!(
        run.out.ends_with("; the source is tools/gen.py\"\n"),
        "{run:?}"
    );
}

#[test]
#[ignore = "needs jq; `.ci/run` runs it"]
fn a_folder_with_several_sources_or_none_gets_no_mark() {
    let desk = coachs_desk();
    desk.put("class/ana/main.py", RIGHT_PYTHON)
        .put("class/ana/old/try.cpp", "")
        .put("class/bo/.main.py", RIGHT_PYTHON)
        .put("class/bo/task.zip", "")
        .shell("ln -s .. class/bo/up; mkdir class/cy class/di; touch class/di/{a..k}.py")
        .prints("");
    let rows = r#""ana",,,,"has 2 source files, and needs exactly one: main.py, old/try.cpp"
"bo",,,,"has no source file in C, C++, Java or Python"
"cy",,,,"has no source file in C, C++, Java or Python"
"di",,,,"has 11 source files, and needs exactly one: a.py, b.py, c.py, d.py, e.py, f.py, g.py, h.py, i.py, j.py, ..."
"#;
    mark_class(&desk).prints(&format!("{HEADER}{rows}"));
}

#[test]
#[ignore = "needs jq and python3; `.ci/run` runs it"]
fn a_file_in_place_of_the_folder_gets_its_row() {
    let desk = coachs_desk();
    desk.put("class/ana.py", RIGHT_PYTHON)
        .put("class/bo.py", RIGHT_PYTHON)
        .put("-cy.py", "print(");
    mark(&desk, "pohlepko class/ana.py t --time-limit 60")
        .prints(&format!("{HEADER}\"ana.py\",80,1,1,\n"));
    let failed = r#""'-cy.py",,,,"does not compile: File ""-cy.py"", line 1"#;
    assert_rows(&mark(&desk, "pohlepko -cy.py t"), 0, &[failed]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs jq; `.ci/run` runs it"]
fn a_folder_that_cannot_be_read_may_hide_a_second_source() {
    use crate::support::{AS_USER, in_repository};

    let desk = coachs_desk();
    desk.put("class/ana/main.py", RIGHT_PYTHON);
    let run = desk.shell(&format!(
        "mkdir -m 0 class/ana/new; trap 'rmdir class/ana/new' EXIT
        {AS_USER} sh '{}' pohlepko class t",
        in_repository("assets/mark.sh").display()
    ));
    assert_rows(&run, 0, &[r#""ana",,,,"ana/new cannot be read""#]);
}
