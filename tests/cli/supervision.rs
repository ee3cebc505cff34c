//! How `stress` copes with programs that misbehave.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Desk, Run, wait_for};

/// Leaves three processes behind: one in its group, an orphan, and one in a session of its own.
/// All hold the pipes open.
const LITTER: &str = "sleep 600 & echo $! >> ids; (sleep 600 & echo $! >> ids)
    setsid sleep 600 & echo $! >> ids; echo $$ >> ids";

fn command(desk: &Desk, options: &str, script: &str) -> Command {
    let mut command = desk.command(&format!(
        "stress sunflowers --json --time-limit 60 {options} -- bash -c"
    ));
    command.arg(script);
    command
}

fn stress(desk: &Desk, options: &str, script: &str, verdict: &str) -> Value {
    let result = Run::from(command(desk, options, script).output().unwrap())
        .json(i32::from(verdict != "accepted"));
    assert_eq!(result["verdict"], verdict, "{result}");
    result
}

fn assert_none_survives(desk: &Desk) {
    let ids = desk.get("ids");
    let survivors: Vec<_> = ids
        .lines()
        .filter(|id| Path::new("/proc").join(id).exists())
        .collect();
    assert!(
        ids.lines().count() >= 4 && survivors.is_empty(),
        "{survivors:?} of {ids}"
    );
}

#[test]
fn a_program_may_ignore_an_input_larger_than_a_pipe() {
    // It solves all but the largest inputs, of which it reads only the size.
    let script = "read n; test $n = 100 || { echo $n; cat; } | gridpuzzles sunflowers";
    let desk = Desk::new();
    assert_eq!(
        stress(&desk, "--save case", script, "wrong_answer")["message"],
        "the output is empty"
    );
    assert!(desk.get("case").starts_with("100\n"));
}

#[test]
fn a_program_may_wait_for_the_end_of_its_input_and_fill_both_pipes() {
    let script =
        "printf '%100000s' | tee /dev/stderr; input=$(cat); gridpuzzles sunflowers <<< \"$input\"";
    stress(&Desk::new(), "", script, "accepted");
}

#[test]
fn endless_output_is_stopped() {
    let result = stress(&Desk::new(), "", "yes", "output_limit");
    assert_eq!(result["message"], "over 32 MiB of output at 2×2");
}

#[test]
fn endless_standard_error_only_costs_time() {
    stress(&Desk::new(), "--time-limit 0.3", "yes >&2", "time_limit");
}

#[test]
fn a_time_limit_is_told_by_size() {
    let script = "read n; test $n -lt 4 || sleep 600; { echo $n; cat; } | gridpuzzles sunflowers";
    let result = stress(&Desk::new(), "--time-limit 2", script, "time_limit");
    assert_eq!(result["message"], "passes at 3×3, over 2 s at 4×4");
}

#[test]
fn a_crash_names_its_signal_even_after_the_right_answer() {
    let result = stress(
        &Desk::new(),
        "",
        "gridpuzzles sunflowers; kill -SEGV $$",
        "crash",
    );
    assert!(
        result["message"].as_str().unwrap().contains("SIGSEGV"),
        "{result}"
    );
}

#[test]
fn memory_is_that_of_all_descendants_together_and_is_watched_while_they_run() {
    // Each `tail` holds 20 MB and waits.
    let script = "for i in 1 2 3 4; do { head -c 20000000 /dev/zero; sleep 600; } | setsid tail -c 20000000 & done; wait";
    stress(&Desk::new(), "--memory-limit 60", script, "memory_limit");
}

#[test]
fn leftover_processes_neither_delay_the_verdict_nor_survive() {
    let desk = Desk::new();
    stress(
        &desk,
        "",
        &format!("{LITTER}; gridpuzzles sunflowers"),
        "accepted",
    );
    assert_none_survives(&desk);
}

#[test]
fn none_survives_a_time_out() {
    let desk = Desk::new();
    stress(
        &desk,
        "--time-limit 2",
        &format!("trap '' TERM; {LITTER}; wait"),
        "time_limit",
    );
    assert_none_survives(&desk);
}

#[test]
fn none_survives_ctrl_c_or_a_request_to_end() {
    for signal in [Signal::INT, Signal::TERM] {
        let desk = Desk::new();
        let mut child = command(&desk, "", &format!("{LITTER}; touch ready; wait"))
            .spawn()
            .unwrap();
        wait_for(&mut child, || desk.path("ready").exists());
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_none_survives(&desk);
    }
}
