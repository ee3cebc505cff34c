//! Faulty programs, each with the hints that it must get and the line that must name its fault.
//!
//! A program must get no other hint. Each is judged by both `stress` and `score`.

use serde_json::{Value, json};

use crate::support::{BOARD, Desk, Run};

const UNREAD: &str = "never read its standard input, so it either stopped earlier, or reads a named file, as with `freopen`, or is a script with a `main()` that is never called";
const EARLY_MEMORY: &str = "the memory was taken before any input was read from standard input; the usual cause is a large global array that is filled at the start, which happens automatically to an array of strings; other causes are reading a named file, as with `freopen`, and using a size before it is read";
const OPTIMISE: &str = "`-O2`, as judges do; that helps only if the method is sound";
const PYPY: &str = "PyPy, or the longer `--time-limit` that many judges give it; that helps only if the method is sound";
const PROMPT: &str = "comes after `Enter N:`; remove every prompt";
const WAITING: &str = "waiting, not computing";
const FLOOD: &str = "MiB to standard error";
const METHOD: &str = "the input is small, so look at the method";
const SANITIZER: &str = "`-g -fsanitize=address,undefined`, but only to find the cause";
const SILENT: &str =
    "printed nothing; usual causes are a missing `print`, a writer that is never flushed";
const RECURSION: &str = "so use a loop; `sys.setrecursionlimit`";
const EXIT_CODE: &str =
    "requires the exit code 0; usual causes are `return 1` or `exit(1)`, and `void main()`";
const CSES: &str = "add `--judge cses` (which gives no points)";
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
            .filter(|hint| can_see_reads || ![UNREAD, EARLY_MEMORY].contains(hint)),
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
        faulty("true", "wrong_answer", "the output is empty", &[UNREAD]),
        faulty("sh -c 'cat input.txt'", "crash", "input.txt", &[UNREAD]),
        faulty(
            "sh -c 'echo no licence >&2; exit 1'",
            "crash",
            "ends with `no licence`",
            &[UNREAD],
        ),
        faulty("bash mistyped.sh", "crash", "mistyped.sh", &[]),
        faulty("bash -c 'cd .; ./mistyped'", "crash", "mistyped", &[]),
        faulty(
            "sh -c 'read n'",
            "wrong_answer",
            "the output is empty",
            &[SILENT],
        ),
        faulty(
            "sh -c 'read n; echo'",
            "wrong_answer",
            "the output is empty",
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
            "sh -c 'student pohlepko hungry < /dev/null'",
            "memory_limit",
            "over 64 MiB",
            &[EARLY_MEMORY],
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
            &[METHOD],
        ),
        faulty(
            "student pohlepko bad-pointer",
            "crash",
            "SIGSEGV",
            &[SANITIZER],
        ),
        faulty("sh -c 'read n; kill -ABRT $$'", "crash", "SIGABRT", &[]),
        faulty(
            "sh -c 'student pohlepko crashes-at-the-end; exit $?'",
            "crash",
            "exit status: 139",
            &[],
        ),
        faulty(
            "student pohlepko exits-with-5",
            "crash",
            "exit status: 5",
            &[EXIT_CODE],
        ),
        faulty(
            "sh -c 'read n; echo zzz; exit 5'",
            "crash",
            "exit status: 5",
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
    if keeps_access_times(&desk) {
        let reopens = "sh -c 'cat /dev/stdin > copy'";
        assert_judged(&desk, &faulty(reopens, "wrong_answer", "empty", &[SILENT]));
    }
}

#[test]
fn a_right_output_with_a_wrong_exit_code_gets_only_that_hint() {
    let desk = Desk::new();
    // The judge would not set this test, and the program does not read it.
    desk.put("too-small.in", "1\n7\n");
    let hints = |script| {
        let words = format!("score sunflowers . --json --time-limit 60 -- sh -c '{script}'");
        desk.run(&words).json(1)["hints"].take()
    };
    let fact = "its output is right, but a judge also requires the exit code 0";
    let causes = "usual causes are `return 1` or `exit(1)`, and `void main()` in C";
    assert_eq!(
        hints("echo 7; exit 1"),
        json!([format!("{fact}; {causes}")])
    );
    assert_eq!(
        hints("echo 7; echo EOFError: no line >&2; exit 1"),
        json!([fact])
    );
}

