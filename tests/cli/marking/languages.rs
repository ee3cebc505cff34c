//! How each language is built and run.

use super::{
    HEADER, JAVA_MAIN, JAVA_WRONG_MAIN, RIGHT_C, assert_full_marks, assert_rows, coachs_desk, mark,
    mark_class, mark_class_with, shell,
};

#[test]
#[ignore = "needs gcc, g++, a JDK and python3; `.ci/run` runs it"]
fn a_source_that_cannot_be_built_gets_the_first_error_under_its_own_name() {
    let desk = coachs_desk();
    let two_mains = format!("class A {{ {JAVA_MAIN} }} class B {{ {JAVA_WRONG_MAIN} }}");
    desk.put("class/-al.py", "print(")
        .put("class/bo.cpp", "int main() { x; }")
        .put("class/cy.java", "public class Cy { int x = y; }")
        .put("class/di.java", two_mains)
        .put("class/ed/src/task.py", "print(")
        .put("class/flo.java", "// There is no class here.")
        .put(
            "class/gus.c",
            "int solve(void); int main(void) { return solve(); }",
        );
    let expected = [
        ("'-al.py", r#"does not compile: File ""-al.py"", line 1"#),
        ("bo.cpp", "does not compile: bo.cpp:1:14: error: "),
        ("cy.java", "does not compile: cy.java:1: error: "),
        ("di.java", "does not have exactly one class with a main"),
        ("ed", r#"does not compile: File ""ed/src/task.py"""#),
        ("flo.java", "does not have exactly one class with a main"),
        ("gus.c", "does not compile: gus.c:(.text"),
    ];
    let run = mark_class(&desk);
    let starts = expected.map(|(name, remark)| format!("\"{name}\",,,,\"{remark}"));
    assert_rows(&run, 0, &starts);
    assert!(
        run.out
            .ends_with("undefined reference to `solve' (as C11)\"\n"),
        "{run:?}"
    );
    assert!(
        run.err.contains("cy.java:1: error") && !run.err.contains("Main"),
        "{run:?}"
    );
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[ignore = "needs g++; `.ci/run` runs it"]
fn a_huge_array_gets_the_linkers_own_error() {
    let desk = coachs_desk();
    let source = "volatile int a[1 << 30], b[1 << 30]; int main() { return a[0] + b[0]; }";
    let run = mark_class(desk.put("class/a.cpp", source));
    assert!(run.exits(0).contains("relocation truncated"), "{run:?}");
}

#[test]
#[ignore = "needs a JDK and python3; `.ci/run` runs it"]
fn java_may_need_all_of_the_coachs_memory_limit() {
    let desk = coachs_desk();
    desk.put("a.java", format!("class Main {{ {JAVA_MAIN} }}"));
    for (heap, limit) in [("", 512), ("-Xmx1g", 1536), ("-Xmx3g", 4096)] {
        let run = shell(
            &desk,
            &format!(
                "JAVA_TOOL_OPTIONS='-XX:+UseZGC {heap}' \\
            gridpuzzles mark pohlepko a.java t --time-limit 60 --memory-limit {limit}"
            ),
        );
        assert_rows(&run, 0, &[r#""a.java",80,1,1,"#]);
    }
    // The tiny program does not get a lower limit, or the student's row would blame the set-up.
    desk.put("b.py", "print('cant')");
    let run = mark(&desk, "pohlepko b.py t --time-limit 60 --memory-limit 1");
    assert_rows(&run, 0, &[r#""b.py",0,0,1,"test 1: memory limit"#]);
}

#[test]
#[ignore = "needs a JDK; `.ci/run` runs it"]
fn javac_and_javap_say_which_class_to_run() {
    let main = JAVA_MAIN;
    let wrong = JAVA_WRONG_MAIN;
    assert_full_marks(
        coachs_desk(),
        &[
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
                "repository/src/Own.java",
                format!("class A {{ {wrong} }} class Own {{ {main} }}"),
            ),
            (
                "deep.java",
                format!(
                "class Main {{ static int depth(int n) {{ return n == 0 ? 0 : depth(n - 1) + 1; }}
                    static {{ depth(500000); }} {main} }}"
            ),
            ),
        ],
    );
}

#[test]
#[ignore = "needs a JDK; `.ci/run` runs it"]
fn a_public_class_may_have_a_name_that_a_message_would_escape_or_shorten() {
    let class = |name: &str| format!("public class {name} {{ {JAVA_MAIN} }}");
    assert_full_marks(
        coachs_desk(),
        &[
            ("hindi.java", class("प्रश्न")),
            ("long.java", class(&"Long".repeat(60))),
        ],
    );

    let desk = coachs_desk();
    desk.put("class/ข้อ.java", "public class प्रश्न { int x = y; }");
    let row = r#""ข้อ.java",,,,"does not compile: ข้อ.java:1: error: cannot find symbol""#;
    assert_rows(&mark_class(&desk), 0, &[row]);
}

#[test]
#[ignore = "needs a JDK; `.ci/run` runs it"]
fn java_is_told_that_it_runs_at_a_judge() {
    let source = format!(
        r#"class Main {{
            static {{ if (!Boolean.getBoolean("ONLINE_JUDGE")) System.exit(1); }}
            {JAVA_MAIN}
        }}"#
    );
    assert_full_marks(coachs_desk(), &[("ana.java", source)]);
}

#[test]
#[ignore = "needs gcc; `.ci/run` runs it"]
fn c_is_built_as_gnu11_or_else_c99_or_else_gnu2x() {
    let with = |declarations| format!("{RIGHT_C}\n{declarations}");
    assert_full_marks(
        coachs_desk(),
        &[
            (
                "gnu.c",
                with("typeof(1) n;\n#if __STDC_VERSION__ != 201112\n#error\n#endif"),
            ),
            ("own_bool.c", with("typedef int bool;")),
            (
                "own_getline.c",
                with("int getline(char *line) { return *line; }"),
            ),
            ("recent.c", with("int n = 1'000;")),
            ("y1.c", with("#include <math.h>\nint y1;")),
        ],
    );
}

#[test]
#[ignore = "needs gcc; `.ci/run` runs it"]
fn c_is_built_as_c_with_the_maths_library() {
    let source = r#"#include <math.h>
        #include <stdio.h>
        int main(void) {
            double new;
            if (scanf("%lf", &new) == ONLINE_JUDGE && cos(new) < 0) puts("cant");
        }"#;
    assert_full_marks(coachs_desk(), &[("ana.c", source)]);
}

#[test]
#[ignore = "needs g++; `.ci/run` runs it"]
fn cpp_is_built_as_for_a_judge() {
    let source = r#"#include <cstdio>
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("output.txt", "w", stdout);
        #endif
            fopen("debug.txt", "w");
            puts("cant");
        }"#;
    assert_full_marks(
        coachs_desk(),
        &["ana, b.cpp", "b.cc", "C.CXX", "d.C"].map(|name| (name, source)),
    );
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
#[ignore = "needs g++; `.ci/run` runs it"]
fn cpp_is_built_as_17_or_else_20_or_else_14_or_else_11() {
    assert_full_marks(
        coachs_desk(),
        &[
            ("any.cpp", cpp_for("true", "201703")),
            ("not_17.cpp", cpp_for("__cplusplus != 201703", "202002")),
            ("old.cpp", cpp_for("__cplusplus < 201703", "201402")),
            ("older.cpp", cpp_for("__cplusplus < 201402", "201103")),
        ],
    );
}

#[test]
#[ignore = "needs g++; `.ci/run` runs it"]
fn old_cpp_may_use_gets_or_a_name_that_std_has_since_taken() {
    let desk = coachs_desk();
    let start = "#include <bits/stdc++.h>\nusing namespace std;\n";
    let gets = r#"char line[9]; int main() { gets(line); puts("cant"); }"#;
    let next = r#"int next[5]; int main() { puts("cant"); return next[0]; }"#;
    desk.put("class/gets.cpp", format!("{start}{gets}"))
        .put("class/next.cpp", format!("{start}{next}"));
    let rows = [r#""gets.cpp",80,1,1,"#, r#""next.cpp",80,1,1,"#];
    assert_rows(&mark_class(&desk), 0, &rows);
}

#[test]
#[ignore = "needs g++; `.ci/run` runs it"]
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
#[ignore = "needs gcc, g++ and python3; `.ci/run` runs it"]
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
#[ignore = "needs g++; `.ci/run` runs it"]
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
#[ignore = "needs python3; `.ci/run` runs it"]
fn each_submission_runs_alone() {
    let uses_copy = "import copy; print(copy.copy('cant'))";
    let leaves_a_file = "open('output.txt', 'x'); print('cant')";
    assert_full_marks(
        coachs_desk(),
        &[
            ("copy.py", uses_copy),
            ("uses_copy.py", uses_copy),
            ("CAPITALS.PY", leaves_a_file),
            ("it's $HOME *.py", leaves_a_file),
        ],
    );
}
