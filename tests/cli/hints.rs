//! Faulty programs, each with the hints that it must get and the line that must name its fault.
//!
//! A program must get no other hint. Each is judged by both `stress` and `score`.

use serde_json::{Value, json};

use crate::support::{BOARD, Desk, Run};

const FREOPEN: &str = "`freopen`";
const OPTIMISE: &str = "`-O2`";
const PYPY: &str = "PyPy";
const PROMPT: &str = "comes after `Enter N:`; remove every prompt";
const WAITING: &str = "waiting, not computing";
const FLOOD: &str = "MiB to standard error";
const ENDLESS: &str = "look for an endless loop";
const RECURSION: &str = "`sys.setrecursionlimit`, or use a loop";
const CSES: &str = "add `--judge cses`";
const DEEP_STACK: &str = "stack grew very deep";

/// A solution of Pohlepko.
struct Faulty<'a> {
    command: &'a str,
    verdict: &'a str,
    /// A part of the message.
    says: &'a str,
    /// A part of each hint.
    hints: &'a [&'a str],
}

const fn faulty<'a>(
    command: &'a str,
    verdict: &'a str,
    says: &'a str,
    hints: &'a [&'a str],
) -> Faulty<'a> {
    Faulty {
        command,
        verdict,
        says,
        hints,
    }
}

/// On a file system that does not, no program may be told that it never read its input.
fn keeps_access_times(desk: &Desk) -> bool {
    let script = "touch -a -d @1000 board; cat board > /dev/null; stat -c %X board";
    desk.shell(script).exits(0) != "1000\n"
}

fn assert_judged(desk: &Desk, program: &Faulty) {
    let Faulty {
        command,
        verdict,
        says,
        hints,
    } = *program;
    let seconds = if verdict == "time_limit" { 0.5 } else { 60.0 };
    let options = format!("--json --time-limit {seconds} --memory-limit 64 -- {command}");
    desk.put("only.in", BOARD);
    let can_see_reads = keeps_access_times(desk);
    let hints = Vec::from_iter(
        hints
            .iter()
            .filter(|&&hint| hint != FREOPEN || can_see_reads),
    );
    for tool in ["stress pohlepko --seed 1", "score pohlepko only.in"] {
        let result = desk.run(&format!("{tool} {options}")).json(1);
        let test = result.pointer("/tests/0").unwrap_or(&result);
        let has = |text: &Value, part: &str| text.as_str().unwrap().contains(part);
        let given = result["hints"].as_array().unwrap();
        assert!(
            test["verdict"] == verdict
                && has(&test["message"], says)
                && given.len() == hints.len()
                && given.iter().zip(&hints).all(|(hint, part)| has(hint, part)),
            "{tool} -- {command}: {result}"
        );
    }
}

/// Asserts that `score` with these arguments passes every test, and gives no hint.
#[track_caller]
fn assert_passes(desk: &Desk, arguments: &str) {
    let result = desk
        .run(&format!("score --json --time-limit 60 {arguments}"))
        .json(0);
    assert_eq!(result["hints"], json!([]), "{arguments}");
}

#[test]
fn programs_that_need_no_compiler() {
    let desk = Desk::new();
    let prompts = "sh -c 'printf \"Enter N:\"; gridpuzzles pohlepko'";
    let prompts_wrongly = "sh -c 'printf \"Enter N:\"; cat > /dev/null; echo zzz'";
    for program in [
        faulty("true", "wrong_answer", "the output is empty", &[FREOPEN]),
        faulty("sh -c 'cat input.txt'", "crash", "input.txt", &[FREOPEN]),
        faulty(
            "sh -c 'echo no licence >&2; exit 1'",
            "crash",
            "ends with `no licence`",
            &[],
        ),
        faulty("sh mistyped.sh", "crash", "mistyped.sh", &[]),
        faulty("bash -c 'cd .; ./mistyped'", "crash", "mistyped", &[]),
        faulty("sh -c 'read n'", "wrong_answer", "the output is empty", &[]),
        faulty(
            "sh -c 'cat /dev/stdin > copy'",
            "wrong_answer",
            "empty",
            &[],
        ),
        faulty(prompts, "wrong_answer", "`Enter`", &[PROMPT]),
        faulty(prompts_wrongly, "wrong_answer", "`Enter`", &[]),
        faulty(
            "student pohlepko least-of-diagonal",
            "wrong_answer",
            "no path",
            &[],
        ),
        faulty(
            "student pohlepko hungry",
            "memory_limit",
            "over 64 MiB",
            &[],
        ),
        faulty(
            "student pohlepko recurses-for-ever",
            "memory_limit",
            "over 64 MiB",
            &[DEEP_STACK],
        ),
        faulty(
            "student pohlepko unknown",
            "crash",
            ": no fault is named unknown`",
            &[],
        ),
        faulty(
            "student pohlepko endless",
            "time_limit",
            "over 0.5 s",
            &[ENDLESS],
        ),
        faulty("sh -c 'kill -SEGV $$'", "crash", "SIGSEGV", &[]),
        // The first `dd` stops reads of the input from changing its access time, as `noatime` would.
        faulty(
            "sh -c 'dd iflag=noatime count=0 status=none; dd if=/dev/stdin iflag=noatime of=copy status=none'",
            "wrong_answer",
            "empty",
            &[],
        ),
        faulty(
            "sh -c 'read n; test \"$n\" -gt 0 && { echo $n; cat; } | gridpuzzles pohlepko'",
            "crash",
            "exit status",
            &[CSES],
        ),
        faulty(
            "student pohlepko waits",
            "time_limit",
            "over 0.5 s",
            &[WAITING],
        ),
        faulty(
            "sh -c 'read n; yes >&2'",
            "time_limit",
            "over 0.5 s",
            &[FLOOD],
        ),
    ] {
        assert_judged(&desk, &program);
    }
}

