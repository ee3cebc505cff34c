use crate::support::Desk;

#[test]
fn accepts_the_judges_forms_up_to_their_bounds() {
    let desk = Desk::new();
    desk.run("validate pohlepko board").prints("board: valid\n");
    desk.feed("validate pohlepko --judge cses", "2\nAZ\nZA\n")
        .prints("<stdin>: valid\n");
    desk.feed("validate sunflowers -", "2\n1 2\n2 1000000000\n")
        .prints("<stdin>: valid\n");
}

#[test]
fn names_the_first_fault_and_its_place() {
    let desk = Desk::new();
    for (arguments, input, place, cause) in [
        ("pohlepko", "", "1:1", "found the end of the file"),
        ("pohlepko", "\u{feff}1 1\na\n", "1:1", "byte-order mark"),
        ("pohlepko", "2 1\r\na\r\n7\r\n", "1:4", "carriage return"),
        ("pohlepko", "1  1\na\n", "1:3", "found a space"),
        ("pohlepko", "1\t1\na\n", "1:2", "found a tab"),
        ("pohlepko", "01 1\na\n", "1:1", "leading zero"),
        ("pohlepko", "11\na\n", "1:3", "expected a space"),
        ("pohlepko", "1 2001\n", "1:3", "from 1 to 2,000"),
        ("pohlepko", "1 1\na", "2:2", "final newline"),
        ("pohlepko", "1 1\na \n", "2:2", "found a space"),
        ("pohlepko", "1 1\na\n\n", "3:1", "blank line"),
        ("pohlepko", "1 2\naB\n", "2:2", "from a to z"),
        ("pohlepko", "1 2\na\n", "2:2", "found the end of the line"),
        ("pohlepko", "title\n1 1\na\n", "1:1", "expected the size"),
        ("pohlepko --judge cses", "1 1\nA\n", "1:2", "found a space"),
        ("pohlepko --judge cses", "1\na\n", "2:1", "from A to Z"),
        ("pohlepko --judge cses", "3001\n", "1:1", "3,000"),
        ("sunflowers", "1\n7\n", "1:1", "from 2 to 100"),
        ("sunflowers", "101\n", "1:1", "from 2 to 100"),
        (
            "sunflowers",
            "2\n0 1\n2 3\n",
            "2:1",
            "from 1 to 1,000,000,000",
        ),
        (
            "sunflowers",
            "2\n1 2\n3 1000000001\n",
            "3:3",
            "1,000,000,000",
        ),
        (
            "sunflowers",
            "2\n1 2\n3 99999999999999999999\n",
            "3:3",
            "1,000,000,000",
        ),
        ("sunflowers", "2\n1 02\n3 4\n", "2:3", "leading zero"),
        (
            "sunflowers",
            "2\n1 2 3\n4\n",
            "2:4",
            "expected the end of the line",
        ),
    ] {
        let run = desk.feed(&format!("validate {arguments}"), input);
        run.fails(1, cause);
        run.fails(1, &format!("<stdin>:{place}\n"));
    }
    desk.feed("validate sunflowers", "2\n1 2\n4 3\n")
        .fails(1, "no turn puts the table in order");
    desk.feed("validate pohlepko", "1 2\r\nab\r\n")
        .fails(1, "help: save the file with LF line ends");
}

#[test]
fn goes_on_to_the_next_file_and_exits_with_the_worst_code() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("validate pohlepko table board").exits(1),
        "board: valid\n"
    );
    let run = desk.run("validate pohlepko missing table board");
    assert_eq!(run.exits(2), "board: valid\n");
    assert!(
        run.err.contains("cannot read missing") && run.err.contains("table:1:2"),
        "{run:?}"
    );
}

#[test]
fn a_subtask_adds_its_rule() {
    let desk = Desk::new();
    let words = "validate pohlepko --subtask no-ties";
    desk.feed(words, "2 3\nabc\ncda\n")
        .prints("<stdin>: valid\n");
    let run = desk.feed(words, "3 3\nabc\ncda\nbaa\n");
    run.fails(
        1,
        "the letters right of and below row 2, column 2 are both `a`",
    );
    run.fails(1, "<stdin>:3:2\n");
    desk.run("validate pohlepko --subtask easy")
        .fails(2, "possible values: no-ties");
    desk.run("stress sunflowers --subtask no-ties -- true")
        .fails(2, "it has none");
}

#[test]
fn a_judge_must_set_the_puzzle() {
    Desk::new()
        .run("validate sunflowers --judge cses table")
        .fails(2, "use --judge ccc");
}
