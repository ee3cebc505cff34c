//! What `stress` finds, and how it reports it.

use serde_json::{Value, json};

use crate::support::{Desk, Run, feed, student};

/// Runs `stress` on the student program with the given `fault`. Only the fixed cases run, and the
/// time limit is too long for a slow machine to reach by accident.
fn stress(desk: &Desk, contest: &str, fault: &str, options: &str, code: i32) -> Value {
    let puzzle = contest.split(' ').next().unwrap();
    let usual = "--seed 1 --duration 0 --time-limit 60 --json --save case";
    let mut command = desk.command(&format!("stress {contest} {usual} {options} --"));
    Run::from(
        command
            .arg(student())
            .args([puzzle, fault])
            .output()
            .unwrap(),
    )
    .json(code)
}

/// Returns the rows of the shrunk input, after confirming that it is valid and breaks the program.
fn shrunk(contest: &str, fault: &str, verdict: &str) -> Vec<String> {
    let desk = Desk::new();
    let puzzle = contest.split(' ').next().unwrap();
    let result = stress(&desk, contest, fault, "", 1);
    assert!(
        result["verdict"] == verdict && result["saved"] == "case",
        "{result}"
    );
    desk.run(&format!("validate {contest} case")).exits(0);
    let input = desk.get("case");
    let output = feed(
        desk.program(student()).args([puzzle, fault]),
        input.as_bytes(),
    )
    .out;
    desk.feed(&format!("check {puzzle} case -"), output)
        .exits(1);
    input.lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn passes_right_solutions() {
    for contest in ["sunflowers", "pohlepko", "pohlepko --judge cses"] {
        let desk = Desk::new();
        let result = stress(&desk, contest, "none", "", 0);
        assert!(
            result["verdict"] == "accepted" && result["seed"] == 1,
            "{result}"
        );
        assert!(
            result["cases"] == 120
                && result["saved"].is_null()
                && result["seconds"].as_f64().unwrap() > 0.0,
            "{result}"
        );
        assert!(contest.starts_with(result["puzzle"].as_str().unwrap()));
        assert_eq!(desk.list("."), ["board", "table"]);
    }
}

#[test]
fn random_cases_follow_the_fixed_ones() {
    // The second is counted from the end of the fixed cases, so even a slow machine starts another.
    let result = stress(&Desk::new(), "sunflowers", "none", "--duration 1", 0);
    assert!(result["cases"].as_u64().unwrap() > 120, "{result}");
}

#[test]
#[ignore = "slow; `.ci/run` runs it"]
fn the_fixed_cases_catch_subtle_faults_at_any_seed() {
    let boards = "down-on-tie right-on-tie least-sum keeps-two keeps-the-last-5 keeps-both-ends skips-a-neighbour stops-at-a-gap one-cell one-row one-column-of-z";
    let tables = "only-rows flips strings floats sums billion-as-infinity odd-sides";
    for (puzzle, faults) in [("pohlepko", boards), ("sunflowers", tables)] {
        for (fault, seed) in faults
            .split(' ')
            .flat_map(|fault| [2, 3, 4].map(|seed| (fault, seed)))
        {
            let result = stress(&Desk::new(), puzzle, fault, &format!("--seed {seed}"), 1);
            assert_eq!(result["verdict"], "wrong_answer", "{fault}, {seed}");
        }
    }
}

#[test]
#[ignore = "slow; `.ci/run` runs it"]
fn a_fault_that_needs_a_long_or_the_largest_input_shows_within_60_cases() {
    for (contest, fault) in [
        ("pohlepko", "deep-recursion"),
        ("pohlepko", "looks-far-ahead"),
        ("pohlepko", "short-word"),
        ("sunflowers", "array-of-99"),
    ] {
        let result = stress(&Desk::new(), contest, fault, "", 1);
        assert!(result["cases"].as_u64().unwrap() <= 60, "{result}");
    }
}

#[test]
fn a_greedy_solution_passes_the_subtask_and_a_fault_shrinks_within_it() {
    let desk = Desk::new();
    stress(&desk, "pohlepko --subtask no-ties", "down-on-tie", "", 0);
    assert_eq!(
        shrunk(
            "pohlepko --subtask no-ties",
            "least-of-diagonal",
            "wrong_answer"
        )
        .concat()
        .len(),
        6
    );
}

#[test]
fn a_byte_order_mark_is_a_wrong_answer() {
    let result = stress(&Desk::new(), "sunflowers", "byte-order-mark", "", 1);
    assert_eq!(result["verdict"], "wrong_answer");
    assert_eq!(
        result["message"],
        "the output starts with a byte-order mark, which some judges reject"
    );
    assert_eq!(result["hints"], json!([]));
}

#[test]
fn shrinks_the_small_faults_of_pohlepko_to_a_few_cells_of_two_letters() {
    for fault in [
        "down-on-tie",
        "right-on-tie",
        "least-of-diagonal",
        "least-sum",
        "swapped",
    ] {
        let cells = shrunk("pohlepko", fault, "wrong_answer").concat();
        assert!(
            cells.len() == 6 && cells.bytes().all(|letter| letter <= b'b'),
            "{fault}: {cells}"
        );
    }
    assert_eq!(shrunk("pohlepko", "z-as-infinity", "wrong_answer"), ["z"]);
}

#[test]
fn shrinks_a_square_board_to_a_square() {
    assert_eq!(
        shrunk("pohlepko --judge cses", "down-on-tie", "wrong_answer").len(),
        3
    );
}

#[test]
fn shrinks_a_long_tie_to_just_past_the_look_ahead() {
    let rows = shrunk("pohlepko", "looks-ahead", "wrong_answer");
    // The first letter, the 30 that tie, the one that decides, and the last.
    assert_eq!(rows.len() + rows[0].len() - 1, 33);
    assert_eq!(rows.len().min(rows[0].len()), 3);
}

#[test]
fn shrinks_an_overflowing_array_to_one_row_too_many() {
    assert_eq!(shrunk("pohlepko", "array-of-1000", "crash"), ["a"; 1001]);
}

#[test]
fn shrinks_the_faults_of_sunflowers_to_2_by_2_with_small_heights() {
    for fault in ["only-rows", "flips", "strings"] {
        let rows = shrunk("sunflowers", fault, "wrong_answer");
        let heights = rows
            .iter()
            .flat_map(|row| row.split(' '))
            .map(|height| height.parse::<u32>().unwrap());
        assert!(
            rows.len() == 2 && heights.max().unwrap() <= 10,
            "{fault}: {rows:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_fault_that_depends_only_on_the_size_shrinks_in_few_runs() {
    let desk = Desk::new();
    let script = r#"echo >> runs; read n m; [ $((n + m)) -le 500 ] || exit 1
        { echo "$n $m"; cat; } | gridpuzzles pohlepko"#;
    desk.put("mine", script);
    let run = desk.run("stress pohlepko --seed 1 --time-limit 60 --save case -- sh mine");
    assert!(run.exits(1).contains("shrunk to 1×500"), "{}", run.out);
    let runs = desk.get("runs").lines().count();
    assert!(runs < 120, "{runs} runs");
}

#[test]
#[cfg(target_os = "linux")]
fn says_by_size_where_memory_runs_out() {
    for (fault, sides) in [("every-path", 10..16), ("string-per-cell", 200..500)] {
        let desk = Desk::new();
        let result = stress(&desk, "pohlepko", fault, "--memory-limit 48", 1);
        assert_eq!(result["verdict"], "memory_limit");
        let pattern =
            regex_lite::Regex::new(r"^passes at (\d+)×\d+, over 48 MiB at (\d+)×\d+$").unwrap();
        let (_, found) = pattern
            .captures(result["message"].as_str().unwrap())
            .unwrap()
            .extract();
        let [passes, fails]: [usize; 2] = found.map(|side| side.parse().unwrap());
        assert!(
            passes < fails && sides.contains(&passes) && sides.contains(&fails),
            "{result}"
        );
        assert_eq!(desk.get("case").lines().count(), fails + 1);
    }
}

#[test]
fn a_program_that_cannot_start_is_no_verdict() {
    let desk = Desk::new();
    desk.run("stress pohlepko -- ./missing")
        .fails(2, "cannot start `./missing`: ");
    desk.run("stress pohlepko -- board")
        .fails(2, "did you mean `./board`?");
    assert_eq!(
        desk.run("stress pohlepko --json -- ./board").json_error(2)["kind"],
        "io"
    );
    desk.run("stress pohlepko --save missing/case -- student")
        .fails(2, "cannot write missing/case");
    desk.run("stress pohlepko --json --save - -- student")
        .fails(2, "error: standard output is for the report");
    desk.run("stress pohlepko --time-limit 0 -- student")
        .fails(2, "above 0");
    desk.run("stress pohlepko").fails(2, "required");
    #[cfg(unix)]
    for (file, content, advice) in [
        (
            "mine.cpp",
            "",
            "`g++ -O2 -o ./mine mine.cpp`, and give `-- ./mine`",
        ),
        (
            "./greedy.cpp",
            "",
            "`g++ -O2 -o ./greedy ./greedy.cpp`, and give `-- ./greedy`",
        ),
        (
            "./Main.java",
            "",
            "`javac ./Main.java`, and give `-- java -cp . Main`",
        ),
        ("mine.py", "", "`-- python3 mine.py`"),
        ("./script", "#!/bin/sh\n", "`chmod +x ./script`"),
        (
            "./script",
            "#!/usr/bin/env sh\r\n",
            "line `#!/usr/bin/env sh<U+000D>` ends in CRLF",
        ),
    ] {
        desk.put(file, content)
            .run(&format!("stress pohlepko -- {file}"))
            .fails(2, advice);
    }
}

#[test]
#[cfg(unix)]
fn the_report_has_the_end_of_standard_error_and_a_command_that_replays_the_case() {
    let desk = Desk::new();
    let script = r#"seq 100 >&2; printf "it's \033[2J\n" >&2; student pohlepko down-on-tie"#;
    let run = Run::from(
        desk.command("stress pohlepko --time-limit 60 -- sh -c")
            .arg(script)
            .output()
            .unwrap(),
    );
    let report = run.exits(1);
    assert!(
        report.contains("  99\n  100\n  it's <U+001B>[2J\n") && !report.contains("  50\n"),
        "{report}"
    );
    let replayed = desk.shell(report.lines().last().unwrap());
    assert_eq!(replayed.exits(1).lines().next(), report.lines().next());
    assert!(
        desk.list(".")
            .iter()
            .any(|name| name.starts_with("pohlepko-") && name.ends_with(".in"))
    );
}

#[test]
#[cfg(unix)]
fn the_report_on_a_small_case_fits_a_terminal_and_gives_its_verdict_once() {
    let desk = Desk::new();
    for (arguments, part) in [
        (
            "sunflowers -- sh -c 'seq 50; seq 50 >&2'",
            "(sample-1) and simplified by lowering its cells;",
        ),
        ("sunflowers -- student sunflowers floats", "your table"),
        (
            "pohlepko -- student pohlepko down-on-tie",
            "where they split",
        ),
        (
            "pohlepko --judge cses -- student pohlepko down-on-tie",
            "where they split",
        ),
        (
            "pohlepko -- sh -c 'seq -s _ 500 >&2; printf \"Enter N:\"; gridpuzzles pohlepko'",
            "hint: ",
        ),
    ] {
        let command = desk.command(&format!(
            "stress --color never --seed 1 --time-limit 60 {arguments}"
        ));
        let screen = Desk::on_terminal(command, "");
        crate::support::assert_fits_a_terminal(&screen);
        assert_eq!(screen.matches("wrong answer: ").count(), 1, "{screen}");
        assert!(
            screen.contains(part) && screen.contains("\ninput "),
            "{screen}"
        );
    }
}

#[test]
#[cfg(unix)]
fn the_same_seed_gives_the_same_cases() {
    // Passes until it has seen 60 inputs.
    let script =
        r#"'tee -a seen | gridpuzzles sunflowers; echo >> count; test $(wc -l < count) -le 60'"#;
    let seen = |seed| {
        let desk = Desk::new();
        assert_eq!(
            desk.run(&format!(
                "stress sunflowers --json --time-limit 60 --seed {seed} -- sh -c {script}"
            ))
            .json(1)["cases"],
            61
        );
        desk.get("seen")
    };
    assert_eq!(seen(1), seen(1));
    assert_ne!(seen(1), seen(2));
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_the_verdict_before_shrinking_and_sees_it_move() {
    let desk = Desk::new();
    let command = desk.command("stress sunflowers --color never -- sh -c 'sleep 0.06'");
    let screen = Desk::on_terminal(command, "");
    for runs in ["0 runs", "1 run"] {
        let line = format!("\rwrong answer in case 1; shrinking: 2×2 after {runs};");
        assert!(screen.contains(&line), "{screen:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_a_progress_bar_that_is_wiped() {
    let desk = Desk::new();
    let screen = Desk::on_terminal(desk.command("stress sunflowers --color never -- true"), "");
    assert!(
        screen.contains("░ 0/") && screen.contains(&format!("\r{:79}\rwrong answer", "")),
        "{screen:?}"
    );
}
