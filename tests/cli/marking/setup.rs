//! The coach's machine and tools.

use super::{
    COMPILER_STAND_IN, JAVA_MAIN, RIGHT_C, RIGHT_PYTHON, assert_rows, coachs_desk,
    desk_with_stand_ins, install, mark_class, mark_class_with, shell,
};
use crate::support::{Desk, Run};

const CLASS: [&str; 5] = ["a.c", "b.cpp", "c.java", "d.py", "e.py"];

fn with_every_language(desk: Desk) -> Desk {
    let java = format!("class Main {{ {JAVA_MAIN} }}");
    let sources = [RIGHT_C, RIGHT_C, &java, RIGHT_PYTHON, RIGHT_PYTHON];
    for (name, source) in CLASS.iter().zip(sources) {
        desk.put(&format!("class/{name}"), source);
    }
    desk
}

/// Marks the class with a shell script in place of `tool`.
fn mark_with_broken(tool: &str, script: &str) -> Run {
    let desk = with_every_language(desk_with_stand_ins());
    install(&desk, tool, script);
    mark_class(&desk)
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
fn a_placeholder_for_any_tool_costs_no_student_a_mark() {
    for (tool, extension) in [
        ("gcc", ".c"),
        ("g++", ".cpp"),
        ("java", ".java"),
        ("javac", ".java"),
        ("javap", ".java"),
        ("python3", ".py"),
    ] {
        for stream in [1, 2] {
            let run =
                mark_with_broken(tool, &format!("echo Please install it. >&{stream}; exit 1"));
            // What a program prints on standard output is its answer, and no message.
            let is_answer = (tool, stream) == ("java", 1);
            let cause = if is_answer {
                "exit status: 1"
            } else {
                "Please install it."
            };
            assert_blames_the_setup(&run, extension, cause);
        }
    }
}

#[test]
fn a_missing_or_silent_tool_costs_no_student_a_mark() {
    let desk = with_every_language(desk_with_stand_ins());
    for (variable, extension, cause) in [
        (("CC", "no-such-compiler"), ".c", "no-such-compiler"),
        (("PYTHON", "false"), ".py", "no tool gave a reason"),
    ] {
        assert_blames_the_setup(&mark_class_with(&desk, &[variable]), extension, cause);
    }
}

#[test]
#[ignore = "needs gcc, g++, a JDK and python3; `.ci/run` runs it"]
fn a_mistyped_flag_costs_no_student_a_mark() {
    let desk = with_every_language(coachs_desk());
    for (flag, cause) in [
        ("-fmistyped", "-fmistyped"),
        ("-finput-charset=mistyped", "conversion from mistyped"),
    ] {
        let run = mark_class_with(&desk, &[("CXXFLAGS", flag)]);
        assert_blames_the_setup(&run, ".cpp", cause);
    }
}

/// A test may not have the right to mount a folder as `noexec`, so the compiler has the same effect.
#[test]
fn a_build_that_may_not_be_run_costs_no_student_a_mark() {
    let run = mark_with_broken("g++", "touch Main");
    assert_blames_the_setup(&run, ".cpp", "Permission denied");
}

#[test]
fn a_temporary_folder_that_takes_no_data_costs_no_student_a_mark() {
    let desk = with_every_language(desk_with_stand_ins());
    let run = shell(
        &desk,
        "trap '' XFSZ; ulimit -f 0; gridpuzzles mark pohlepko class t",
    );
    let remark = "could not be marked: even a right program fails: cannot write a temporary file";
    assert_rows(
        &run,
        2,
        &CLASS.map(|name| format!(r#""{name}",,,,"{remark}"#)),
    );
    assert_eq!(run.out.matches("File too large").count(), CLASS.len());
}

#[test]
fn a_disk_with_room_for_only_the_tiny_program_costs_no_student_a_mark() {
    let desk = desk_with_stand_ins();
    let full = "echo 'Main.c:9:1: fatal error: closing a.s: No space left on device' >&2; exit 1";
    install(
        &desk,
        "gcc",
        &format!("grep -q large Main.c && {{ {full}; }}; {COMPILER_STAND_IN}"),
    );
    desk.put("class/a.c", "large")
        .put(
            "class/b.py",
            format!("#{}\n{RIGHT_PYTHON}", " ".repeat(99_000)),
        )
        .put("class/c.py", RIGHT_PYTHON);
    let run = shell(
        &desk,
        "ulimit -f 64; gridpuzzles mark pohlepko class t --time-limit 60",
    );
    let starts = [
        r#""a.c",,,,"could not be marked: cannot write a temporary file"#,
        r#""b.py",,,,"could not be marked: cannot write a temporary file"#,
        r#""c.py",80,1,1,"#,
    ];
    assert_rows(&run, 2, &starts);
}

#[test]
fn a_tools_path_may_hold_a_space() {
    let desk = desk_with_stand_ins();
    install(
        &desk,
        "my own cc",
        &format!("[ \"$1\" = -pipe ] && {COMPILER_STAND_IN}"),
    );
    desk.put("class/a.c", RIGHT_C);
    let absolute = format!("{} -pipe", desk.path("bin/my own cc").display());
    for compiler in ["bin/my own cc  -pipe", &absolute] {
        let run = mark_class_with(&desk, &[("CC", compiler)]);
        assert_rows(&run, 0, &[r#""a.c",80,1,1,"#]);
    }
}
