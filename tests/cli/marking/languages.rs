//! How each language is built and run.

use super::{
    HEADER, JAVA_MAIN, JAVA_WRONG_MAIN, assert_full_marks, assert_rows, coachs_desk, mark_class,
    mark_class_with,
};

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

/// A program that is right if it is built under `standard`, such as `201703`, with GNU's extensions.
/// It compiles only where `condition` holds.
fn cpp_for(condition: &str, standard: &str) -> String {
    format!(
        r#"#include <cstdio>
        static_assert({condition}, "another standard is needed");
        int main() {{
            typeof(true) is_right = __cplusplus == {standard};
            puts(is_right ? "cant" : "cont");
        }}"#
    )
}

#[test]
#[ignore = "needs jq and g++; `.ci/run` runs it"]
fn cpp_is_built_as_17_or_else_20_or_else_14() {
    assert_full_marks(&[
        ("any.cpp", cpp_for("true", "201703")),
        ("not_17.cpp", cpp_for("__cplusplus != 201703", "202002")),
        ("old.cpp", cpp_for("__cplusplus < 201703", "201402")),
    ]);
}

#[test]
#[ignore = "needs jq and g++; `.ci/run` runs it"]
fn the_remark_names_the_standard_of_its_error() {
    let desk = coachs_desk();
    let source = "#if __cplusplus == 201703\n#error of 17\n#else\n#error of another\n#endif";
    desk.put("class/a.cpp", source);
    for (variables, error) in [
        (&[][..], "2:2: error: #error of 17 (as C++17)"),
        (
            &[("CXXFLAGS", "-std=c++17 -std=c++11")],
            "4:2: error: #error of another (as C++11)",
        ),
        (
            &[("CXX", "g++ -std=gnu++20")],
            "4:2: error: #error of another (as C++20)",
        ),
    ] {
        let run = mark_class_with(&desk, variables);
        assert_rows(
            &run,
            0,
            &[format!(r#""a.cpp",,,,"does not compile: a.cpp:{error}""#)],
        );
        assert_eq!(run.err.matches("error:").count(), 1, "{run:?}");
    }
}

#[test]
#[ignore = "needs jq, gcc, g++ and python3; `.ci/run` runs it"]
fn the_coach_chooses_the_tools_and_has_the_last_word_on_flags() {
    let desk = coachs_desk();
    let source = "#include <stdio.h>
        #ifdef __OPTIMIZE__
        #error -O0 did not come last
        #endif
        int main(void) { puts(TOOL FLAG); }";
    desk.put("class/a.c", source)
        .put("class/b.cpp", source)
        .put("class/c.cpp", cpp_for("true", "201103"))
        .put("class/d.py", "assert False; print('cant')")
        .put("venv/python", "#!/bin/sh\nexec python3 \"$@\"")
        .shell("chmod +x venv/python")
        .prints("");
    let variables = [
        ("CC", r#"gcc -DTOOL="ca""#),
        ("CFLAGS", r#"-O0 -DFLAG="nt""#),
        ("CXX", r#"g++ -DTOOL="c""#),
        ("CXXFLAGS", r#"-O0 -DFLAG="ant" -std=gnu++11"#),
        ("PYTHON", "venv/python -O"),
    ];
    let rows = ["a.c", "b.cpp", "c.cpp", "d.py"].map(|name| format!("\"{name}\",80,1,1,\n"));
    mark_class_with(&desk, &variables).prints(&format!("{HEADER}{}", rows.concat()));
}

#[test]
#[ignore = "needs jq and g++; `.ci/run` runs it"]
fn the_warnings_of_the_build_that_worked_go_to_standard_error() {
    let desk = coachs_desk();
    let source = cpp_for("__cplusplus > 201703", "202002") + "\nint no_return() {}";
    desk.put("class/ana/task.cpp", source);
    let run = mark_class(&desk);
    assert_rows(&run, 0, &[r#""ana",80,1,1,"#]);
    assert!(
        run.err.contains("ana/task.cpp:7:18: warning: no return") && !run.err.contains("error"),
        "{run:?}"
    );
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
