//! `stress` and `score` must give the same verdicts on misbehaving programs on every system.

use std::fs::File;

use serde_json::Value;

use crate::support::{Desk, Run, TABLE, student};

/// Asserts that both commands give `verdict`, and returns what they said.
fn judged(desk: &Desk, options: &str, fault: &str, verdict: &str) -> [String; 2] {
    desk.put("only.in", TABLE);
    ["stress sunflowers --duration 0", "score sunflowers ."].map(|words| {
        let mut command = desk.command(&format!("{words} --json --time-limit 60 {options} --"));
        let run = Run::from(
            command
                .arg(student())
                .args(["sunflowers", fault])
                .output()
                .unwrap(),
        );
        let result = run.json(i32::from(verdict != "accepted"));
        let test: &Value = result.pointer("/tests/0").unwrap_or(&result);
        assert_eq!(test["verdict"], verdict, "{result}");
        run.out
    })
}

#[track_caller]
fn assert_both_say(said: [String; 2], part: &str) {
    assert!(said.iter().all(|text| text.contains(part)), "{said:?}");
}

#[test]
fn right_and_wrong() {
    judged(&Desk::new(), "", "none", "accepted");
    assert_both_say(
        judged(&Desk::new(), "", "flips", "wrong_answer"),
        "transposed",
    );
}

#[test]
fn a_crash_is_named() {
    let name = if cfg!(windows) {
        "a bad memory access"
    } else {
        "SIGSEGV"
    };
    assert_both_say(judged(&Desk::new(), "", "bad-pointer", "crash"), name);
}

#[test]
fn a_right_output_is_no_excuse_for_an_exit_code_but_a_hint_says_so() {
    let hint = "its output is right";
    assert_both_say(judged(&Desk::new(), "", "exits-with-5", "crash"), hint);
    let said = judged(&Desk::new(), "", "crashes-at-the-end", "crash");
    assert!(!said.concat().contains(hint), "{said:?}");
}

#[test]
fn a_stack_that_overflows_is_named() {
    let (verdict, hint) = if cfg!(windows) {
        ("crash", "-Wl,--stack")
    } else {
        ("memory_limit", "over 40 MiB")
    };
    assert_both_say(
        judged(
            &Desk::new(),
            "--memory-limit 40",
            "recurses-for-ever",
            verdict,
        ),
        hint,
    );
}

#[test]
fn endless_and_waiting_programs_are_stopped() {
    for fault in ["endless", "waits"] {
        assert_both_say(
            judged(&Desk::new(), "--time-limit 0.3", fault, "time_limit"),
            "over 0.3 s",
        );
    }
}

#[test]
fn a_hungry_program_is_stopped() {
    assert_both_say(
        judged(&Desk::new(), "--memory-limit 64", "hungry", "memory_limit"),
        "over 64 MiB",
    );
}

#[test]
#[cfg(unix)]
fn the_replay_of_an_exceeded_limit_applies_that_limit() {
    let desk = Desk::new();
    desk.put("square", "2\nAB\nCD\n");
    for (arguments, verdict) in [
        (
            "--time-limit 0.3 -- student - endless",
            "time limit: over 0.3 s",
        ),
        (
            "--memory-limit 40 -- student - hungry",
            "memory limit: over 40 MiB",
        ),
        ("-- yes", "output limit: over 32 MiB"),
    ] {
        for tool in ["stress pohlepko", "score pohlepko square"] {
            let run = desk.run(&format!("{tool} --judge cses {arguments}"));
            let (_, below) = run.exits(1).split_once("replay").unwrap();
            let replay = below.lines().nth(1).unwrap();
            assert!(
                replay.starts_with("  gridpuzzles score pohlepko --judge cses "),
                "{replay}"
            );
            assert!(desk.shell(replay).exits(1).contains(verdict), "{replay}");
        }
    }
}

#[test]
#[cfg(unix)]
fn the_replay_ignores_the_files_beside_its_input_and_claims_no_points() {
    let desk = Desk::new();
    desk.put("a.out", "exec student - hungry");
    let run = desk.run("stress pohlepko --save a.in --time-limit 60 --memory-limit 40 -- sh a.out");
    let replay = run.exits(1).lines().last().unwrap();
    let limits = "limits: 60 s and 40 MiB (Baekjoon published 1 s and 64 MB for C and C++)";
    assert_eq!(
        desk.shell(replay).exits(1),
        format!("<stdin>: memory limit: over 40 MiB at 1×1\n{limits}\n\n0 of 1 test passed\n")
    );
    desk.put("a.out", "exec student pohlepko none")
        .shell(replay)
        .prints(&format!("{limits}\n\n1 of 1 test passed\n"));
}

#[test]
fn no_process_is_left_after_a_normal_end() {
    let desk = Desk::new();
    // Each run takes a lock that the previous run's child held, so that child must be gone.
    judged(&desk, "", "leaves-a-child", "accepted");
    File::open(desk.path("lock")).unwrap().try_lock().unwrap();
}
