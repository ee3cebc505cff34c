//! A run that is interrupted, or runs out of memory or disk space, says so and leaves no files.

use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Desk, wait_for};

const ENDLESS: &str = "gridpuzzles generate pohlepko --size 10000000 --seed 1 -o d/out";

/// Starts `script`, and waits until it has made a file in `d`.
fn start_writing(desk: &Desk, script: &str) -> Child {
    desk.shell("mkdir -p d").prints("");
    let mut child = desk.program("bash").args(["-c", script]).spawn().unwrap();
    wait_for(&mut child, || !desk.list("d").is_empty());
    child
}

#[test]
fn a_signal_removes_the_draft_and_still_ends_the_run() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let desk = Desk::new();
        let mut child = start_writing(&desk, &format!("exec env --default-signal {ENDLESS}"));
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(desk.list("d"), [""; 0]);
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let desk = Desk::new();
    let mut child = start_writing(&desk, &format!("trap '' HUP; exec {ENDLESS}"));
    // If SIGHUP were not ignored, it would end the process, because it has the lower number.
    for signal in [Signal::HUP, Signal::TERM] {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
}

#[test]
fn a_suite_that_is_stopped_leaves_none_of_its_files() {
    let desk = Desk::new();
    // The command cannot finish, because its last message blocks on a full stderr pipe.
    let (_unread, full) = std::io::pipe().unwrap();
    let mut command = desk.program("bash");
    let script =
        "head -c 65536 /dev/zero >&2; exec gridpuzzles generate pohlepko --suite d --seed 1";
    let mut child = command.args(["-c", script]).stderr(full).spawn().unwrap();
    wait_for(&mut child, || desk.path("d/01-sample-1.out").exists());
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
    // If this test stalls for seconds, the suite may be complete before the signal arrives.
    assert!(!desk.path("d").exists() || desk.list("d").len() == 150);
}

#[test]
fn a_failed_write_leaves_neither_a_draft_nor_part_of_a_suite() {
    let desk = Desk::new();
    for words in ["--size 1000 -o out", "--suite new/deep", "--suite ."] {
        desk.shell(&format!(
            "ulimit -f 8; gridpuzzles generate pohlepko {words}"
        ))
        .fails(2, "File too large");
        assert_eq!(desk.list("."), ["board", "table"]);
    }
}

#[test]
fn running_out_of_memory_is_an_error_of_its_own_kind() {
    let desk = Desk::new();
    let starved = |input: &str, command: &str| {
        desk.shell(&format!(
            "({input}) | (ulimit -v 100000; gridpuzzles {command})"
        ))
    };
    let table = "echo 20000; yes \"$(seq -s ' ' 20000)\"";
    assert_eq!(
        starved(table, "sunflowers --json").json_error(2)["kind"],
        "memory"
    );
    desk.put("wrong", "b".repeat(9999));
    let board = "gridpuzzles generate pohlepko --size 5000 --shape all-a --seed 1";
    starved(board, "show pohlepko").fails(2, "out of memory");
    starved(board, "check pohlepko - wrong").fails(3, "out of memory");
}

#[test]
fn no_limit_on_memory_makes_a_command_abort() {
    let desk = Desk::new();
    desk.run("generate pohlepko --size 1x2000000 --seed 1 -o wide")
        .prints("");
    desk.run("generate sunflowers --size 500 --seed 1 -o large")
        .prints("");
    let within = |kib: u32, words: &str| {
        desk.shell(&format!("ulimit -v {kib}; gridpuzzles {words} > /dev/null"))
    };
    let starts = |&kib: &u32| within(kib, "pohlepko board").code == Some(0);
    let least = (4000..).step_by(500).find(starts).unwrap() + 500;
    for words in [
        "pohlepko wide --json",
        "sunflowers large -o out",
        "show pohlepko wide",
        "show sunflowers large -f svg",
        "check pohlepko wide wide",
        "check sunflowers large large",
        "validate pohlepko /dev/zero",
        "generate pohlepko --shape no-ties --size 1x2000000",
        "generate pohlepko --suite suite",
        "stress sunflowers -- true",
    ] {
        let runs = (least..).step_by(1300).map(|kib| within(kib, words));
        let mut with_enough_memory =
            runs.skip_while(|run| matches!(run.code, Some(2 | 3)) && run.err.contains("memory"));
        let run = with_enough_memory.next().unwrap();
        assert!(matches!(run.code, Some(0 | 1)), "{words}: {run:?}");
    }
}
