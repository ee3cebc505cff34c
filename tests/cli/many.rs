//! Several files in one call.

use serde_json::{Value, json};

use crate::support::{BOARD, Desk, TABLE};

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_line_of_text_starts_with_its_files_name() {
    let desk = Desk::new();
    desk.put("é 1", "1\n7\n")
        .feed("sunflowers table - 'é 1'", "1 8")
        .prints("table:1 2 3\ntable:3 5 7\ntable:4 6 9\n-:8\né 1:7\n");
    desk.run("pohlepko -H -i board").prints("board:pohlepko\n");
    desk.run("generate sunflowers --size 300 --seed 1 -o large")
        .prints("");
    let named = desk
        .run("sunflowers large")
        .out
        .lines()
        .map(|row| format!("large:{row}\n"))
        .collect::<String>();
    desk.run("sunflowers --with-filename large").prints(&named);
}

#[test]
fn a_bad_file_is_named_and_does_not_stop_the_rest() {
    let desk = Desk::new();
    desk.put("titled", format!("title\n{BOARD}"));
    assert_eq!(
        desk.run("pohlepko table board").exits(1),
        "board:pohlepko\n"
    );
    let run = desk.run("pohlepko missing table titled");
    assert_eq!(run.exits(2), "titled:pohlepko\n");
    for said in [
        "cannot read missing",
        "--> table:2:1",
        "note: titled: skipped",
    ] {
        assert!(run.err.contains(said), "{run:?}");
    }
}

#[test]
fn json_has_a_line_for_each_file_and_notes_are_json_too() {
    let desk = Desk::new();
    desk.put("bad", "title\n2 2\nab\nc\n");
    let run = desk.feed("pohlepko --json - bad missing", "2 2 ab cd");
    let expected = r#"{"file":"-","puzzle":"pohlepko","rows":2,"columns":2,"word":"abd","moves":"RD"}
{"file":"bad","error":{"kind":"shape","message":"row 2 has 1 letter, expected 2","line":4,"column":2}}
{"file":"missing","error":{"kind":"io","#;
    assert!(
        run.exits(2).starts_with(expected) && objects(&run.out).len() == 3,
        "{run:?}"
    );
    let note = "skipped 1 title line: `title`";
    assert_eq!(objects(&run.err), [json!({"file": "bad", "note": note})]);
    for words in ["pohlepko --json bad", "check pohlepko --json bad board"] {
        assert_eq!(objects(&desk.run(words).err)[0], json!({"note": note}));
    }
    let table = desk.run("sunflowers -H --json table").json(0);
    assert!(table["file"] == "table" && table["table"][2][2] == 9);
}

#[test]
fn the_output_holds_what_standard_output_would_and_is_never_an_input() {
    let desk = Desk::new();
    for format in ["text", "json"] {
        let words = format!("pohlepko -f {format} board table board");
        desk.run(&format!("{words} -o out")).exits(1);
        assert_eq!(desk.get("out"), desk.run(&words).out);
    }
    for words in [
        "board table -o ./table",
        "-H table -o table",
        "board new -o new",
    ] {
        desk.run(&format!("pohlepko {words}"))
            .fails(2, "which this command also reads");
    }
    #[cfg(unix)]
    for script in [
        "ln -s table link; gridpuzzles pohlepko board table -o link",
        "gridpuzzles pohlepko board - -o table < table",
    ] {
        desk.shell(script).fails(2, "which this command also reads");
    }
    assert_eq!(desk.get("table"), TABLE);
}

#[test]
fn errors_that_go_into_a_json_file_are_counted_on_standard_error() {
    let desk = Desk::new();
    let run = desk.run("pohlepko --json missing board table -o results.json");
    assert_eq!(run.exits(2), "");
    let note = "2 of 3 files failed; the errors are in results.json";
    assert_eq!(objects(&run.err), [json!({"note": note})]);
    desk.run("pohlepko --json board board -o results.json")
        .prints("");
}

#[test]
fn in_text_the_old_output_stays_unless_an_input_was_solved() {
    let desk = Desk::new();
    desk.put("out", "precious");
    for (inputs, code) in [("nope1 nope2", 2), ("-H table", 1), ("table table", 1)] {
        for output in ["out", "new"] {
            desk.run(&format!("pohlepko {inputs} -o {output}"))
                .fails(code, "error");
        }
    }
    #[cfg(unix)]
    desk.shell("ln -s out link; gridpuzzles pohlepko nope1 nope2 -o link")
        .fails(2, "cannot read nope2");
    assert_eq!(desk.get("out"), "precious");
    assert!(!desk.path("new").exists());

    desk.run("pohlepko nope board table -o out").exits(2);
    assert_eq!(desk.get("out"), "board:pohlepko\n");
}

#[test]
#[cfg(unix)]
fn a_name_never_breaks_a_line() {
    let desk = Desk::new();
    desk.put("a\n\x1b\tb", BOARD)
        .run("pohlepko -H 'a\n\x1b\tb'")
        .prints("a<U+000A><U+001B><U+0009>b:pohlepko\n");
    assert_eq!(
        desk.run("pohlepko -H --json 'a\n\x1b\tb'").json(0)["file"],
        "a\n\x1b\tb"
    );
}

#[test]
#[cfg(unix)]
fn score_escapes_a_tab_in_a_path_as_text_and_keeps_it_in_json() {
    let desk = Desk::new();
    desk.put("t/a\tb.in", BOARD).put("t/c\td/1.in", BOARD);
    let run = desk.run("score pohlepko t --time-limit 60 -- echo x");
    assert!(run.exits(1).starts_with("a<U+0009>b: wrong"), "{run:?}");
    assert!(run.out.contains("left out: t/c<U+0009>d\n"), "{run:?}");

    let result = desk
        .run("score pohlepko t --json --time-limit 60 -- echo x")
        .json(1);
    assert_eq!(result["left_out"][0], "t/c\td");
    assert_eq!(result["tests"][0]["name"], "a\tb");
}

#[test]
#[cfg(target_os = "linux")]
fn json_spells_out_the_bytes_of_a_name_that_are_not_utf8() {
    let desk = Desk::new();
    let with_name = |script: &str| desk.shell(&format!(r"name=$'é\xD5'; {script}"));
    let spelled = "é<0xD5>";

    let run = with_name("(echo title; cat board) > $name; gridpuzzles pohlepko -H --json $name");
    assert_eq!(run.json(0)["file"], spelled);
    let note: Value = run.err.parse().unwrap();
    assert_eq!(note["file"], spelled);

    let run = with_name("gridpuzzles sunflowers -H --json $name");
    assert_eq!(run.json(1)["file"], spelled);
    let run = with_name("gridpuzzles score pohlepko --json --time-limit 60 $name -- true");
    assert_eq!(run.json(1)["tests"][0]["name"], spelled);
    let run = with_name("gridpuzzles stress pohlepko --json --time-limit 60 --save $name -- true");
    assert_eq!(run.json(1)["saved"], spelled);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_and_descriptors_do_not_grow_with_the_number_of_files() {
    let desk = Desk::new();
    desk.run("generate sunflowers --size 100 --seed 1 -o t")
        .prints("");
    let files = "t ".repeat(2000);
    desk.shell(&format!(
        "ulimit -n 16 -v 50000; gridpuzzles sunflowers --json --mmap always {files} | wc -l"
    ))
    .prints("2000\n");
}
