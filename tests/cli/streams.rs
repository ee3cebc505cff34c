//! Inputs and outputs that are not plain files, and runs that meet trouble.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;

use crate::support::{BOARD, Desk, RESTORED, Run, TABLE, utf16, wait_for};

#[test]
fn reads_what_cannot_be_mapped() {
    let desk = Desk::new();
    for script in [
        "mkfifo fifo; cat board > fifo & gridpuzzles pohlepko --mmap always fifo",
        "gridpuzzles pohlepko --mmap always <(cat board)",
        "cat board | gridpuzzles pohlepko --mmap always /dev/stdin",
    ] {
        desk.shell(script).prints("pohlepko\n");
    }
    desk.put("empty", "")
        .run("pohlepko --mmap always empty")
        .fails(1, "empty");
}

#[test]
fn reads_input_that_arrives_a_byte_at_a_time() {
    let desk = Desk::new();
    let text = format!("\u{feff}{}\x1a", BOARD.replace('\n', "\r\n"));
    let (unread, mut pipe) = std::io::pipe().unwrap();
    let mut command = desk.command("pohlepko");
    let mut child = command.stdin(unread.try_clone().unwrap()).spawn().unwrap();
    for byte in utf16(&text) {
        pipe.write_all(&[byte]).unwrap();
        wait_for(&mut child, || rustix::io::ioctl_fionread(&unread) == Ok(0));
    }
    drop(pipe);
    Run::from(child.wait_with_output().unwrap()).prints("pohlepko\n");
}

#[test]
fn starts_where_standard_input_stands_and_leaves_it_at_the_end() {
    let desk = Desk::new();
    desk.put("two", format!("1 1\n{BOARD}"));
    for mmap in ["always", "never"] {
        desk.shell(&format!(
            "{{ read x; gridpuzzles pohlepko --mmap {mmap}; cat; }} < two"
        ))
        .prints("pohlepko\n");
    }
    desk.shell("{ cat > /dev/null; gridpuzzles pohlepko --mmap always; } < two")
        .fails(1, "empty");
}

#[test]
fn a_closed_pipe_ends_the_run_silently_and_a_verdict_keeps_its_code() {
    let desk = Desk::new();
    desk.run("generate sunflowers --size 1500 --seed 1 -o large")
        .prints("");
    for (words, code) in [
        ("sunflowers large", 0),
        ("sunflowers large --json", 0),
        ("pohlepko board --json", 0),
        ("show sunflowers table", 0),
        ("generate pohlepko --size 10000000 --seed 1", 0),
        ("validate pohlepko board", 0),
        ("completions bash", 0),
        ("man", 0),
        ("--help", 0),
        ("check pohlepko board table", 1),
        ("check pohlepko board table --json", 1),
        ("score pohlepko board -- true", 1),
        ("mark pohlepko . board", 0),
        ("mark pohlepko . board --json", 0),
        (
            "stress sunflowers --duration 0 -- student sunflowers none",
            0,
        ),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let run = Run::from(desk.command(words).stdout(closed).output().unwrap());
        assert_eq!((run.code, &*run.err), (Some(code), ""), "{words}");
    }
    desk.shell("set -o pipefail; gridpuzzles sunflowers large | head -1 | wc -w | tr -d ' '")
        .prints("1500\n");
}

#[test]
fn a_failed_write_leaves_the_old_output_whole() {
    let desk = Desk::new();
    desk.run("generate sunflowers --size 100 --seed 1 -o large")
        .prints("");
    desk.shell("trap '' XFSZ; ulimit -f 8; gridpuzzles sunflowers large -o board")
        .fails(2, "cannot write board");
    assert_eq!(desk.get("board"), BOARD);
    assert_eq!(desk.list("."), ["board", "large", "table"]);
}

#[test]
fn a_links_target_is_replaced_only_by_a_whole_result() {
    let desk = Desk::new();
    desk.run("generate sunflowers --size 100 --seed 1 -o large")
        .prints("");
    let table = desk.get("large");
    let answer = desk.run("sunflowers large").out;
    desk.shell("mkdir d; ln -s ../large d/near; ln -s d/near far; ln -s new d/dangling")
        .prints("");
    let files = || [desk.list("."), desk.list("d")];
    let before = files();
    for link in ["d/near", "far", "d/dangling"] {
        let script = format!("trap '' XFSZ; ulimit -f 8; gridpuzzles sunflowers far -o {link}");
        desk.shell(&script).fails(2, "File too large");
        assert!(desk.get("large") == table && files() == before, "{link}");
    }
    for (link, target) in [("d/dangling", "d/new"), ("far", "large")] {
        desk.run(&format!("sunflowers far -o {link}")).prints("");
        assert!(desk.path(link).is_symlink() && desk.get(target) == answer);
    }
    desk.shell("ln -s loop loop; gridpuzzles pohlepko board -o loop")
        .fails(2, "cannot write loop");
}

