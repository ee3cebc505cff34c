//! `assets/mark.sh` gives every entry of a folder a true row.

mod entries;
mod languages;
mod setup;
mod table;

use std::process::Command;

use crate::support::{Desk, Run, in_repository};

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

/// The variables with which a coach chooses the tools.
const TOOLS: [&str; 5] = ["CC", "CFLAGS", "CXX", "CXXFLAGS", "PYTHON"];

/// Builds a command that runs the script with its default tools.
fn script(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.program("sh");
    command.arg(in_repository("assets/mark.sh"));
    command.args(shlex::split(arguments).unwrap());
    for tool in TOOLS {
        command.env_remove(tool);
    }
    command
}

fn mark(desk: &Desk, arguments: &str) -> Run {
    script(desk, arguments).output().unwrap().into()
}

fn mark_class(desk: &Desk) -> Run {
    mark_class_with(desk, &[])
}

/// Marks the folder `class` on the tests in `t`, and asserts that no file is left behind.
fn mark_class_with(desk: &Desk, variables: &[(&str, &str)]) -> Run {
    let files = || [desk.list("."), desk.list("class")];
    let before = files();
    let mut command = script(desk, "pohlepko class t --time-limit 60");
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

fn assert_full_marks(submissions: &[(&str, impl AsRef<[u8]>)]) {
    let desk = coachs_desk();
    for (name, source) in submissions {
        desk.put(&format!("class/{name}"), source);
    }
    let names = desk.list("class");
    let rows = String::from_iter(names.iter().map(|name| format!("\"{name}\",80,1,1,\n")));
    mark_class(&desk).prints(&format!("{HEADER}{rows}"));
}
