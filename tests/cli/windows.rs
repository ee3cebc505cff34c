//! What Windows leaves to the program, or does in its own way.

use std::fs::{self, File};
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