#[test]
fn a_name_for_an_open_stream_adds_to_it() {
    let desk = Desk::new();
    desk.shell("ln -s /dev/stdout link").prints("");
    for name in [
        "/dev/stdout",
        "/dev/stderr",
        "/dev/fd/1",
        "/dev/fd/3",
        "link",
    ] {
        let lines = format!("{{ echo head; gridpuzzles pohlepko board -o {name}; echo tail; }}");
        desk.shell(&format!(
            "{lines} > log 2>&1 3>&1; {lines} >> log 2>&1 3>&1; cat log"
        ))
        .prints(&"head\npohlepko\ntail\n".repeat(2));
    }
}

#[test]
fn a_stream_that_is_also_open_for_reading_keeps_its_text() {
    Desk::new()
        .put("log", "so far\n")
        .shell("gridpuzzles pohlepko board -o /dev/fd/3 3<> log; cat log")
        .prints("so far\npohlepko\n");
}

#[test]
fn every_output_adds_to_an_open_stream() {
    let desk = Desk::new();
    desk.put("word", "pohlepko\n");
    for words in [
        "sunflowers table table -o OUTPUT",
        "show pohlepko board -o OUTPUT",
        "generate pohlepko --seed 1 -o OUTPUT",
        "check pohlepko board word word OUTPUT",
        "stress pohlepko --seed 1 --time-limit 60 --save OUTPUT -- true",
    ] {
        let code = desk
            .put("file", "")
            .run(&words.replace("OUTPUT", "file"))
            .code;
        let words = words.replace("OUTPUT", "/dev/fd/3");
        let run = desk
            .put("log", "so far\n")
            .shell(&format!("gridpuzzles {words} 3>> log"));
        assert_eq!(run.code, code, "{run:?}");
        assert_eq!(desk.get("log"), format!("so far\n{}", desk.get("file")));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_stream_of_another_process_is_added_to_as_well() {
    Desk::new()
        .put("log", "so far\n")
        .shell("exec 7>> log; gridpuzzles pohlepko board -o /proc/$$/fd/7 7>&-; cat log")
        .prints("so far\npohlepko\n");
}

#[test]
fn a_stream_that_is_not_open_for_writing_is_an_error() {
    let desk = Desk::new();
    desk.shell("gridpuzzles pohlepko board -o /dev/stdin < table")
        .fails(2, "cannot write /dev/stdin");
    assert_eq!(desk.get("table"), TABLE);
    // While it runs a program, gridpuzzles has streams of its own under some of these numbers.
    for number in 3..=7 {
        let run = desk.shell(&format!(
            "gridpuzzles stress pohlepko --time-limit 60 --save /dev/fd/{number} -- true {number}>&-"
        ));
        run.exits(2);
        assert!(run.err.contains("cannot write /dev/fd/"), "{run:?}");
    }
}

#[test]
fn an_output_keeps_its_permissions_and_a_new_one_gets_the_usual() {
    let desk = Desk::new();
    desk.shell("umask 027; chmod 604 table; gridpuzzles pohlepko board -o table; gridpuzzles pohlepko board -o new").prints("");
    let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("table"), mode("new")), (0o604, 0o640));
}

#[test]
fn other_outputs_are_written_directly() {
    let desk = Desk::new();
    desk.run("pohlepko board -o /dev/stdout")
        .prints("pohlepko\n");
    desk.shell("mkfifo fifo; gridpuzzles pohlepko board -o fifo & cat fifo; test -p fifo")
        .prints("pohlepko\n");
    desk.shell(
        "ln -s table link; gridpuzzles sunflowers --mmap always table -o link; test -L link",
    )
    .prints("");
    assert_eq!(desk.get("table"), RESTORED);
}

#[test]
fn a_terminal_is_told_what_to_type_and_one_ctrl_d_ends_it() {
    let desk = Desk::new();
    let screen = Desk::on_terminal(desk.command("pohlepko --color never"), "1 2\nab\n\x04");
    assert!(
        screen.contains("note: type `N M`, then N rows of M letters, and end with Ctrl-D\n"),
        "{screen}"
    );
    assert_eq!(screen.matches("ab\n").count(), 2, "{screen}");
}

