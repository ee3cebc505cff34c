//! `score` finds the tests in a download as it comes.

use serde_json::Value;

use crate::score::score;
use crate::support::{BOARD, Desk, RESTORED, TABLE, utf16};

/// An input of another task, from the same contest as Sunflowers.
const OTHER_TASK: &str = "5\n16\n0\n10\n4\n15\n";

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
    assert_eq!(
        result["left_out"][0].is_string(),
        run.err.contains("left out"),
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
}

#[test]
fn a_folder_with_the_puzzles_name_is_found_at_any_depth() {
    let ours = ["c/contest3/Pohlepko/pohlepko.in.1a"];
    let desk = with_boards(&ours);
    // One test of the other task happens to be a valid board.
    desk.put("c/contest3/imena/imena.in.1", OTHER_TASK)
        .put("c/contest3/imena/imena.in.2", "1\na\n");
    assert_finds(
        &desk,
        "c",
        &ours,
        Some("(c/contest3/imena/imena.in.1 and 1 more)"),
    );

    let all_ours = ["c/3/mine/1.in", "c/3/pohlepko/1.in"];
    assert_finds(&with_boards(&all_ours), "c", &all_ours, None);
}

#[test]
fn a_subfolder_without_any_input_of_the_puzzle_is_another_tasks() {
    let ours = ["c/s2/1.in", "c/s2/2.in"];
    let desk = with_boards(&ours);
    desk.put("c/s1/1.in", OTHER_TASK).put("c/s3/1.in", TABLE);
    let note = "left out c/s1, c/s3, where no test is an input of pohlepko";
    assert_finds(&desk, "c", &ours, Some(note));

    score(desk.put("c/s2/3.in", "2 2\nab\n"), "pohlepko c", "none").fails(2, "3.in");
    let desk = with_boards(&["t/01/TASK.INP"]);
    score(desk.put("t/02/TASK.INP", "2 2\nab\n"), "pohlepko t", "none").fails(2, "1 row");

    // If no folder is ours, the error says why, and no note claims that one was left out.
    let run = score(&with_boards(&["c/s2/1.in"]), "sunflowers c", "none");
    run.fails(2, "looks like input for `gridpuzzles pohlepko`");
    assert!(!run.err.contains("note"), "{run:?}");
}

/// Asserts that the text and the JSON both name what `paths` leave out.
#[track_caller]
fn assert_leaves_out(desk: &Desk, paths: &str, expected: &[&str]) {
    let result = score(desk, &format!("pohlepko --json {paths}"), "none").json(0);
    let named = result["left_out"].as_array().unwrap().iter();
    let named = Vec::from_iter(named.map(|path| path.as_str().unwrap().replace('\\', "/")));
    assert_eq!(named, expected);

    let run = score(desk, &format!("pohlepko {paths}"), "none");
    let start = format!("left out: {}\nlimits: ", expected.join(", "));
    assert!(
        run.exits(0).replace('\\', "/").starts_with(&start),
        "{run:?}"
    );
}

#[test]
fn the_result_names_a_folder_whose_only_test_was_cut_off() {
    let desk = with_boards(&["t/small/1.in"]);
    desk.put("t/large/1.in", &BOARD[..12]);
    assert_leaves_out(&desk, "t", &["t/large"]);
    assert_leaves_out(&desk, "t ./t", &["t/large"]);
    score(&desk, "pohlepko t t/large", "none").fails(2, "row 2 has 2 letters");
}

#[test]
fn the_result_names_a_whole_folder_only_if_none_of_its_tests_ran() {
    let desk = with_boards(&["t/1.in", "t/2.in.txt", "t/03", "t/g/1.in", "t/g/2.in"]);
    assert_leaves_out(&desk, "t", &["t/2.in.txt", "t/03", "t/g"]);
    assert_leaves_out(&desk, "t ./t/g/1.in", &["t/2.in.txt", "t/03", "t/g/2.in"]);
}