/// A launcher such as pyenv's would take most of a short time limit.
fn real_python(desk: &Desk) -> String {
    let run = desk.shell("python3 -c 'import sys; print(sys.executable)'");
    run.exits(0).trim().to_owned()
}

/// Asserts that the program is too slow under `tool`, and gets this `hint`. The only other hint that it
/// may get is that the shrunk input, which is close to the limit, passed when it was run again.
#[track_caller]
fn assert_too_slow(desk: &Desk, tool: &str, command: &str, hint: &str) {
    let result = desk
        .run(&format!("{tool} --json --time-limit 0.5 -- {command}"))
        .json(1);
    let hints = result["hints"].as_array().unwrap();
    let has = |text: &Value, part| text.as_str().unwrap().contains(part);
    assert!(
        has(&hints[0], hint) && hints[1..].iter().all(|other| has(other, "did not repeat")),
        "{tool} -- {command}: {result}"
    );
}

#[test]
#[ignore = "needs python3; `.ci/run` runs it"]
fn a_program_that_tries_every_path_is_told_to_look_at_its_method() {
    let desk = Desk::new();
    let source = "
n, m = map(int, input().split())
board = [input() for _ in range(n)]
def best(r, c):
    endings = [best(y, x) for y, x in [(r + 1, c), (r, c + 1)] if y < n and x < m]
    return board[r][c] + min(endings, default='')
print(best(0, 0))";
    desk.put("mine.py", source);
    // The large test comes first, but the small one shows the cause.
    desk.run("generate pohlepko --size 200 --seed 1 -o 1.in")
        .exits(0);
    desk.run("generate pohlepko --size 41 --seed 1 -o 2.in")
        .exits(0);
    let command = format!("{} mine.py", real_python(&desk));
    for tool in ["stress pohlepko --seed 1", "score pohlepko 1.in 2.in"] {
        assert_too_slow(&desk, tool, &command, METHOD);
    }
}

#[test]
fn the_contests_largest_table_is_a_small_input() {
    let desk = Desk::new();
    desk.run("generate sunflowers --size 100 --seed 1 -o 1.in")
        .exits(0);
    let run =
        desk.run("score sunflowers 1.in --json --time-limit 0.5 -- student sunflowers endless");
    let hints = run.json(1)["hints"].to_string();
    assert!(hints.contains(METHOD) && !hints.contains("path"), "{hints}");
}

/// Both programs have a sound method, and are slow only by the cost of each step.
#[test]
#[ignore = "needs g++ and python3; `.ci/run` runs it"]
fn a_speed_up_is_named_only_on_a_large_input() {
    let desk = Desk::new();
    let python = "
n, m = map(int, input().split())
board = [input() for _ in range(n)]
word, cells = '', {(0, 0)}
while cells:
    word += min(board[r][c] for r, c in cells)
    best = [(r, c) for r, c in cells if board[r][c] == word[-1]]
    cells = {(y, x) for r, c in best for y, x in [(r + 1, c), (r, c + 1)] if y < n and x < m}
print(word)";
    let cpp = r"
        #include <iostream>
        #include <set>
        #include <vector>
        int main() {
            int n, m;
            std::cin >> n >> m;
            std::vector<std::string> board(n);
            for (auto &row : board) std::cin >> row;
            for (std::set<std::pair<int, int>> cells{{0, 0}}, next; !cells.empty(); cells.swap(next)) {
                char least = 'z';
                for (auto [r, c] : cells) least = std::min(least, board[r][c]);
                std::cout << least;
                next.clear();
                for (auto [r, c] : cells) {
                    if (board[r][c] == least && r + 1 < n) next.insert({r + 1, c});
                    if (board[r][c] == least && c + 1 < m) next.insert({r, c + 1});
                }
            }
        }";
    desk.put("mine.py", python)
        .put("mine.cpp", cpp)
        .shell("g++ -std=c++17 -o mine mine.cpp")
        .prints("");
    desk.run("generate pohlepko --shape all-a --size 2000 --seed 1 -o large")
        .exits(0);
    let python = format!("{} mine.py", real_python(&desk));
    for (command, hint) in [("./mine", OPTIMISE), (&python, PYPY)] {
        for tool in ["stress pohlepko --seed 1", "score pohlepko board large"] {
            assert_too_slow(&desk, tool, command, hint);
        }
    }
}

