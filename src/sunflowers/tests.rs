use std::collections::BTreeSet;

use fearless_simd::Level;
use proptest::collection::vec;
use proptest::prelude::*;

use super::Sunflowers;
use super::parse::parse;
use super::parse_simd::take_heights;
use super::solve::solve;
use super::view::Restored;
use super::write::write;
use crate::error::{ErrorKind, Result};
use crate::input::RowFormat;
use crate::output::Format;
use crate::testing::{
    any_width, assert_refused, botched, claim, cuts, diagnosis, in_one_format, levels, lines_of,
    mutated, parse_every_way, saved_anyhow, seeded,
};
use crate::tools::puzzle::{Puzzle, any_size};

type Table = Vec<Vec<u32>>;

fn turned(table: &Table, quarters: usize) -> Table {
    (0..quarters).fold(table.clone(), |table, _| {
        (0..table.len())
            .map(|column| table.iter().rev().map(|row| row[column]).collect())
            .collect()
    })
}

fn cells(table: &Table) -> Vec<Vec<String>> {
    table
        .iter()
        .map(|row| row.iter().map(u32::to_string).collect())
        .collect()
}

fn rows_text(table: &Table) -> String {
    cells(table)
        .iter()
        .map(|row| row.join(" ") + "\n")
        .collect()
}

fn text(table: &Table) -> Vec<u8> {
    format!("{}\n{}", table.len(), rows_text(table)).into_bytes()
}

fn parsed(bytes: &[u8], cuts: &[usize]) -> Result<Table> {
    parse_every_way(bytes, cuts, |lines, level| {
        Ok(parse(lines, level, |_| Ok(()))?
            .rows
            .rows()
            .map(<[u32]>::to_vec)
            .collect())
    })
}

fn answer(input: &[u8], level: Level, format: Format) -> String {
    let mut out = Vec::new();
    write(
        &solve(&mut lines_of(input), level, any_size).unwrap(),
        format,
        &mut out,
    )
    .unwrap();
    String::from_utf8(out).unwrap()
}

