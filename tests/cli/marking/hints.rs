//! A row never advises how to build or run one student's program.

use serde_json::Value;

use super::mark;
use crate::support::Desk;

/// Marks the folder `class` on one board, which is large enough for the hints on speed. Each row must
/// be that of the `expected` program, name its verdict, and have its hint and no other.
#[track_caller]
fn assert_hints(desk: &Desk, seconds: f64, expected: &[(&str, &str, Option<&str>)]) {
    desk.run("generate pohlepko --size 200 --seed 1 -o large")
        .exits(0);
    let arguments = format!("pohlepko class large --json --time-limit {seconds}");
    let run = mark(desk, &arguments);
    assert_eq!(run.exits(0).lines().count(), expected.len(), "{run:?}");
    for (line, &(program, verdict, hint)) in run.out.lines().zip(expected) {
        let row: Value = line.parse().unwrap();
        let remark = row["remark"].as_str().unwrap();
        let (failure, _) = remark.split_once("; subtask ").unwrap();
        let given = failure.split_once("; hint: ").map(|(_, hints)| hints);
        assert_eq!(row["program"], program);
        assert!(
            failure.starts_with(&format!("test large: {verdict}")),
            "{row}"
        );
        assert_eq!(given, hint, "{row}");
    }
}

#[test]
#[ignore = "needs gcc and python3; `.ci/run` runs it"]
fn a_row_keeps_only_advice_on_the_source_or_for_the_whole_class() {
    let desk = Desk::new();
    let bad_pointer = "#include <stdio.h>\nint main(void) { *(volatile int *) 8 = getchar(); }";
    let only_cses = "import subprocess, sys
board = sys.stdin.buffer.read()
int(board.splitlines()[0])
subprocess.run(['gridpuzzles', 'pohlepko'], input=board)";
    let prompts = "import os
print('Enter N:', flush=True)
os.execvp('gridpuzzles', ['gridpuzzles', 'pohlepko'])";
    desk.put("class/bad_pointer.c", bad_pointer)
        .put("class/only_cses.py", only_cses)
        .put("class/prompts.py", prompts);

    let on_format = "it fails a small test in the input format of coci, but passes the same test with \
        the size line and letter case of cses; if the whole class writes for cses, add `--judge cses` \
        (which gives no points)";
    let on_prompt = "the right answer comes after `Enter N:`; remove every prompt and label, because \
        a judge reads them as part of the answer";
    let segfault = "crash: the program ended with signal: 11 (SIGSEGV)";
    let expected = [
        ("bad_pointer.c", segfault, None),
        ("only_cses.py", "crash: ", Some(on_format)),
        ("prompts.py", "wrong answer: ", Some(on_prompt)),
    ];
    assert_hints(&desk, 60.0, &expected);
}

#[test]
#[ignore = "needs g++ and python3; `.ci/run` runs it"]
fn a_slow_programs_row_advises_no_flag_interpreter_or_limit() {
    let desk = Desk::new();
    let cpp = "#include <cstdio>\nint main() { for (volatile int n = getchar(); n;); }";
    desk.put("class/slow.cpp", cpp)
        .put("class/slow.py", "input()\nwhile True: pass");
    let too_slow = "time limit: over 0.5 s at 200×200";
    let expected = [("slow.cpp", too_slow, None), ("slow.py", too_slow, None)];
    assert_hints(&desk, 0.5, &expected);
}
