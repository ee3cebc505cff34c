//! The coach's machine and tools.

use std::fs;

use super::{HEADER, JAVA_MAIN, RIGHT_C, RIGHT_PYTHON, assert_rows, coachs_desk, mark_class_with};
use crate::support::{Desk, Run, in_repository};

const CLASS: [&str; 5] = ["a.c", "b.cpp", "c.java", "d.py", "e.py"];

fn desk_with_every_language() -> Desk {
    let desk = coachs_desk();
    let java = format!("class Main {{ {JAVA_MAIN} }}");
    let sources = [RIGHT_C, RIGHT_C, &java, RIGHT_PYTHON, RIGHT_PYTHON];
    for (name, source) in CLASS.iter().zip(sources) {
        desk.put(&format!("class/{name}"), source);
    }
    desk
}

/// Marks the class with a shell script in place of `tool`.
fn mark_with_broken(desk: &Desk, tool: &str, script: &str) -> Run {
    let path = desk
        .put(&format!("bin/{tool}"), format!("#!/bin/sh\n{script}"))
        .shell("chmod +x bin/* && printf %s \"$PWD/bin:$PATH\"");
    mark_class_with(desk, &[("PATH", path.exits(0))])
}

/// Asserts that the files with `extension` get no mark because of `cause`, and all others get theirs.
#[track_caller]
fn assert_blames_the_setup(run: &Run, extension: &str, cause: &str) {
    let starts = CLASS.map(|name| {
        if name.ends_with(extension) {
            format!(r#""{name}",,,,"could not be marked: even a right program fails: "#)
        } else {
            format!(r#""{name}",80,1,1,"#)
        }
    });
    assert_rows(run, 2, &starts);
    for row in run.out.lines().filter(|row| row.contains("could not")) {
        assert!(row.contains(cause) && !row.contains("hint"), "{row}");
    }
    assert_eq!(run.err.matches("even a right").count(), 1, "{run:?}");
}

#[test]
#[ignore = "needs jq, gcc, g++, a JDK and python3; `.ci/run` runs it"]
fn a_placeholder_for_any_tool_costs_no_student_a_mark() {
    for (tool, extension) in [
        ("java", ".java"),
        ("javac", ".java"),
        ("javap", ".java"),
        ("iconv", ".java"),
        ("python3", ".py"),
    ] {
        let run = mark_with_broken(
            &desk_with_every_language(),
            tool,
            "echo Please install it. >&2; exit 1",
        );
        assert_blames_the_setup(&run, extension, "Please install it.");
    }
}

#[test]
#[ignore = "needs jq, gcc, g++, a JDK and python3; `.ci/run` runs it"]
fn a_missing_silent_or_misused_tool_costs_no_student_a_mark() {
    let desk = desk_with_every_language();
    for (variable, extension, cause) in [
        (("CC", "no-such-compiler"), ".c", "no-such-compiler"),
        (("CXXFLAGS", "-fmistyped"), ".cpp", "-fmistyped"),
        (("PYTHON", "false"), ".py", "no tool gave a reason"),
    ] {
        assert_blames_the_setup(&mark_class_with(&desk, &[variable]), extension, cause);
    }
}

/// A test may not have the right to mount a folder as `noexec`, so the compiler has the same effect.
#[test]
#[ignore = "needs jq, gcc, g++, a JDK and python3; `.ci/run` runs it"]
fn a_build_that_may_not_be_run_costs_no_student_a_mark() {
    let run = mark_with_broken(&desk_with_every_language(), "g++", "touch Main");
    assert_blames_the_setup(&run, ".cpp", "Permission denied");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs jq; `.ci/run` runs it"]
fn a_temporary_folder_that_takes_no_data_costs_no_student_a_mark() {
    let run = desk_with_every_language().shell(&format!(
        "trap '' XFSZ; ulimit -f 0; sh '{}' pohlepko class t",
        in_repository("assets/mark.sh").display()
    ));
    let remark =
        "could not be marked: even a right program fails: cat: write error: File too large";
    assert_rows(
        &run,
        2,
        &CLASS.map(|name| format!(r#""{name}",,,,"{remark}""#)),
    );
}

#[test]
#[ignore = "needs git, jq and python3; `.ci/run` runs it"]
fn the_script_starts_after_a_checkout_as_on_windows() {
    let desk = coachs_desk();
    for file in [".gitattributes", "assets/mark.sh"] {
        desk.put(file, fs::read(in_repository(file)).unwrap());
    }
    desk.put("class/a.py", RIGHT_PYTHON);
    let script = "unset ${!GIT_*}
        git init --quiet && git add .gitattributes assets &&
        git -c core.autocrlf=true checkout-index --all --prefix=clone/ &&
        sh clone/assets/mark.sh pohlepko class t --time-limit 60";
    let table = format!("{HEADER}\"a.py\",80,1,1,\n");
    assert_eq!(desk.shell(script).exits(0), table);
}