#[test]
fn a_program_that_passes_small_inputs_is_told_to_be_faster() {
    let desk = Desk::new();
    desk.run("generate pohlepko --size 20 --seed 1 -o 1.in")
        .exits(0);
    desk.put("2.in", BOARD);
    let slow = r#"read n m; [ $((n + m)) -lt "$1" ] || student - endless; { echo $n $m; cat; } | gridpuzzles pohlepko"#;
    desk.put("slow", slow).put("python", slow);
    for (command, hint) in [
        ("sh slow 30", OPTIMISE),
        ("sh python 30", PYPY),
        ("sh slow 0", ENDLESS),
    ] {
        for tool in ["stress pohlepko --seed 1", "score pohlepko 1.in 2.in"] {
            let result = desk
                .run(&format!("{tool} --json --time-limit 0.5 -- {command}"))
                .json(1);
            let hints = result["hints"].as_array().unwrap();
            assert!(
                hints.len() == 1 && hints[0].as_str().unwrap().contains(hint),
                "{tool} -- {command}: {result}"
            );
        }
    }
}

#[test]
#[ignore = "needs python3; `.ci/run` runs it"]
fn python() {
    let desk = Desk::new();
    // A launcher such as pyenv's would take most of the time limit.
    let python = desk
        .shell("python3 -c 'import sys; print(sys.executable)'")
        .out;
    let command = format!("{} mine.py", python.trim());
    assert_judged(&desk, &faulty(&command, "crash", "can't open file", &[]));
    for (source, verdict, says, hints) in [
        ("print(", "crash", "`SyntaxError: ", &[][..]),
        ("import numpyy", "crash", "`ModuleNotFoundError: ", &[]),
        (
            "open('input.txt')",
            "crash",
            "`FileNotFoundError: ",
            &[FREOPEN],
        ),
        (
            "input()\nraise ValueError('one\\ntwo')",
            "crash",
            "`ValueError: one`",
            &[],
        ),
        (
            "input()\nwhile True: pass",
            "time_limit",
            "over 0.5 s",
            &[ENDLESS],
        ),
        (
            "input()\ndef walk(n): return n and walk(n - 1)\nwalk(4000)",
            "crash",
            "`RecursionError: ",
            &[RECURSION],
        ),
        (
            "n = int(input())\nprint('AAABACA')",
            "crash",
            "`ValueError: ",
            &[CSES],
        ),
    ] {
        assert_judged(
            desk.put("mine.py", source),
            &faulty(&command, verdict, says, hints),
        );
    }
}

#[test]
#[ignore = "needs node; `.ci/run` runs it"]
fn node() {
    let desk = Desk::new();
    let command = "node mine.js";
    assert_judged(&desk, &faulty(command, "crash", "Cannot find module", &[]));
    for (source, verdict, says, hints) in [
        (
            "require('fs').readFileSync('in.txt')",
            "crash",
            "ENOENT",
            &[FREOPEN][..],
        ),
        (
            "require('fs').readFileSync(0); for (;;);",
            "time_limit",
            "over 0.5 s",
            &[ENDLESS],
        ),
        ("throw 'bad'", "crash", ": `bad`", &[]),
        (
            "Buffer.alloc(1e8, 1); for (;;);",
            "memory_limit",
            "over 64 MiB",
            &[],
        ),
        (
            "[][0].x",
            "crash",
            "`TypeError: Cannot read properties",
            &[],
        ),
    ] {
        assert_judged(
            desk.put("mine.js", source),
            &faulty(command, verdict, says, hints),
        );
    }
    // `process.exit` would drop what a pipe has no room for.
    let exits_early = "const input = require('fs').readFileSync(0);
        console.log(require('child_process').execSync('gridpuzzles sunflowers', { input }).toString());
        process.exit(0);";
    desk.put("right.js", exits_early)
        .run("generate sunflowers --size 300 --seed 1 -o large")
        .exits(0);
    assert_passes(&desk, "sunflowers large -- node right.js");
    desk.put(
        "numbers.js",
        "console.log(1, 2, 3); console.log(3, 5, 7); console.log(4, 6, 9);",
    )
    .shell("FORCE_COLOR=1 gridpuzzles score sunflowers table --time-limit 60 -- node numbers.js")
    .exits(0);

    let run = desk.run("stress pohlepko --time-limit 60 -- node mine.js");
    let report = run.exits(1);
    assert!(
        report.contains("  TypeError: ") && !report.contains("node:internal"),
        "{report}"
    );
}

