//! What Windows leaves to the program, or does in its own way.

use std::fs::{self, File};
use std::iter;
use std::os::windows::process::CommandExt;

use crate::support::{BOARD, Desk, Run, student, wait_for};

#[test]
fn wildcards_are_expanded() {
    let desk = Desk::new();
    desk.put("a.in", BOARD).put("b.in", BOARD);
    desk.run("validate pohlepko *.in")
        .prints("a.in: valid\nb.in: valid\n");
    desk.run("pohlepko ?.in")
        .prints("a.in:pohlepko\nb.in:pohlepko\n");
}

#[test]
fn a_batch_file_on_the_path_is_suggested() {
    let desk = Desk::new();
    desk.put("launcher.bat", "@echo off\r\n");
    let mut command = desk.command("stress pohlepko -- launcher");
    let run = Run::from(command.env("PATH", desk.path("")).output().unwrap());
    run.fails(2, "did you mean `launcher.bat`?");
}

#[test]
fn the_replay_line_works_in_cmd() {
    let desk = Desk::new();
    for name in ["mine", "my & own"] {
        fs::copy(student(), desk.path(&format!("{name}.exe"))).unwrap();
        let run = desk.run(&format!(
            "stress pohlepko --time-limit 60 --save '{name}.in' -- './{name}'"
        ));
        desk.put(
            "replay.cmd",
            format!("@{}\r\n", run.exits(1).lines().last().unwrap().trim()),
        );
        let replayed = Run::from(
            desk.program("cmd")
                .raw_arg("/c replay.cmd")
                .output()
                .unwrap(),
        );
        assert_eq!(
            replayed.out.lines().next(),
            run.out.lines().next(),
            "{replayed:?}"
        );
    }
}

#[test]
fn no_process_outlives_gridpuzzles_however_it_ends() {
    let desk = Desk::new();
    let mut command = desk.command("stress sunflowers --time-limit 600 --");
    let mut child = command
        .arg(student())
        .args(["sunflowers", "waits-with-a-child"])
        .spawn()
        .unwrap();
    wait_for(&mut child, || desk.path("ready").exists());
    child.kill().and_then(|()| child.wait()).unwrap();
    // The system ends the job's processes a little later, and with them goes their lock.
    File::open(desk.path("lock")).unwrap().lock().unwrap();
}

/// The tools must be on the `PATH`, and `PYTHON` must give a path with a space in it.
#[test]
#[ignore = "needs MinGW, a JDK and Python; `.ci/platforms` runs it"]
fn a_class_is_marked_with_windows_own_tools() {
    // Each program of C and C++ needs about 100 MB of stack, which is above the published limit.
    let deep = r#"#include <stdio.h>
        int depth(int n) { volatile char local[1000] = {0}; return n ? depth(n - 1) + local[9] : 0; }
        int main(void) { puts("cant"); return depth(100000); }"#;
    let java = r#"package school; class Board {}
        public class Rješenje { public static void main(String[] a) { System.out.println("cant"); } }"#;
    let desk = Desk::new();
    desk.put("t/1.in", "\u{feff}2 3\r\ncat\r\nont\r\n")
        .put("class/a.c", deep)
        .put("class/b.cpp", deep)
        .put("class/c/src/task.java", java)
        .put(
            "class/d.py",
            "n, m = map(int, input().split()); print('cant')",
        )
        .put(
            "class/e.c",
            "int solve(void); int main(void) { return solve(); }",
        )
        .put("greek.java", java.replace("Rješenje", "Λύση"))
        .put("temp/kept", "");
    let mark = |class: &str, python: &str| {
        let mut command = desk.command(&format!("mark pohlepko {class} t --time-limit 60"));
        command.env("PYTHON", python).env("TMP", desk.path("temp"));
        Run::from(command.output().unwrap())
    };

    let run = mark("class", "");
    let rows = Vec::from_iter(run.exits(0).lines().skip(1));
    for (row, name) in iter::zip(&rows, ["a.c", "b.cpp"]) {
        let start = format!("\"{name}\",80,1,1,\"hint: passing runs took up to ");
        let end = " MiB, but Baekjoon published 1 s and 64 MB for C and C++\"";
        assert!(row.starts_with(&start) && row.ends_with(end), "{run:?}");
    }
    let no_remark = ["c", "d.py"].map(|name| format!("\"{name}\",80,1,1,"));
    assert_eq!(rows[2..4], no_remark, "{run:?}");
    assert!(
        rows[4].contains("undefined reference to `solve'"),
        "{run:?}"
    );
    assert_eq!(desk.list("temp"), ["kept"]);

    // Java cannot start this class under a Western code page, which is not the student's fault.
    assert!(
        mark("greek.java", "")
            .exits(2)
            .contains("could not be marked")
    );

    let python = std::env::var("PYTHON").unwrap();
    assert!(python.contains(' '));
    let run = mark("class/d.py", &format!("{python} -O"));
    assert_eq!(run.exits(0).lines().last(), Some(&*no_remark[1]));
}