#[test]
#[ignore = "needs python3; `.ci/run` runs it"]
fn cses_gives_python_no_more_time() {
    let desk = Desk::new();
    // Only the first run is slow, so that `stress` ends soon.
    let source = "
import os, time
if not os.path.exists('ran'):
    while time.process_time() < 1.1: pass
    open('ran', 'w')
os.execvp('gridpuzzles', ['gridpuzzles', 'pohlepko'])";
    desk.put("slow.py", source)
        .put("endless.py", "input()\nwhile True: pass")
        .run("generate pohlepko --judge cses --size 200 --seed 1 -o large")
        .exits(0);
    let python = real_python(&desk);
    let ending = " s, but CSES published 1 s and 512 MB; \
        to apply those limits, add `--time-limit 1 --memory-limit 512`";
    for tool in ["stress pohlepko --duration 0", "score pohlepko large"] {
        let words = format!("{tool} --judge cses --json --time-limit 60 -- {python} slow.py");
        let result = desk.run(&words).json(0);
        let hint = result["hints"][0].as_str().unwrap();
        assert!(hint.ends_with(ending), "{result}");
        std::fs::remove_file(desk.path("ran")).unwrap();
    }
    let endless = format!("{python} endless.py");
    assert_too_slow(&desk, "score pohlepko large", &endless, "try PyPy; that");
}

#[test]
#[ignore = "needs a JDK; `.ci/run` runs it"]
fn java_is_not_told_to_apply_the_memory_limit_that_it_passed() {
    let desk = Desk::new();
    let source =
        r#"class Main { public static void main(String[] a) { System.out.println("ABD"); } }"#;
    desk.put("Main.java", source)
        .put("1.in", "2\nAB\nCD\n")
        .shell("javac Main.java")
        .exits(0);
    // These options fill the whole heap, so that with its own memory the JVM is above 512 MiB.
    let hints = |limit: u32| {
        let run = desk.run(&format!(
            "score pohlepko 1.in --json --time-limit 60 --memory-limit {limit} \
            -- java -Xms512m -XX:+AlwaysPreTouch Main"
        ));
        let result = run.json(0);
        assert!(result["tests"][0]["memory_mib"].as_f64().unwrap() > 512.0);
        result["hints"].to_string()
    };
    assert!(hints(1024).contains(" MiB, but CSES published 1 s and 512 MB; "));
    assert!(!hints(512).contains("MiB"));
}