#[test]
fn the_current_folder_is_not_named_if_one_of_its_tests_ran() {
    // The desk's own `board` is a stray input here.
    assert_leaves_out(&with_boards(&["1.in"]), "1.in .", &["./board"]);
    // A numbered folder's files belong to the task in the folder above it.
    let desk = with_boards(&["01/task.inp", "01/stray"]);
    assert_leaves_out(&desk, "01", &["01/stray"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_subfolder_that_cannot_be_read_is_named_or_is_an_error() {
    use crate::support::AS_USER;

    let desk = with_boards(&["t/1.in", "t/locked/1.in", "u/g/1.in", "u/locked/1.in"]);
    let score = |folder| {
        desk.shell(&format!(
            "chmod 0 ?/locked
            {AS_USER} gridpuzzles score pohlepko {folder} --time-limit 60 -- gridpuzzles pohlepko
            code=$?; chmod 700 ?/locked; exit $code"
        ))
    };
    assert!(score("t").exits(0).starts_with("left out: t/locked\n"));
    score("u").fails(2, "cannot read u/locked");
}

#[test]
fn the_tests_of_a_kattis_packages_validators_are_not_run() {
    let desk = with_boards(&[
        "p/data/secret/1.in",
        "p/data/invalid_answer/1.in",
        "p/data/invalid_output/1.in",
        "p/data/valid_output/1.in",
    ]);
    desk.put("p/data/invalid_input/1.in", "2 2\nab\n")
        .put("p/data/invalid_input/2.in", "1 2\na b\n")
        .put("p/data/invalid_answer/1.ans", "wrong\n")
        .put("p/data/invalid_output/1.out", "wrong\n");
    assert_finds(&desk, "p", &["p/data/secret/1.in"], None);
}

#[test]
fn the_tests_of_a_polygon_packages_validator_and_checker_are_not_run() {
    let desk = with_boards(&[
        "p/tests/01",
        "p/files/tests/validator-tests/01",
        "p/files/tests/checker-tests/01",
    ]);
    desk.put("p/files/tests/validator-tests/02", "2 2\nab\n")
        .put("p/files/tests/checker-tests/01.a", "wrong\n");
    assert_finds(&desk, "p", &["p/tests/01"], None);

    // Anyone may keep tests in a folder of this name.
    let own = ["p/files/tests/1.in"];
    assert_finds(&with_boards(&own), "p", &own, None);
}

#[test]
fn the_users_own_outputs_are_not_taken_for_answers() {
    let desk = with_boards(&["t/0.in", "u/inputs/1.in", "input1.txt"]);
    desk.put("t/0.ans", "pohlepko\n");
    for output in ["t/0.out", "u/outputs/1.out", "output1.txt"] {
        desk.put(output, "ponocooo\n");
    }
    assert_finds(&desk, "t", &["0"], None);
    assert_finds(&desk, "t/0.ans t/0.in t/0.out", &["t/0.in"], None);
    assert_finds(
        &desk,
        "u input1.txt",
        &["u/inputs/1.in", "input1.txt"],
        None,
    );
}

#[test]
fn every_naming_is_found_and_its_answer_verified() {
    for (input, answer, name) in [
        ("t/01", "t/01.a", "01"),
        ("t/input.000", "t/output.000", "input.000"),
        ("t/input00.txt", "t/output00.txt", "input00.txt"),
        (
            "t/Input/Input1.txt",
            "t/Output/Output1.txt",
            "t/Input/Input1.txt",
        ),
        ("t/01/TASK.INP", "t/01/TASK.OUT", "t/01/TASK.INP"),
        ("t/1.in.txt", "t/1.out.txt", "1.in.txt"),
        ("t/1.in.txt", "t/1.ans.txt", "1.in.txt"),
        ("t/1.IN", "t/1.ANS", "1.IN"),
        ("t/P.IN.1A", "t/P.OUT.1A", "P.IN.1A"),
    ] {
        let desk = with_boards(&[input]);
        desk.put(answer, "pohlepko\n");
        assert_finds(&desk, "t", &[name], None);
        assert_finds(&desk, &format!("{answer} {input}"), &[input], None);
        desk.put(answer, "ponocooo\n");
        for paths in ["t", &format!("{input} {answer}")] {
            score(&desk, &format!("pohlepko {paths}"), "none").fails(2, "itself wrong");
        }
    }
}

#[test]
fn an_answer_among_the_named_files_is_no_test() {
    let desk = with_boards(&["1.in", "board.out", "J4/Inputs/1.in"]);
    desk.put("1.out", "pohlepko")
        .put("J4/Outputs/1.out", "pohlepko");
    assert_finds(&desk, "1.in 1.out", &["1.in"], None);
    assert_finds(&desk, "J4/Inputs J4/Outputs", &["J4/Inputs/1.in"], None);
    assert_finds(&desk, "board.out", &["board.out"], None);
    assert_finds(&desk, "board 1.out", &["board"], None);
    desk.put("1.out", "cant");
    score(&desk, "pohlepko board 1.out", "none").fails(2, "1.out seems to be an answer");

    // This answer is a valid input too.
    desk.put("2.in", TABLE).put("2.out", RESTORED);
    let result = score(&desk, "sunflowers --json 2.in 2.out", "none").json(0);
    assert_eq!(names(&result), ["2.in"]);
}

/// [`RESTORED`] in the ways that people save it.
fn saved_answers() -> [Vec<u8>; 5] {
    let windows = RESTORED.replace('\n', "\r\n");
    [
        RESTORED.into(),
        RESTORED.trim_end().replace(' ', " \t").into(),
        format!("\u{feff}\n{windows}\n").into(),
        utf16(&format!("\u{feff}{windows}")),
        windows.into(),
    ]
}

#[test]
fn a_file_that_holds_another_tests_answer_is_no_test_whatever_its_name() {
    let desk = Desk::new();
    desk.put("t/1.in", TABLE);
    for answer in saved_answers() {
        desk.put("t/expected1.txt", answer);
        for (paths, test) in [
            ("table t/expected1.txt", "table"),
            ("t/expected1.txt table ./t/expected1.txt", "table"),
            ("t t/expected1.txt", "t/1.in"),
            ("t", "1"),
        ] {
            let result = score(&desk, &format!("sunflowers --json {paths}"), "none").json(0);
            let found = Vec::from_iter(names(&result).iter().map(|name| name.replace('\\', "/")));
            assert_eq!(found, [test]);
            assert_eq!(result["left_out"], Value::Array(Vec::new()));
        }
    }
}

#[test]
fn an_answer_that_is_no_valid_input_is_known_by_its_content_and_needs_no_note() {
    let desk = Desk::new();
    let word = "a".repeat(200_000);
    desk.put("in1.txt", format!("1 {}\n{word}\n", word.len()))
        .put("out1.txt", word)
        .put("out2.txt", "pohlepko\r\n");
    let paths = "out1.txt out2.txt in1.txt board";
    assert_finds(&desk, paths, &["in1.txt", "board"], None);
    score(&desk, "pohlepko in1.txt out2.txt", "none").fails(2, "out2.txt");
}

#[test]
fn a_table_stays_a_test_if_it_has_a_size_line_or_an_inputs_name_or_answers_no_other() {
    let desk = Desk::new();
    let upright = format!("3\n{RESTORED}");
    desk.put("upright", &upright)
        .put("twin", &upright)
        .put("2.in", RESTORED)
        .put("bare", "1 3\n2 9\n")
        .put("its-answer", "1 3\n2 9\n");
    for (paths, expected) in [
        (
            "table upright twin 2.in bare",
            "table upright twin 2.in bare",
        ),
        ("bare bare ./bare", "bare"),
        ("bare its-answer", "bare"),
    ] {
        let result = score(&desk, &format!("sunflowers --json {paths}"), "none").json(0);
        assert_eq!(names(&result).join(" "), expected);
    }
}

#[test]
fn one_note_names_the_files_that_only_their_content_made_answers() {
    let desk = Desk::new();
    desk.put("a.txt", "1 2\n3 4\n")
        .put("b.txt", "3 1\n4 2\n")
        .put("c.txt", "4 3\n2 1\n")
        .put("d.txt", "2 4\n1 3\n");
    let notes = |paths: &str, total: usize| {
        let run = score(&desk, &format!("sunflowers --json {paths}"), "none");
        assert_eq!(run.json(0)["total"], total);
        let notes = run.err.lines().filter(|line| line.contains("answer"));
        Vec::from_iter(notes.map(|line| line.parse::<Value>().unwrap()["note"].take()))
    };
    assert_eq!(
        notes("a.txt b.txt c.txt d.txt ./a.txt", 3),
        [
            "did not run 1 file whose content is another test's answer (a.txt); \
            a test needs a size line, or a name such as `NAME.in`"
        ]
    );

    desk.put("1.in", TABLE);
    for number in 1..=8 {
        desk.put(&format!("{number}.out"), RESTORED);
    }
    assert!(notes("1.in 1.out", 1).is_empty());
    assert_eq!(
        notes("1.in 1.out 2.out 3.out 4.out 5.out 6.out 7.out 8.out", 1),
        [
            "did not run 7 files whose content is another test's answer \
            (2.out, 3.out, 4.out, 5.out, 6.out and 2 more); \
            a test needs a size line, or a name such as `NAME.in`"
        ]
    );
}

#[test]
fn the_advice_for_a_folder_without_tests_works() {
    let desk = Desk::new();
    let advice_after = |start: &str| {
        let run = score(&desk, "pohlepko t", "none");
        run.fails(2, "holds no test");
        let (_, rest) = run.err.split_once(start).unwrap();
        rest.trim().replace('\\', "/")
    };

    desk.put("t/README", "Good luck!");
    assert_eq!(
        advice_after("help: "),
        "leave out t; with no path at all, the tests are generated"
    );
    score(&desk, "pohlepko", "none").exits(0);

    desk.put("t/first.txt", BOARD).put("t/tests.zip", "");
    let input = advice_after("such as ");
    assert_finds(&desk, &input, &["t/first.txt"], None);

    std::fs::remove_file(desk.path(&input)).unwrap();
    assert_eq!(advice_after("unpack "), "t/tests.zip into t");
    assert_finds(
        desk.put("t/tests/1.in", BOARD),
        "t",
        &["t/tests/1.in"],
        None,
    );
}

#[test]
fn the_advice_for_answers_that_fit_no_input_works() {
    let desk = with_boards(&["d/in/1.in"]);
    desk.put("d/out/1.out", "pohlepko");
    score(&desk, "pohlepko d/in d/out", "none").fails(2, "help: leave out d/out;");
    assert_finds(&desk, "d/in", &["1"], None);
    assert_finds(&desk, "d/in/1.in d/out/1.out", &["d/in/1.in"], None);
    desk.put("d/out/1.out", "cant");
    score(&desk, "pohlepko d/in/1.in d/out/1.out", "none").fails(2, "name only inputs");
    assert_finds(&desk, "d/in/1.in", &["d/in/1.in"], None);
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
#[cfg(unix)]
fn a_link_to_a_hidden_or_backup_folder_is_followed() {
    for store in [".store", "pool.orig", "../outside"] {
        let desk = with_boards(&["t/sample/1.in", &format!("t/{store}/1.in")]);
        desk.shell(&format!("ln -s {store} t/secret")).prints("");
        assert_finds(&desk, "t", &["t/sample/1.in", "t/secret/1.in"], None);
    }
}

#[test]
#[cfg(unix)]
fn each_real_folder_is_visited_once_and_under_its_own_name_if_it_has_one() {
    let desk = Desk::new();
    let script = "for a in {1..12}; do mkdir -p web/$a; cp board web/$a/1.in
        for b in {1..12}; do ln -s ../$b web/$a/to$b; done; done; mkdir t; ln -s ../web/1 t/in";
    desk.shell(script).prints("");
    let own_names = Vec::from_iter((1..=12).map(|folder| format!("web/{folder}/1.in")));
    assert_eq!(
        names(&score(&desk, "pohlepko --json web", "none").json(0)),
        own_names
    );
    assert_eq!(
        score(&desk, "pohlepko --json t", "none").json(0)["total"],
        12
    );
}

#[test]
#[cfg(unix)]
fn a_test_that_cannot_be_read_is_an_error_and_not_another_tasks() {
    for readable in ["t/small/1.in", "t/3/pohlepko/1.in"] {
        let desk = with_boards(&[readable]);
        // Root may read any file, but not one behind a broken link.
        desk.shell("mkdir t/large; ln -s gone t/large/1.in")
            .prints("");
        score(&desk, "pohlepko t", "none").fails(2, "cannot read t/large/1.in");
    }

    let desk = with_boards(&["t/small/1.in"]);
    desk.put("t/other/1.in", OTHER_TASK)
        .shell("ln -s gone t/other/2.in")
        .prints("");
    score(&desk, "pohlepko t", "none").fails(2, "cannot read t/other/2.in");
}

#[test]
#[cfg(unix)]
fn a_link_to_the_puzzles_folder_counts_beside_a_link_to_the_whole_contest() {
    let desk = with_boards(&["contest/p/1.in", "contest/q/1.in"]);
    desk.shell("mkdir t; ln -s ../contest t/all; ln -s ../contest/p t/pohlepko")
        .prints("");
    assert_finds(&desk, "t", &["t/pohlepko/1.in"], Some("(t/all/q/1.in)"));
}

#[test]
#[cfg(unix)]
fn a_broken_link_is_named_as_left_out() {
    let desk = with_boards(&["t/sample/1.in"]);
    desk.shell("ln -s ../gone t/secret").prints("");
    assert_leaves_out(&desk, "t", &["t/secret"]);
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
}
