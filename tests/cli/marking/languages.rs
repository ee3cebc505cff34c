//! How each language is built and run.

use super::{JAVA_MAIN, JAVA_WRONG_MAIN, assert_full_marks};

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
#[ignore = "needs jq and gcc; `.ci/run` runs it"]
fn c_is_built_as_c_with_the_maths_library() {
    let source = r#"#include <math.h>
        #include <stdio.h>
        int main(void) {
            double new;
            if (scanf("%lf", &new) == ONLINE_JUDGE && cos(new) < 0) puts("cant");
        }"#;
    assert_full_marks(&[("ana.c", source)]);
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
