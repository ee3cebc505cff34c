//! `mark` gives every entry of a folder a true row.

#[cfg(target_os = "linux")]
mod conduct;
mod encodings;
mod entries;
#[cfg(target_os = "linux")]
mod hints;
mod languages;
mod setup;
mod table;

use std::env;
use std::process::Command;

use crate::support::{BINARY, Desk, Run};

const HEADER: &str = "program,points,passed,total,remark\n";

const RIGHT_PYTHON: &str = "print('cant')";
const RIGHT_C: &str = "#include <stdio.h>\nint main(void) { puts(\"cant\"); }";
const JAVA_MAIN: &str = r#"public static void main(String[] a) { System.out.println("cant"); }"#;
const JAVA_WRONG_MAIN: &str = "public static void main(String[] a) {}";

/// A folder with one test, `t/1.in`, whose answer is `cant`.
fn coachs_desk() -> Desk {
    let desk = Desk::new();
    desk.put("t/1.in", "2 3\ncat\nont\n");
    desk
}

/// In this Python, a program is a shell script, in which `print('word')` stands for `echo word`.
const PYTHON_STAND_IN: &str = r#"[ "$1" = -m ] && exit
    eval "$(sed -E 's/print\(.([a-z]*).[^)]*\)/echo \1/' "$1")""#;
const COMPILER_STAND_IN: &str = r"printf '#!/bin/sh\necho cant' > Main; chmod +x Main";

/// A [`coachs_desk`] that needs no real compiler. Every C, C++ and Java program is right there.
fn desk_with_stand_ins() -> Desk {
    let desk = coachs_desk();
    for (tool, script) in [
        ("gcc", COMPILER_STAND_IN),
        ("g++", COMPILER_STAND_IN),
        ("javac", "touch Main.class"),
        (
            "javap",
            "echo ' public static void main(java.lang.String[]);'",
        ),
        ("java", "echo cant"),
        ("python3", PYTHON_STAND_IN),
    ] {
        install(&desk, tool, script);
    }
    desk
}

/// Puts a shell script in place of `tool`. A shell writes it, because a file that this process has
/// open for writing may be inherited by another test's child, and could not be run until that starts.
fn install(desk: &Desk, tool: &str, script: &str) {
    let script = shlex::try_quote(script).unwrap();
    desk.shell(&format!(
        "mkdir -p bin; printf '#!/bin/sh\\n%s' {script} > 'bin/{tool}'; chmod +x bin/*"
    ))
    .prints("");
}

/// Builds a command that sees the tools that were installed on the desk, and no variable that chooses
/// others.
fn with_tools(desk: &Desk, program: &str) -> Command {
    let mut command = desk.program(program);
    let (_, path) = command
        .get_envs()
        .find(|(name, _)| *name == "PATH")
        .unwrap();
    let folders = [desk.path("bin")]
        .into_iter()
        .chain(env::split_paths(path.unwrap()));
    let path = env::join_paths(folders).unwrap();
    command.env("PATH", path);
    for variable in ["CC", "CFLAGS", "CXX", "CXXFLAGS", "PYTHON"] {
        command.env_remove(variable);
    }
    command
}

fn mark_command(desk: &Desk, arguments: &str) -> Command {
    let mut command = with_tools(desk, BINARY);
    command.arg("mark").args(shlex::split(arguments).unwrap());
    command
}

fn mark(desk: &Desk, arguments: &str) -> Run {
    mark_command(desk, arguments).output().unwrap().into()
}

fn shell(desk: &Desk, script: &str) -> Run {
    let output = with_tools(desk, "bash").args(["-c", script]).output();
    output.unwrap().into()
}

fn mark_class(desk: &Desk) -> Run {
    mark_class_with(desk, &[])
}

/// Marks the folder `class` on the tests in `t`, and asserts that no file is left behind.
fn mark_class_with(desk: &Desk, variables: &[(&str, &str)]) -> Run {
    let files = || [desk.list("."), desk.list("class")];
    let before = files();
    let mut command = mark_command(desk, "pohlepko class t --time-limit 60");
    let output = command.envs(variables.iter().copied()).output().unwrap();
    assert_eq!(files(), before);
    output.into()
}

/// Asserts the exit code, and that the table has one row for each of `starts`, which starts so.
#[track_caller]
fn assert_rows(run: &Run, code: i32, starts: &[impl AsRef<str>]) {
    let rows = run.exits(code).strip_prefix(HEADER).unwrap().lines();
    assert_eq!(rows.clone().count(), starts.len(), "{run:#?}");
    for (row, start) in rows.zip(starts) {
        assert!(row.starts_with(start.as_ref()), "{row}");
    }
}

#[track_caller]
fn assert_full_marks(desk: Desk, submissions: &[(&str, impl AsRef<[u8]>)]) {
    for (name, source) in submissions {
        desk.put(&format!("class/{name}"), source);
    }
    let names = desk.list("class");
    let rows = String::from_iter(names.iter().map(|name| format!("\"{name}\",80,1,1,\n")));
    mark_class(&desk).prints(&format!("{HEADER}{rows}"));
}