fn assert_round_trips(table: &Table) {
    let (side, rows, json_rows) = (
        table.len(),
        rows_text(table),
        serde_json::to_string(table).unwrap(),
    );
    for quarters in 0..4 {
        let input = text(&turned(table, quarters));
        for level in levels() {
            assert!(
                answer(&input, level, Format::Text) == rows,
                "{quarters} {level:?}"
            );
        }
        let degrees = if side == 1 { 0 } else { 90 * quarters };
        let head = format!(r#""puzzle":"sunflowers","size":{side},"turned_clockwise":{degrees}"#);
        assert!(
            answer(&input, Level::new(), Format::Json)
                == format!("{{{head},\"table\":{json_rows}}}\n")
        );
        assert!(crate::sunflowers(&input).as_ref() == Ok(table));
        let grid = Sunflowers.read(&mut lines_of(&input)).unwrap();
        let plain = Restored::new(&grid);
        assert!(
            grid.size()
                .positions()
                .all(|at| plain.height(at) == table[at.row][at.column])
        );
        assert!(Sunflowers.answer(&mut lines_of(&input)).unwrap() == rows.as_bytes());
    }
}

/// Tables in order, whose rows hold numbers of many widths.
fn ordered_table(sides: std::ops::Range<usize>) -> impl Strategy<Value = Table> {
    sides.prop_flat_map(|side| {
        vec(any_width(), 3 * side).prop_map(move |drawn| {
            // The small numbers make up for those drawn twice.
            let heights = Vec::from_iter(BTreeSet::from_iter(
                drawn.into_iter().chain(0..3 * side as u32),
            ));
            let from_top = heights.len() - (3 * side - 2);
            (0..side)
                .map(|r| (0..side).map(|c| heights[from_top + r + 2 * c]).collect())
                .collect()
        })
    })
}

#[test]
fn a_table_large_enough_for_two_threads_round_trips() {
    let side = super::write::PARALLEL_SIDE as u32 + 3;
    assert_round_trips(
        &(0..side)
            .map(|r| (0..side).map(|c| r * r * r + c * c).collect())
            .collect(),
    );
}

#[test]
fn the_vector_path_takes_long_runs_of_every_width_and_stops_at_the_limit() {
    for (level, separator) in levels()
        .into_iter()
        .flat_map(|level| [" ", ",", "\t", ", "].map(|separator| (level, separator)))
    {
        let take = |cells: &[String]| {
            let (line, mut heights) = (cells.join(separator).into_bytes(), Vec::new());
            take_heights(level, &RowFormat::of(&line).unwrap(), &line, &mut heights)
                .then_some(heights)
        };
        for first in (1..10)
            .map(|power| 10_u32.pow(power) - 10)
            .chain([u32::MAX - 39])
        {
            let heights: Vec<u32> = (0..40).map(|step| first + step).collect();
            assert_eq!(take(&cells(&vec![heights.clone()])[0]), Some(heights));
        }
        for too_large in ["4294967296", "4300000000", "9999999999"] {
            for at in 0..24 {
                let mut line = vec![u32::MAX.to_string(); 24];
                line[at] = too_large.to_owned();
                assert_eq!(take(&line), None);
            }
        }
    }
}

#[test]
fn errors_name_their_kind_place_and_cause() {
    for (input, kind, line, column, cause) in [
        (
            "2\n1 2\n3\n",
            ErrorKind::Rows,
            3,
            2,
            "row 2 has 1 height, expected 2",
        ),
        (
            "2\n1 2 3\n4 5\n",
            ErrorKind::Rows,
            2,
            5,
            "row 1 has 3 heights",
        ),
        (
            "2\n1,2,3\n4\n",
            ErrorKind::Rows,
            2,
            5,
            "row 1 has 3 heights",
        ),
        ("1 2\n3\n4\n", ErrorKind::Rows, 2, 2, "row 2 has 1 height"),
        (
            "2\n1 2 3\n4\nthe end\n",
            ErrorKind::Rows,
            4,
            1,
            "after the last row",
        ),
        (
            "2\n1 2\n3 4\n1\n5\n",
            ErrorKind::Rows,
            4,
            1,
            "several tables",
        ),
        (
            "1,000 2,000\n3,000 4,000\n",
            ErrorKind::Rows,
            1,
            1,
            "thousands",
        ),
        (
            "2\n1\u{202f}000 2\n3 4\n",
            ErrorKind::Rows,
            2,
            7,
            "thousands",
        ),
        (
            "2\n\"1,000\";\"2,000\"\n",
            ErrorKind::Cell,
            2,
            3,
            "thousands",
        ),
        ("2\n\"1 2\"\n", ErrorKind::Cell, 2, 3, "inside quotes"),
        ("2\n1 \" 2\n3 4\n", ErrorKind::Cell, 2, 3, "never closed"),
        ("2\n+1 2\n", ErrorKind::Cell, 2, 1, "sign"),
        ("-1 2\n3 4\n5 6\n", ErrorKind::Cell, 1, 1, "negative"),
        ("2\n1 1E-09\n", ErrorKind::Cell, 2, 4, "whole number"),
        ("2\n,1,2\n", ErrorKind::Cell, 2, 1, "empty cell"),
        ("2\n\"1\"2\n", ErrorKind::Cell, 2, 3, "closing quote"),
        ("2.0\n1 2\n3 4\n", ErrorKind::Size, 1, 2, "decimal"),
        ("2\n", ErrorKind::Rows, 1, 1, "after 0 rows"),
        ("2 1 2 3", ErrorKind::Rows, 1, 1, "3 heights, expected 4"),
        ("2 5 qwert yuiop", ErrorKind::Cell, 1, 5, "pohlepko"),
        ("20002000\nabc\n", ErrorKind::Cell, 2, 1, "pohlepko"),
        (
            "1\n99999999999999999999999\n",
            ErrorKind::Limit,
            2,
            1,
            "4,294,967,295",
        ),
        (
            &format!("{}\n1\n", "1 ".repeat(20_001)),
            ErrorKind::Limit,
            1,
            1,
            "20,000",
        ),
    ] {
        assert_refused(parsed(input.as_bytes(), &[1]), (kind, line, column), cause);
    }
}

#[test]
fn a_height_is_read_from_its_digits_wherever_its_value_is_whole() {
    let read =
        |cell: &str| parsed(format!("1\n{cell}\n").as_bytes(), &[3]).map(|table| table[0][0]);
    let long = format!("0.{}4e71", "0".repeat(70));
    for (cell, height) in [
        ("4.0", 4),
        ("4.", 4),
        (".4e1", 4),
        ("40e-1", 4),
        ("4.0000", 4),
        (&long, 4),
        ("0.000", 0),
        ("0e99999999999999999999", 0),
        ("4.00E+03", 4000),
        ("4.000e3", 4000),
        ("4000.000", 4000),
        ("\"4,000\"", 4000),
        ("\"4,000.00\",", 4000),
        ("4.294967295000000000e+09", u32::MAX),
        ("\"4,294,967,295\"", u32::MAX),
    ] {
        assert_eq!(read(cell), Ok(height), "{cell}");
    }
    for (cell, cause) in [
        ("4.000", "thousands"),
        ("4.000.000", "thousands"),
        ("\"4,000\";", "decimal comma"),
        ("\"4,00\"", "decimal comma"),
        ("\"4000,000\"", "decimal comma"),
        ("\"0,000\"", "decimal comma"),
        ("4.0000000000000000000000001", "not a whole"),
        ("4e-99999999999999999999", "not a whole"),
        ("4e", "not a whole"),
        ("4.0.0", "not a whole"),
        ("4e1e1", "not a whole"),
        (".", "not a digit"),
        ("e1", "not a digit"),
        ("4.294967296e9", "limit"),
        ("1e99999999999999999999", "limit"),
    ] {
        assert!(read(cell).unwrap_err().message.contains(cause), "{cell}");
    }
}

#[test]
fn words_under_the_size_are_not_taken_for_the_other_puzzle() {
    assert_eq!(
        parsed(b"2\nMy table\n1 2\n3 4\n", &[1])
            .unwrap_err()
            .message,
        "`M` is not a digit"
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn round_trips_in_all_four_turns(table in ordered_table(1..50)) {
        assert_round_trips(&table);
    }

    #[test]
    fn one_mistyped_height_is_named(
        table in ordered_table(3..12),
        quarters in 0..4_usize,
        height in any_width(),
    ) {
        let given = turned(&table, quarters);
        let grows = |table: &Table| table.iter().all(|row| row.is_sorted_by(|a, b| a < b));
        for (row, column) in (0..given.len().pow(2)).map(|at| (at / given.len(), at % given.len())) {
            let mut given = given.clone();
            given[row][column] = height;
            let back = turned(&given, 4 - quarters);
            let columns = turned(&back, 3);
            match crate::sunflowers(&text(&given)) {
                Ok(restored) => prop_assert!(restored == back && grows(&back) && grows(&columns)),
                Err(error) => {
                    let cell = format!("row {}, column {} has {height}", row + 1, column + 1);
                    prop_assert!(error.message.contains(&cell), "{cell}: {error}");
                    prop_assert!(!grows(&back) || !grows(&columns));
                }
            }
        }
    }

    #[test]
    fn any_mix_of_forms_gives_the_clean_table(
        (table, input) in (ordered_table(2..14), 0..3, 0..14_usize).prop_flat_map(|(table, form, width)| {
            let mut lines = cells(&table);
            lines.iter_mut().flatten().for_each(|cell| *cell = format!("{cell:0>width$}"));
            if form > 0 {
                lines.insert(0, vec![table.len().to_string()]);
            }
            (Just(table), saved_anyhow(if form == 2 { vec![lines.concat()] } else { lines }))
        }),
        cuts in cuts(),
    ) {
        prop_assert_eq!(parsed(&input, &cuts), Ok(table));
    }

    #[test]
    fn two_halves_in_order_are_not_yet_a_table_in_order(
        table in ordered_table(6..12),
        at in any::<prop::sample::Index>(),
        mirrored in any::<bool>(),
    ) {
        let (mut table, at) = (table.clone(), 1 + at.index(table.len() - 1));
        if mirrored {
            table[at..].iter_mut().for_each(|row| row.reverse());
        } else {
            table.rotate_left(at);
        }
        prop_assert_eq!(crate::sunflowers(&text(&table)).unwrap_err().kind, ErrorKind::Order);
    }

    #[test]
    fn rows_may_wrap_anywhere(table in ordered_table(1..14), breaks in vec(any::<bool>(), 1..20)) {
        let mut input = format!("{}\n", table.len());
        for (cell, &ends_line) in cells(&table).concat().iter().zip(breaks.iter().cycle()) {
            input += cell;
            input += if ends_line { "\r\n" } else { " " };
        }
        prop_assert_eq!(parsed(input.as_bytes(), &[7]), Ok(table));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn all_paths_agree_on_damaged_input(
        input in prop_oneof![
            2 => ordered_table(1..5).prop_flat_map(|table| mutated(text(&table))),
            2 => (any_width(), 9..22_u32).prop_flat_map(|(first, side)| {
                let row = |r| (0..side).map(|c| first / 2 + r + c).collect();
                mutated(text(&(0..side).map(row).collect()))
            }),
            4 => (any_width(), 1..22_u32).prop_flat_map(|(first, side)| {
                let row = |r| (0..side).map(|c| first / 2 + r + c).collect();
                in_one_format(format!("{side}\n"), cells(&(0..side).map(row).collect())).prop_flat_map(mutated)
            }),
            1 => vec(any::<u8>(), 0..40),
        ],
        cuts in cuts(),
    ) {
        match (parsed(&input, &cuts), crate::sunflowers(&input)) {
            (Ok(given), Ok(restored)) => prop_assert!((0..4).any(|turn| turned(&restored, turn) == given)),
            (Ok(_), Err(error)) => prop_assert_eq!(error.kind, ErrorKind::Order),
            (Err(error), solved) => prop_assert_eq!(solved, Err(error)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_claim_of_a_diagnosis_is_true_and_no_wrong_height_is_hidden(
        (table, quarters, output) in (ordered_table(1..4), 0..4_usize, 0..8_usize, any::<bool>(), 0..3_usize)
            .prop_flat_map(|(table, quarters, view, with_size, dropped)| {
                let mut shown = turned(&table, view % 4 * (view % 2));
                if view == 7 {
                    shown.reverse();
                }
                shown.truncate(table.len() - dropped / 2);
                let size = if with_size { format!("{}\n", table.len()) } else { String::new() };
                (Just(table), Just(quarters), botched(size + &rows_text(&shown), &["", " ", "\n", "\n\n", "7", "x"]))
            }),
    ) {
        let (side, right) = (table.len(), cells(&table));
        let words = |line: &str| Vec::from_iter(line.split_whitespace().map(str::to_owned));
        let mut rows = Vec::from_iter(output.lines().map(words).filter(|row| !row.is_empty()));
        let given = turned(&table, quarters);
        let Some(said) = diagnosis(&Sunflowers, &text(&given), &output) else {
            prop_assert_eq!(rows, right);
            return Ok(());
        };
        let number = |text: &str| text.parse::<usize>().unwrap();
        if said.starts_with("the size line is printed") {
            prop_assert_eq!(rows.remove(0), [side.to_string()]);
            prop_assert_eq!(said.contains("below it"), rows != right, "{}", said);
        }
        let (found, wanted) = (rows.concat(), right.concat());
        let is_view = |table: &Table| (0..4).any(|turn| cells(&turned(table, turn)).concat() == found);
        let mut names_a_wrong_height = said.contains("the table is");
        if let Some([line, count]) = claim(&said, r"line breaks: line (\d+) has (\d+)") {
            prop_assert_eq!(&found, &wanted);
            prop_assert_eq!(words(output.lines().nth(number(line) - 1).unwrap()).len(), number(count));
        }
        if let Some([row, column, token, height]) = claim(&said, r"row (\d+), column (\d+) is `(.*?)`, expected (\d+)") {
            let cell = |rows: &[Vec<String>]| rows[number(row) - 1][number(column) - 1].clone();
            prop_assert!(cell(&rows) == token && cell(&right) == height && token != height, "{said}");
            names_a_wrong_height = true;
        }
        if let Some([at, token, height]) = claim(&said, r"token (\d+) is `(.*?)`, expected (\d+)") {
            prop_assert!(found[number(at) - 1] == token && wanted[number(at) - 1] == height, "{said}");
            names_a_wrong_height = true;
        }
        if let Some([row, count]) = claim(&said, r"row (\d+) has (\d+)") {
            prop_assert!(rows[number(row) - 1].len() == number(count) && number(count) != side);
        }
        if let Some([count]) = claim(&said, r"the output has (\d+) row") {
            prop_assert!(rows.len() == number(count) && rows.len() != side);
        }
        for (words, is_true) in [
            ("rows are missing", right.starts_with(&rows)),
            ("after the right table", rows.starts_with(&right)),
            ("extra output", found.len() > wanted.len()),
            ("is not turned", found == cells(&given).concat() && found != wanted),
            ("the wrong way", is_view(&table) && found != wanted),
            ("mirrored", is_view(&table.iter().rev().cloned().collect()) && found != wanted),
            ("transposed", is_view(&table.iter().rev().cloned().collect()) && found != wanted),
            ("empty", found.is_empty()),
        ] {
            prop_assert!(is_true || !said.contains(words), "{said}");
        }
        let differ = |found: &[String], wanted: &[String]| found.iter().zip(wanted).any(|(a, b)| a != b);
        let is_wrong_in_place = rows.iter().zip(&right).any(|(row, right)| differ(row, right));
        let is_wrong_in_order = differ(&found, &wanted);
        let has_wrong_height = is_wrong_in_order && (is_wrong_in_place || rows.len() != side);
        prop_assert!(names_a_wrong_height || !has_wrong_height, "{said}");
    }
}
