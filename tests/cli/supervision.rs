//! How `stress` copes with programs that misbehave.

use std::collections::HashSet;
use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{BOARD, Desk, Run, wait_for};

/// A script that leaves three processes behind: one in its process group, an orphan, and one in a
/// session of its own. All three keep the script's standard error open.
const LITTER: &str = "sleep 600 & echo $! >> ids; (sleep 600 & echo $! >> ids)
    setsid sleep 600 & echo $! >> ids; echo $$ >> ids";

/// Builds a `stress` command for a bash script. `env --default-signal` lets it receive Ctrl-C even
/// if the test runner ignores that signal.
fn command(desk: &Desk, options: &str, script: &str) -> Command {
    let words = format!(
        "--default-signal gridpuzzles stress sunflowers --json --duration 0 --time-limit 60 {options} -- bash -c"
    );
    let mut command = desk.program("env");
    command.args(words.split_whitespace()).arg(script);
    command
}

/// Asserts that there is one hint for each of `parts`, and that each hint contains its part.
#[track_caller]
fn assert_hints(result: &Value, parts: &[&str]) {
    let hints = result["hints"].as_array().unwrap();
    let fits = |(hint, part): (&Value, &&str)| hint.as_str().unwrap().contains(part);
    assert!(
        hints.len() == parts.len() && hints.iter().zip(parts).all(fits),
        "{result}"
    );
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
fn a_program_that_leaves_a_large_input_unread_is_judged_by_its_output() {
    // The script solves every input but the largest. There it reads only the size line and exits
    // without printing, which must be reported as an empty output on that input.
    let script = "read n; test $n = 100 || { echo $n; cat; } | gridpuzzles sunflowers";
    let desk = Desk::new();
    assert_eq!(
        stress(&desk, "--save case", script, "wrong_answer")["message"],
        "the output is empty"
    );
    assert!(desk.get("case").starts_with("100\n"));
}

#[test]
fn a_program_may_wait_for_the_end_of_its_input_and_write_much_first() {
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
fn endless_output_ends_even_while_gridpuzzles_is_suspended() {
    let desk = Desk::new();
    let script = "kill -STOP $PPID; yes; stat -L -c %s /proc/$$/fd/1 > length; kill -CONT $PPID";
    stress(
        &desk,
        "--memory-limit 16",
        &format!("test -e length && exec yes; {script}"),
        "output_limit",
    );
    assert_eq!(desk.get("length"), format!("{}\n", (32 + 16) << 20));
}

#[test]
fn a_temporary_file_that_cannot_be_written_is_no_verdict() {
    let desk = Desk::new();
    desk.shell("TMPDIR=missing gridpuzzles stress sunflowers -- true")
        .fails(2, "cannot write a temporary file in missing");
    // The limit stands for a full disk. It has room for the input, but not for the program's blanks.
    let program = "sh -c 'printf %9000s; gridpuzzles sunflowers'";
    desk.shell(&format!(
        "ulimit -f 8; gridpuzzles score sunflowers table -- {program}"
    ))
    .fails(2, "cannot write a temporary file in ");
}

#[test]
fn endless_standard_error_only_costs_time() {
    stress(&Desk::new(), "--time-limit 0.3", "yes >&2", "time_limit");
}

#[test]
fn a_time_limit_is_told_by_size_and_counts_the_time_of_descendants() {
    let script =
        "read n; test $n -lt 8 || student - endless; { echo $n; cat; } | gridpuzzles sunflowers";
    let result = stress(&Desk::new(), "--time-limit 1", script, "time_limit");
    assert_eq!(result["message"], "passes at 7×7, over 1 s at 8×8");
    assert_hints(&result, &["look at the method"]);
}

#[test]
fn a_shrunk_time_limit_keeps_its_hint_even_if_it_does_not_repeat() {
    // The program is too slow only the first time that it meets each large size.
    let script = "read n; test $n -lt 8 || test -e $n || { touch $n; student - endless; }
        { echo $n; cat; } | gridpuzzles sunflowers";
    let result = stress(&Desk::new(), "--time-limit 1", script, "time_limit");
    assert_hints(&result, &["look at the method", "did not repeat"]);
}

#[test]
fn a_program_that_waits_for_ever_is_tried_twice() {
    let desk = Desk::new();
    let result = stress(
        &desk,
        "--time-limit 0.3",
        "cat; echo >> starts; sleep 600",
        "time_limit",
    );
    assert_hints(&result, &["waiting"]);
    assert_eq!(desk.get("starts"), "\n\n");
}

#[test]
fn a_slow_first_start_and_one_long_wait_accuse_no_one() {
    let script = "echo >> starts; case $(wc -l < starts) in 1) student - endless;; 9) sleep 600;; esac; gridpuzzles sunflowers";
    stress(&Desk::new(), "--time-limit 1", script, "accepted");
}

#[test]
fn time_by_the_clock_alone_is_not_over_the_limit() {
    let script = "test -e slept || { touch slept; sleep 1.1; }; gridpuzzles sunflowers";
    let result = stress(&Desk::new(), "--time-limit 1", script, "accepted");
    assert!(result["seconds"].as_f64().unwrap() < 1.0, "{result}");
}

#[test]
fn ignored_signals_neither_end_nor_break_the_run() {
    let stress = "gridpuzzles stress sunflowers --duration 0 --time-limit 60 -- bash -c";
    let script =
        format!("env --ignore-signal=HUP,CHLD {stress} 'kill -HUP $PPID; gridpuzzles sunflowers'");
    assert!(Desk::new().shell(&script).exits(0).starts_with("accepted"));
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit_also_in_the_replay() {
    let desk = Desk::new();
    stress(
        &desk,
        "--memory-limit 99",
        "test $(ulimit -s) = $((99 << 10)) && gridpuzzles sunflowers",
        "accepted",
    );
    let run = desk.run(
        "stress sunflowers --time-limit 60 -- sh -c 'student sunflowers 20-mb-of-stack && echo 1'",
    );
    let replayed = desk.shell(run.exits(1).lines().last().unwrap());
    assert_eq!(
        replayed.exits(1).trim_end(),
        run.out.lines().next().unwrap()
    );
    assert!(
        run.out
            .starts_with("wrong answer: extra output after the right table"),
        "{run:?}"
    );
}

#[test]
fn a_fault_that_does_not_repeat_is_still_one() {
    let script = "test -e failed && exec gridpuzzles sunflowers; touch failed";
    assert_hints(
        &stress(&Desk::new(), "", script, "wrong_answer"),
        &["did not repeat"],
    );
}

#[test]
fn a_pass_over_the_published_limit_gets_a_hint() {
    let desk = Desk::new();
    let script =
        "'test -e fed && exec gridpuzzles pohlepko; touch fed; exec student pohlepko 100-mib'";
    let result = desk
        .run(&format!(
            "stress pohlepko --json --duration 0 --time-limit 60 -- sh -c {script}"
        ))
        .json(0);
    assert_hints(&result, &["add `--time-limit 1 --memory-limit 64`"]);
    assert!(result["memory_mib"].as_f64().unwrap() > 100.0, "{result}");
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
fn baekjoons_limits_are_not_held_against_an_interpreter() {
    let desk = Desk::new();
    desk.put("1.in", BOARD)
        .put("perl", "#!/bin/sh\nexec student pohlepko 100-mib\n")
        .shell("chmod +x perl")
        .exits(0);
    let result = desk.run("score pohlepko . --json --time-limit 60 -- ./perl");
    assert_hints(&result.json(0), &[]);
}

#[test]
fn the_published_limits_hold_only_for_sizes_that_the_judge_sets() {
    let desk = Desk::new();
    let hint = "passing runs took up to";
    for (columns, hints) in [(2000, &[hint][..]), (2001, &[])] {
        desk.put("1.in", format!("1 {columns}\n{}\n", "a".repeat(columns)));
        let run = desk.run("score pohlepko . --json --time-limit 60 -- student pohlepko 100-mib");
        assert_hints(&run.json(0), hints);
    }
}

#[test]
fn memory_is_watched_in_every_descendant_while_it_runs() {
    // `tail` holds 80 MB and waits.
    let script = "{ head -c 80000000 /dev/zero; sleep 600; } | setsid tail -c 80000000 & wait";
    stress(&Desk::new(), "--memory-limit 60", script, "memory_limit");
}

#[test]
fn a_page_that_two_processes_share_counts_once() {
    // The subshell shares the shell's 20 MB for as long as it sleeps.
    let script = "test -e done || { printf -v big %20000000s; (sleep 0.2; :) & (sleep 0.2; :) & (sleep 0.2; :); touch done; }; gridpuzzles sunflowers";
    let result = stress(&Desk::new(), "", script, "accepted");
    let mib = result["memory_mib"].as_f64().unwrap();
    assert!((19.0..70.0).contains(&mib), "{result}");
}

#[test]
fn the_output_limit_leaves_room_for_a_large_answer() {
    let desk = Desk::new();
    desk.run("generate sunflowers --size 1900 --seed 1 -o large.in")
        .prints("");
    assert!(desk.path("large.in").metadata().unwrap().len() > 32 << 20);
    desk.run("score sunflowers . --time-limit 60 -- gridpuzzles sunflowers")
        .exits(0);
}

#[test]
fn shrinking_runs_no_input_twice_but_the_last() {
    let desk = Desk::new();
    let script = "'cat > in; cksum < in >> seen; student pohlepko deep-recursion < in'";
    let words =
        format!("stress pohlepko --json --seed 1 --time-limit 60 --save case -- sh -c {script}");
    let cases = desk.run(&words).json(1)["cases"].as_u64().unwrap();
    let seen = desk.get("seen");
    let shrinking = Vec::from_iter(seen.lines().skip(cases as usize));
    assert_eq!(
        HashSet::<&&str>::from_iter(&shrinking).len(),
        shrinking.len() - 1
    );
    // This is the smallest board whose sides add up to more than 1000.
    assert_eq!(desk.get("case").matches('a').count(), 1000);
}

#[test]
fn a_signal_during_shrinking_still_reports_the_fault() {
    for signal in [Signal::INT, Signal::TERM] {
        let desk = Desk::new();
        let script = format!("test -e failed && {{ {LITTER}; touch ready; wait; }}; touch failed");
        let mut child = command(&desk, "--seed 7 --save case", &script)
            .spawn()
            .unwrap();
        wait_for(&mut child, || desk.path("ready").exists());
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(
            result["verdict"] == "wrong_answer" && result["seed"] == 7,
            "{result}"
        );
        assert_eq!(desk.get("case"), "2\n1 3\n2 9\n");
        assert!(String::from_utf8_lossy(&output.stderr).contains("saved in case"));
        assert_none_survives(&desk);
    }
}

#[test]
fn a_fault_that_cannot_be_saved_is_still_reported() {
    let desk = Desk::new();
    let run = desk.run("stress sunflowers --seed 7 --save /dev/full -- true");
    let report = run.exits(2);
    assert!(
        report.starts_with("wrong answer") && report.contains("--seed 7"),
        "{report}"
    );
    assert!(run.err.contains("cannot write /dev/full"), "{run:?}");
    let replayed = desk.shell(report.lines().last().unwrap());
    assert_eq!(replayed.exits(1).lines().next(), report.lines().next());
}

#[test]
fn the_saved_input_is_named_if_the_report_cannot_be_written() {
    let desk = Desk::new();
    let (_, closed_pipe) = std::io::pipe().unwrap();
    let mut command = desk.command("stress sunflowers --save case -- true");
    let run = Run::from(command.stdout(closed_pipe).output().unwrap());
    run.fails(1, "note: the failing input is saved in case");
    desk.shell("gridpuzzles stress sunflowers --json --save case -- true > /dev/full")
        .fails(2, r#"{"note":"the failing input is saved in case"}"#);
}

#[test]
fn the_program_and_its_children_die_with_gridpuzzles_even_of_sigkill() {
    let desk = Desk::new();
    let script = "student sunflowers leaves-a-child; touch started; student sunflowers endless";
    let mut child = command(&desk, "", script).spawn().unwrap();
    wait_for(&mut child, || desk.path("started").exists());
    child.kill().and_then(|()| child.wait()).unwrap();
    // The program's child holds this lock for as long as it lives.
    let lock = File::open(desk.path("lock")).unwrap();
    let mut patience = desk.program("sleep").arg("60").spawn().unwrap();
    wait_for(&mut patience, || lock.try_lock().is_ok());
    patience.kill().and_then(|()| patience.wait()).unwrap();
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
        "--time-limit 0.5",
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