#[test]
#[ignore = "needs python3; `.ci/run` runs it"]
fn python() {
    let desk = Desk::new();
    let command = format!("{} mine.py", real_python(&desk));
    assert_judged(&desk, &faulty(&command, "crash", "can't open file", &[]));
    for (source, verdict, says, hints) in [
        ("print(", "crash", "`SyntaxError: ", &[][..]),
        ("import numpyy", "crash", "`ModuleNotFoundError: ", &[]),
        (
            "open('input.txt')",
            "crash",
            "`FileNotFoundError: ",
            &[UNREAD],
        ),
        (
            "def main(): print(input())",
            "wrong_answer",
            "empty",
            &[UNREAD],
        ),
        ("word = input()", "wrong_answer", "empty", &[SILENT]),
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
            &[METHOD],
        ),
        (
            "input()\ndef walk(n): return n and walk(n - 1)\nwalk(4000)",
            "crash",
            "`RecursionError: ",
            &[RECURSION],
        ),
        // The flag stops reads from changing the input's access time, as a `noatime` mount would.
        (
            "import fcntl, os\nfcntl.fcntl(0, fcntl.F_SETFL, os.O_NOATIME)\nos.read(os.open('/dev/stdin', os.O_NOATIME), 99)",
            "wrong_answer",
            "empty",
            &[],
        ),
        (
            "import ctypes; input(); ctypes.string_at(8)",
            "crash",
            "SIGSEGV",
            &[],
        ),
        // `GCQKG` is the answer for the board on which the formats are compared.
        (
            "n = int(input())\nprint('GCQKG')",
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
            &[UNREAD][..],
        ),
        (
            "require('fs').readFileSync(0); for (;;);",
            "time_limit",
            "over 0.5 s",
            &[METHOD],
        ),
        ("throw 'bad'", "crash", ": `bad`", &[]),
        (
            "Buffer.alloc(1e8, 1); for (;;);",
            "memory_limit",
            "over 64 MiB",
            &[EARLY_MEMORY],
        ),
        (
            "require('fs').readFileSync(0); Buffer.alloc(1e8, 1); for (;;);",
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
            &[UNREAD][..],
        ),
        // This program loops instead of reading, because a read could come before its memory is measured.
        (
            "",
            "static std::string best[2005][2005]; for (;;);".to_owned(),
            "memory_limit",
            "over 64 MiB",
            &[EARLY_MEMORY],
        ),
        // The file is missing, so `n` stays 0, and -1 becomes the largest unsigned number.
        (
            "-O2",
            format!("{freopen} std::string word; while (word.size() < n + n - 1) word += 'a';"),
            "memory_limit",
            "over 64 MiB",
            &[EARLY_MEMORY],
        ),
        (
            "",
            format!("{freopen} *(int *) 8 = n;"),
            "crash",
            "SIGSEGV",
            &[UNREAD, SANITIZER],
        ),
        (
            "",
            format!("*(int *) 8 = 0; {reads}"),
            "crash",
            "SIGSEGV",
            &[UNREAD, SANITIZER],
        ),
        (
            "",
            r#"std::ifstream in("input.txt"); assert(in);"#.to_owned(),
            "crash",
            "Assertion `in' failed",
            &[UNREAD],
        ),
        (
            "",
            format!("{reads} *(int *) 8 = 0;"),
            "crash",
            "SIGSEGV",
            &[SANITIZER],
        ),
        (
            "-g -fsanitize=address,undefined",
            format!("{reads} *(int *) 8 = 0;"),
            "crash",
            "mine.cpp:5 in main",
            &[],
        ),
        (
            "-O2 -g -fsanitize=address,undefined",
            format!("{reads} []() -> int {{}}();"),
            "crash",
            "without returning a value",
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
        let headers =
            "#include <cassert>\n#include <fstream>\n#include <iostream>\n#include <vector>\n";
        desk.put("mine.cpp", format!("{headers}int main() {{ {body} }}"))
            .shell(&format!("g++ {flag} -o mine mine.cpp"))
            .exits(0);
        assert_judged(&desk, &faulty("./mine", verdict, says, hints));
    }
}

#[test]
#[ignore = "needs g++; `.ci/run` runs it"]
fn under_the_advised_sanitizer_a_leak_is_no_crash_and_hides_none() {
    let desk = Desk::new();
    // Every run leaks, and an input of more than 100 bytes also overflows.
    let source = r#"#include <cstdio>
        int main() {
            char *board = new char[100];
            int length = 0;
            for (int c; (c = getchar()) != EOF;) board[length++] = *new char(c);
            FILE *solver = popen("gridpuzzles pohlepko", "w");
            fwrite(board, 1, length, solver);
            return pclose(solver);
        }"#;
    desk.put("mine.cpp", source)
        .shell("g++ -g -fsanitize=address,undefined -o mine mine.cpp")
        .prints("");
    assert_passes(&desk, "pohlepko board -- ./mine");

    let run = desk.run("stress pohlepko --seed 1 --json --time-limit 60 -- ./mine");
    let message = run.json(1)["message"].to_string();
    assert!(message.contains("heap-buffer-overflow"), "{run:?}");

    let run = desk.shell(
        "ASAN_OPTIONS=detect_leaks=1 gridpuzzles score pohlepko board --time-limit 60 -- ./mine",
    );
    assert!(run.exits(1).contains("byte(s) leaked"), "{run:?}");
}