#[test]
#[ignore = "needs g++; `.ci/run` runs it"]
fn cpp() {
    let desk = Desk::new();
    let reads = "std::vector<int> v(1); std::cin >> v[0];";
    let freopen = r#"freopen("input.txt", "r", stdin); int n = 0; std::cin >> n;"#;
    for (flag, body, verdict, says, hints) in [
        (
            "",
            freopen.to_owned(),
            "wrong_answer",
            "empty",
            &[FREOPEN][..],
        ),
        (
            "",
            format!("{freopen} *(int *) 8 = n;"),
            "crash",
            "SIGSEGV",
            &[FREOPEN],
        ),
        (
            "",
            format!("*(int *) 8 = 0; {reads}"),
            "crash",
            "SIGSEGV",
            &[],
        ),
        (
            "",
            format!("{reads} v.at(7);"),
            "crash",
            "what():  vector::_M_range_check",
            &[],
        ),
        (
            "",
            format!("{reads} assert(v.empty());"),
            "crash",
            "Assertion `v.empty()' failed",
            &[],
        ),
        (
            "",
            format!("{reads} free(v.data());"),
            "crash",
            "double free",
            &[],
        ),
        (
            "-D_GLIBCXX_ASSERTIONS",
            format!("{reads} v[7];"),
            "crash",
            "size()' failed",
            &[],
        ),
        (
            "-D_GLIBCXX_DEBUG",
            format!("{reads} v[7];"),
            "crash",
            "only holds 1 elements",
            &[],
        ),
    ] {
        let headers = "#include <cassert>\n#include <iostream>\n#include <vector>\n";
        desk.put("mine.cpp", format!("{headers}int main() {{ {body} }}"))
            .shell(&format!("g++ {flag} -o mine mine.cpp"))
            .exits(0);
        assert_judged(&desk, &faulty("./mine", verdict, says, hints));
    }
}

#[test]
#[ignore = "needs a JDK; `.ci/run` runs it"]
fn java_runs_as_at_a_judge() {
    let desk = Desk::new();
    let source = r#"
        class Main {
            static byte[] garbage;
            static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
            static void hoard() {
                var kept = new java.util.ArrayList<byte[]>();
                for (;;) kept.add(new byte[1 << 16]);
            }
            public static void main(String[] arguments) {
                switch (arguments[0]) {
                    case "hoards": hoard(); break;
                    case "hoards-in-a-thread": new Thread(Main::hoard).start(); break;
                    case "throws-in-a-thread": new Thread(() -> depth(arguments[1].length())).start(); break;
                    default:
                        for (int i = 0; i < 20000; i++) garbage = new byte[1 << 16];
                        depth(500000);
                        System.out.println("pohlepko");
                }
            }
        }"#;
    desk.put("Main.java", source)
        .shell("javac Main.java")
        .exits(0);
    desk.put("only.in", BOARD);
    for java in [
        "--memory-limit 64 -- java",
        "-- java",
        "--memory-limit 64 -- java -Xss64m",
        "--memory-limit 64 -- java -Xms128m",
        "-- java -Xms128m -Xmn64m",
        "-- java -XX:+UseParallelGC",
        "-- java -XX:+UseZGC",
    ] {
        assert_passes(&desk, &format!("pohlepko only.in {java} Main right"));
    }
    for options in ["-Xmx3g", "-XX:+UseG1GC -Xms1g"] {
        let mut command = desk.command("score pohlepko only.in --time-limit 60 -- java Main right");
        Run::from(command.env("JAVA_TOOL_OPTIONS", options).output().unwrap()).exits(0);
    }

    for (command, verdict, says) in [
        ("java Main hoards", "memory_limit", "over 64 MiB"),
        (
            "java Main hoards-in-a-thread",
            "memory_limit",
            "over 64 MiB",
        ),
        (
            "java Main throws-in-a-thread",
            "wrong_answer",
            "ArrayIndexOutOfBounds",
        ),
        ("java -Xmx8m Main hoards", "crash", "OutOfMemoryError"),
        ("java -Xss64m Main hoards", "memory_limit", "over 64 MiB"),
        (
            "java -Xms128m -Xmx64m Main right",
            "crash",
            "Initial heap size",
        ),
        ("java Mian", "crash", "Could not find or load main class"),
    ] {
        assert_judged(&desk, &faulty(command, verdict, says, &[]));
    }
    let run = desk.run("stress pohlepko --time-limit 60 -- java Mian");
    let replay = run.exits(1).lines().last().unwrap();
    assert!(
        replay.contains(
            " java -Xss128m -Xmx512m -XX:+UseSerialGC -XX:+DisplayVMOutputToStderr Mian)"
        ),
        "{replay}"
    );
}
