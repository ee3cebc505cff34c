//! Submissions and compilers that misbehave, and a coach who does not wait for the end.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use rustix::process::{Pid, Signal, kill_process};

use super::{
    COMPILER_STAND_IN, HEADER, RIGHT_C, RIGHT_PYTHON, assert_rows, desk_with_stand_ins, install,
    mark_class, mark_command, shell, with_tools,
};
use crate::support::{AS_USER, Desk, wait_for};

/// Installs a g++ that runs a source as a shell script if it starts with `#!`, and succeeds after that.
fn desk_with_obedient_compiler() -> Desk {
    let desk = desk_with_stand_ins();
    let script = format!("grep -q '^#!' Main.cpp && . ./Main.cpp; {COMPILER_STAND_IN}");
    install(&desk, "g++", &script);
    desk
}

#[test]
fn nothing_that_a_submission_leaves_behind_stops_the_class_or_stays() {
    let desk = desk_with_stand_ins();
    let litter = "mkdir -p out/deep; touch out/deep/a ../output.txt $TMPDIR/b; chmod 0 out/deep
        chmod 500 out; ln -s $CLASS link; echo cant";
    desk.put("class/a.py", litter).put("class/b.py", litter);
    let before = desk.list(".");
    let run = shell(
        &desk,
        &format!("CLASS=$PWD/class {AS_USER} gridpuzzles mark pohlepko class t --time-limit 60"),
    );
    run.prints(&format!("{HEADER}\"a.py\",80,1,1,\n\"b.py\",80,1,1,\n"));
    assert_eq!(desk.list("."), before);
    assert_eq!(desk.list("class"), ["a.py", "b.py"]);
}

#[test]
fn only_the_first_few_dozen_lines_of_a_compiler_are_passed_on() {
    let desk = desk_with_obedient_compiler();
    let flood = r"#!
        printf 'Main.cpp:1:1: error: stray \033[2J%0100000d\n' 0 >&2
        yes 'Main.cpp:2:1: error: stray' | head -n 500000 >&2; exit 1";
    let run = mark_class(desk.put("class/a.cpp", flood));
    let start = r#""a.cpp",,,,"does not compile: a.cpp:1:1: error: stray <U+001B>[2J"#;
    assert_rows(&run, 0, &[start]);
    assert!(run.out.len() < 1000 && run.err.len() < 10_000, "{run:?}");
    assert_eq!(run.err.lines().count(), 41);
}

#[test]
#[ignore = "takes 30 s and 2 GiB; `.ci/run` runs it"]
fn a_compiler_over_a_limit_is_not_tried_again_and_the_class_goes_on() {
    let desk = desk_with_obedient_compiler();
    let log = desk.path("class/starts");
    let source = |command| {
        format!(
            "#!\necho >> '{}'; touch $TMPDIR/cc.s; {command}",
            log.display()
        )
    };
    desk.put("class/starts", "")
        .put("class/a.cpp", source("student - waits"))
        .put("class/b.cpp", source("head -c 2300M /dev/zero | tail"))
        .put("class/c.cpp", RIGHT_C);
    let starts = [
        r#""a.cpp",,,,"does not compile within 30 s""#,
        r#""b.cpp",,,,"does not compile within 2 GiB""#,
        r#""c.cpp",80,1,1,"#,
        r#""starts",,,,"#,
    ];
    assert_rows(&mark_class(&desk), 0, &starts);
    assert_eq!(desk.get("class/starts"), "\n\n");
}

#[test]
fn ctrl_c_keeps_the_finished_rows_and_leaves_nothing_else() {
    for stuck in ["b.cpp", "b.py"] {
        let desk = desk_with_obedient_compiler();
        let id_file = desk.path("class/id");
        let script = format!(
            "#!\ntouch $TMPDIR/cc.s; sleep 600 & echo $! > id; mv id '{}'; wait",
            id_file.display()
        );
        desk.put("class/a.py", RIGHT_PYTHON)
            .put(&format!("class/{stuck}"), script)
            .put("class/c.py", RIGHT_PYTHON);
        let before = desk.list(".");
        let words = "--default-signal gridpuzzles mark pohlepko class t --time-limit 600";
        let mut child = with_tools(&desk, "env")
            .args(words.split(' '))
            .spawn()
            .unwrap();
        wait_for(&mut child, || id_file.exists());

        // The first row must be there while the second student is still under way.
        let mut table = BufReader::new(child.stdout.take().unwrap());
        let first = Vec::from_iter(table.by_ref().lines().take(2).map(Result::unwrap));
        assert_eq!(first, [HEADER.trim_end(), r#""a.py",80,1,1,"#]);

        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.signal(), Some(libc::SIGINT));
        assert_eq!((table.lines().count(), ended.stderr.len()), (0, 0));
        assert_eq!(desk.list("."), before);
        assert!(
            !Path::new("/proc")
                .join(desk.get("class/id").trim())
                .exists()
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_marking() {
    let desk = desk_with_stand_ins();
    let witness = desk.path("marked");
    desk.put("class/a.zip", "")
        .put("class/b.py", format!("touch '{}'", witness.display()));
    let (_, mut closed) = std::io::pipe().unwrap();
    // Another test's child may hold the reading end until it has started.
    while closed.write(b" ").is_ok() {}
    let mut command = mark_command(&desk, "pohlepko class t --json");
    assert!(command.stdout(closed).status().unwrap().success());
    assert!(!witness.exists());
}
