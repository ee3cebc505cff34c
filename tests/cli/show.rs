use std::fs;

use crate::support::{Desk, in_repository};

#[test]
fn draws_a_board_with_its_path_and_the_cells_that_lost() {
    Desk::new().run("show pohlepko board").prints(
        "\
word: pohlepko

[p][o] n  o  c
(o)[h] o  h  o
(h)[l][e][p] o
 m  i  r [k][o]

[ ] best path   ( ) tied, but not taken
",
    );
}

#[test]
fn draws_the_given_table_beside_the_restored_one() {
    let desk = Desk::new();
    desk.run("show sunflowers -i table -o picture").prints("");
    let expected = "\
the table was turned 90° clockwise

given        restored
 4▄ 3▃ 1▁     1▁ 2▂ 3▃
 6▅ 5▅ 2▂     3▃ 5▅ 7▆
 9█ 7▆ 3▃     4▄ 6▅ 9█

low ▁▃▆█ high
";
    assert_eq!(desk.get("picture"), expected);
}

#[test]
fn the_caption_names_the_turn_as_the_statement_does() {
    let desk = Desk::new();
    let third_sample = "3\n3 7 9\n2 5 6\n1 3 4\n";
    for (table, caption) in [
        (third_sample, "the table was turned 90° anticlockwise"),
        ("2 4 3 2 1", "the table was turned 180°"),
        ("2 1 2 3 4", "the table was not turned"),
    ] {
        let run = desk.feed("show sunflowers", table);
        assert_eq!(run.exits(0).lines().next(), Some(caption));
    }
    let solved = desk.feed("sunflowers --json", third_sample).json(0);
    assert_eq!(solved["turned_clockwise"], 270);
}

#[test]
fn an_output_named_svg_gets_svg_unless_a_format_is_given() {
    let desk = Desk::new();
    let note = "note: despite its name, board.SVG gets plain text";
    for (flag, start, note) in [("", "<svg ", None), ("-f text", "word: ", Some(note))] {
        let run = desk.run(&format!("show pohlepko board -o board.SVG {flag}"));
        assert_eq!(run.exits(0), "");
        assert_eq!(run.err.lines().next(), note);
        assert!(desk.get("board.SVG").starts_with(start));
    }
}

#[test]
fn every_size_fits_a_pipe_or_2_mib_and_an_overview_says_so() {
    let desk = Desk::new();
    let boards = [
        "1", "26", "33x26", "34x26", "27", "50", "51", "120", "1x5000", "5000x1", "1500",
    ];
    let boards = boards.map(|size| ("pohlepko", "mostly-a", size));
    let tables = ["1", "6", "7", "12", "13", "16", "17", "50", "120", "1000"];
    let tables = tables
        .into_iter()
        .flat_map(|size| ["turn-90", "repeated"].map(|shape| ("sunflowers", shape, size)));
    for (puzzle, shape, size) in boards.into_iter().chain(tables) {
        desk.run(&format!(
            "generate {puzzle} --shape {shape} --size {size} --seed 1 -o input"
        ))
        .prints("");
        let first_row = desk.get("input").lines().nth(1).unwrap().to_owned();
        let text_run = desk.run(&format!("show {puzzle} input"));
        let svg_run = desk.run(&format!("show {puzzle} input -f svg"));
        let text = text_run.exits(0);
        let svg = svg_run.exits(0);
        assert!(
            text.lines().count() <= 40 && text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        assert!(svg.len() < 2 << 20 && svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));

        let labels: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
        assert!(
            text.contains("overview of") || labels.contains(&first_row.replace(' ', "")),
            "{text}"
        );
        assert_ne!(
            svg.contains("overview of"),
            svg.contains(r#"rx="4""#),
            "{size}"
        );
    }
}

#[test]
fn an_overview_keeps_the_path() {
    let desk = Desk::new();
    desk.run("generate pohlepko --shape long-tie-down --size 900 --seed 1 -o input")
        .prints("");
    let run = desk.run("show pohlepko input");
    let rows: Vec<&str> = run
        .exits(0)
        .lines()
        .skip(2)
        .take_while(|line| !line.is_empty())
        .collect();
    assert!(
        rows.iter().all(|row| row.starts_with("██")) && rows[0].ends_with("░░"),
        "{}",
        run.out
    );
    assert_eq!(rows[rows.len() - 1], "██".repeat(rows.len()));
}

#[test]
#[cfg(unix)]
fn an_overview_fits_the_terminal() {
    let desk = Desk::new();
    desk.run("generate pohlepko --size 900 --seed 1 -o input")
        .prints("");
    let screen = Desk::on_terminal(desk.command("show pohlepko input"), "");
    assert!((20..24).contains(&screen.lines().count()), "{screen}");
}

#[test]
fn the_pictures_in_assets_are_up_to_date() {
    let desk = Desk::new();
    for puzzle in ["pohlepko", "sunflowers"] {
        let asset = |ending| {
            fs::read_to_string(in_repository(&format!("assets/{puzzle}.{ending}"))).unwrap()
        };
        assert!(
            desk.feed(&format!("show {puzzle} -f svg"), asset("txt"))
                .exits(0)
                .lines()
                .eq(asset("svg").lines()),
            "run: gridpuzzles show {puzzle} assets/{puzzle}.txt -f svg -o assets/{puzzle}.svg"
        );
    }
}