#[test]
fn colour_is_for_terminals_unless_told_otherwise() {
    let desk = Desk::new();
    for words in [
        "pohlepko table",
        "show pohlepko board",
        "check pohlepko board table",
        "--help",
        "bogus",
    ] {
        let colored = |command| Desk::on_terminal(command, "").contains('\x1b');
        assert!(colored(desk.command(words)), "{words}");
        assert!(
            !colored(desk.command(&format!("--color never {words}"))),
            "{words}"
        );
        let mut no_color = desk.command(words);
        no_color.env("NO_COLOR", "1");
        assert!(!colored(no_color), "{words}");

        let piped = |run: Run| (run.out + &run.err).contains('\x1b');
        assert!(!piped(desk.run(words)), "{words}");
        assert!(
            piped(desk.run(&format!("{words} --color=always"))),
            "{words}"
        );
    }
}

#[test]
fn each_note_error_and_verdict_is_one_write() {
    let desk = Desk::new();
    desk.put("bad", "title\n2 2\nab\nc\n");
    for (words, messages) in [
        ("pohlepko bad", 2),
        ("pohlepko bad --json", 2),
        ("pohlepko --bogus", 1),
        ("validate pohlepko board bad board", 3),
        ("check pohlepko board table", 1),
        ("check pohlepko board table --json", 1),
        ("stress sunflowers -- true", 1),
    ] {
        for color in ["always", "never"] {
            // Each write to this socket arrives by itself.
            let (ours, theirs) = UnixDatagram::pair().unwrap();
            let stream = || std::os::fd::OwnedFd::from(theirs.try_clone().unwrap());
            theirs.set_nonblocking(true).unwrap();
            let mut command = desk.command(&format!("--color {color} {words}"));
            command.stdout(stream()).stderr(stream()).status().unwrap();
            ours.set_nonblocking(true).unwrap();
            let mut buffer = [0; 2048];
            let last_bytes =
                std::iter::from_fn(|| ours.recv(&mut buffer).ok().map(|count| buffer[count - 1]));
            assert_eq!(Vec::from_iter(last_bytes), vec![b'\n'; messages], "{words}");
        }
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    #[test]
    fn a_proc_file_is_not_empty() {
        // Its content is one number.
        Desk::new()
            .run("pohlepko --mmap always /proc/sys/kernel/pid_max")
            .fails(1, "no rows");
    }

    #[test]
    #[ignore = "needs valgrind; `.ci/run` runs it"]
    fn a_file_can_be_mapped_under_valgrind() {
        Desk::new()
            .shell("valgrind --quiet --tool=none gridpuzzles pohlepko --mmap always board")
            .prints("pohlepko\n");
    }

    #[test]
    fn a_full_disk_is_exit_code_2() {
        let desk = Desk::new();
        for words in [
            "pohlepko board",
            "sunflowers table -o /dev/full",
            "show pohlepko board",
            "man",
            "--help",
        ] {
            desk.shell(&format!("gridpuzzles {words} > /dev/full"))
                .fails(2, "No space left");
        }
        assert_eq!(
            desk.shell("gridpuzzles pohlepko board --json > /dev/full")
                .json_error(2)["kind"],
            "io"
        );
        desk.shell("gridpuzzles pohlepko table 2> /dev/full")
            .exits(1);
    }

    #[test]
    fn endless_and_boastful_inputs_are_refused_in_little_memory() {
        let desk = Desk::new();
        for (input, command, cause) in [
            ("cat /dev/zero", "pohlepko", "64 MiB"),
            (":", "sunflowers /dev/zero", "64 MiB"),
            (":", "validate sunflowers /dev/zero", "U+0000"),
            ("echo 5 5; yes a | tr -d '\\n'", "pohlepko", "64 MiB"),
            ("echo 5; yes 1 | tr '\\n' ' '", "sunflowers", "64 MiB"),
            ("yes", "pohlepko", "size line is missing"),
            ("yes ''", "pohlepko", "blank lines"),
            (
                "cat table; yes \"$(printf ' ,%99s')\"",
                "sunflowers",
                "blank lines",
            ),
            ("yes 1", "sunflowers", "after the last row"),
            (
                "echo 10000000 10000000; echo ab",
                "pohlepko --json",
                "row 1",
            ),
            ("echo 10000000 2; echo ab", "pohlepko --json", "after 1 row"),
            ("echo 20000; seq -s ' ' 20000", "sunflowers", "after 1 row"),
            ("echo 5001; echo 1", "show sunflowers", "25,000,000"),
            ("echo 10000000 3; echo abc", "show pohlepko", "25,000,000"),
        ] {
            desk.shell(&format!(
                "ulimit -v 500000; ({input}) | gridpuzzles {command}"
            ))
            .fails(1, cause);
        }
    }
}
