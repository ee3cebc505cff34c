//! `score` finds the tests in a download as it comes.

use serde_json::Value;

use crate::score::score;
use crate::support::{BOARD, Desk};

fn names(result: &Value) -> Vec<&str> {
    let tests = result["tests"].as_array().unwrap().iter();
    tests.map(|test| test["name"].as_str().unwrap()).collect()
}

#[test]
fn tests_are_found_by_the_judges_names_in_natural_order() {
    let desk = Desk::new();
    for name in [
        "10.in", "2.in", "p.in.10", "p.in.2a", "p.in.bak", "._2.in", "in.txt",
    ] {
        desk.put(name, BOARD);
    }
    desk.put("2.ans", "pohlepko\r\n")
        .put("p.out.10", "pohlepko");
    assert_eq!(
        names(&score(&desk, "pohlepko . --json", "none").json(0)),
        ["2", "10", "p.in.2a", "p.in.10"]
    );
}

/// Puts the sample board at each of `paths`.
fn with_boards(paths: &[&str]) -> Desk {
    let desk = Desk::new();
    for path in paths {
        std::fs::create_dir_all(desk.path(path).parent().unwrap()).unwrap();
        desk.put(path, BOARD);
    }
    desk
}

/// Asserts the names of the tests that `paths` give, and a part of the only note, if there is one.
#[track_caller]
fn assert_finds(desk: &Desk, paths: &str, expected: &[&str], note: Option<&str>) {
    let run = score(desk, &format!("pohlepko --json {paths}"), "none");
    let result = run.json(0);
    let found = Vec::from_iter(names(&result).iter().map(|name| name.replace('\\', "/")));
    assert_eq!(found, expected);
    assert_eq!(
        run.err.lines().count(),
        usize::from(note.is_some()),
        "{run:?}"
    );
    assert!(
        run.err.replace(r"\\", "/").contains(note.unwrap_or("")),
        "{run:?}"
    );
}

#[test]
fn a_folder_without_tests_of_its_own_is_searched_below() {
    let kattis = [
        "data/sample/1.in",
        "data/secret/g2/1.in",
        "data/secret/g10/1.in",
    ];
    assert_finds(&with_boards(&kattis), "data", &kattis, None);
    let ccc = ["J4/Inputs/s2.01.in", "J4/Inputs/s2.02.in"];
    assert_finds(&with_boards(&ccc), "J4", &ccc, None);
    let coci = [
        "c/pohlepko/pohlepko.dummy.in.1",
        "c/pohlepko/pohlepko.in.1a",
        "c/imena/imena.in.1",
    ];
    assert_finds(
        &with_boards(&coci),
        "c",
        &coci[..2],
        Some("(c/imena/imena.in.1)"),
    );
}

#[test]
fn what_is_left_out_gets_one_note_and_can_be_named() {
    let desk = with_boards(&["t/1.in", "t/g/1.in", "t/input00.txt", "t/02"]);
    desk.put("t/output00.txt", "pohlepko")
        .put("t/README", "Good luck!");
    assert_finds(
        &desk,
        "t",
        &["1"],
        Some("left out 3 possible tests (t/02 and 2 more)"),
    );
    let all = ["t/1.in", "t/g/1.in", "t/input00.txt", "t/02"];
    assert_finds(&desk, "t t/g t/input00.txt t/02 ./t/1.in", &all, None);
    assert_finds(&desk, "t/02", &["t/02"], None);

    let desk = with_boards(&["t/01/TASK.INP"]);
    score(&desk, "pohlepko t", "none").fails(2, "TASK.INP, by name or with a wildcard");
}

#[test]
fn an_answer_among_the_named_files_is_called_an_answer() {
    let desk = with_boards(&["1.in", "board.out"]);
    desk.put("1.out", "pohlepko");
    score(&desk, "pohlepko 1.in 1.out", "none").fails(2, "1.out seems to be an answer");
    assert_finds(&desk, "board.out", &["board.out"], None);
}

#[test]
fn hidden_files_and_backups_are_passed_over_in_silence() {
    let desk = with_boards(&["t/1.in", "t/1.in~", "t/#1.in#", "t/1.in.bak", "t/.git/2.in"]);
    desk.put("t/.1.in", "broken");
    assert_finds(&desk, "t", &["1"], None);
}

#[test]
#[cfg(unix)]
fn links_do_not_loop_and_a_fifo_does_not_block() {
    let desk = with_boards(&["t/g/1.in", "beside/2.in"]);
    let script = "cd t/g; ln -s .. up; ln -s ../.. top; ln -s gone .#1.in; mkfifo 1.out 2.in pipe";
    desk.shell(script).prints("");
    assert_finds(&desk, "t", &["t/g/1.in"], Some("(t/g/2.in)"));
    score(&desk, "pohlepko t/g/2.in", "none").fails(2, "not a regular file");
}

#[test]
fn a_zip_gets_the_advice_to_unpack_it() {
    let desk = Desk::new();
    // The byte after the signature is a version, and version 10 is a line end.
    for zip in ["PK\x03\x04\x14\0\0\0", "PK\x03\x04\n\0\0\0"] {
        desk.put("tests.zip", zip);
        for command in [
            "pohlepko",
            "sunflowers",
            "show pohlepko",
            "validate pohlepko",
        ] {
            desk.run(&format!("{command} tests.zip"))
                .fails(1, "unpack it");
        }
        score(&desk, "pohlepko tests.zip", "none").fails(2, "unpack it");
    }
    std::fs::create_dir(desk.path("t")).unwrap();
    score(desk.put("t/tests.zip", ""), "pohlepko t", "none").fails(2, "help: unpack t");
}