#[test]
fn the_users_own_sanitizer_options_reach_the_program_unchanged() {
    let desk = Desk::new();
    desk.put("mine", r#"printf %s "$ASAN_OPTIONS" > seen; echo pohlepko"#);
    for (assignment, seen) in [
        ("", "detect_leaks=0"),
        ("ASAN_OPTIONS=symbolize=0", "symbolize=0"),
        ("ASAN_OPTIONS=", ""),
    ] {
        let score = "gridpuzzles score pohlepko board --time-limit 60 -- sh mine";
        desk.shell(&format!("{assignment} {score}")).exits(0);
        assert_eq!(desk.get("seen"), seen, "{assignment}");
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
                    case "never-flushes":
                        new java.io.PrintWriter(System.out).println(new java.util.Scanner(System.in).next());
                        break;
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
        "-- java -Xmn512m",
        "-- java -XX:+UseParallelGC",
        "-- java -XX:+UseZGC",
    ] {
        assert_passes(&desk, &format!("pohlepko only.in {java} Main right"));
    }
    for (variable, options) in [
        ("JAVA_TOOL_OPTIONS", "-Xmx3g"),
        ("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -Xms1g"),
        ("JAVA_TOOL_OPTIONS", "-Xss256m"),
        ("JAVA_TOOL_OPTIONS", "-XX:ThreadStackSize=262144"),
        ("JDK_JAVA_OPTIONS", "-Xss256m"),
        ("_JAVA_OPTIONS", "-Xss256m"),
    ] {
        let mut command = desk.command("score pohlepko only.in --time-limit 60 -- java Main right");
        Run::from(command.env(variable, options).output().unwrap()).exits(0);
    }

    for command in [
        "java Main hoards",
        "java Main hoards-in-a-thread",
        "java -Xss64m Main hoards",
    ] {
        let hoards = faulty(command, "memory_limit", "over 64 MiB", &[EARLY_MEMORY]);
        assert_judged(&desk, &hoards);
    }
    for (command, verdict, says) in [
        (
            "java Main throws-in-a-thread",
            "wrong_answer",
            "ArrayIndexOutOfBounds",
        ),
        ("java -Xmx8m Main hoards", "crash", "OutOfMemoryError"),
        (
            "java -Xms128m -Xmx64m Main right",
            "crash",
            "Initial heap size",
        ),
        ("java Mian", "crash", "Could not find or load main class"),
    ] {
        assert_judged(&desk, &faulty(command, verdict, says, &[]));
    }
    let never_flushes = faulty(
        "java Main never-flushes",
        "wrong_answer",
        "empty",
        &[SILENT],
    );
    assert_judged(&desk, &never_flushes);

    let run = desk.run("stress pohlepko --time-limit 60 -- java Mian");
    let replay = run.exits(1).lines().last().unwrap();
    assert!(
        replay.contains(
            " java -Xss128m -Xmx512m -XX:+UseSerialGC -XX:+DisplayVMOutputToStderr Mian)"
        ),
        "{replay}"
    );
}

#[test]
fn a_program_that_reopens_its_output_passes_through_a_pipe() {
    let desk = Desk::new();
    desk.put("mine", "printf pohl > /dev/stdout; echo epko > /dev/stdout");
    desk.run("score pohlepko board --time-limit 60 -- sh mine")
        .exits(1);
    assert_passes(&desk, "pohlepko board -- sh -c 'sh mine | cat'");
}

#[test]
#[ignore = "needs a JDK; `.ci/run` runs it"]
fn java_whose_options_clash_with_the_judges_has_a_way_out() {
    let desk = Desk::new();
    let source =
        r#"class Main { public static void main(String[] a) { System.out.println("pohlepko"); } }"#;
    desk.put("Main.java", source)
        .put("options", "-XX:+UseParallelGC")
        .shell("javac Main.java")
        .exits(0);
    for (failing, passing) in [
        ("-- java @options", "-- env java @options"),
        (
            "-- java -XX:+UseZGC -Xmx1g",
            "--memory-limit 1024 -- java -XX:+UseZGC -Xmx1g",
        ),
    ] {
        desk.run(&format!(
            "score pohlepko board --time-limit 60 {failing} Main"
        ))
        .exits(1);
        assert_passes(&desk, &format!("pohlepko board {passing} Main"));
    }
}
