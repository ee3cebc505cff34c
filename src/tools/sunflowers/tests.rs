//! Checks views and diagnoses against a plain rotation.

use proptest::prelude::*;

use super::Sunflowers;
use super::view::Restored;
use crate::sunflowers::tests::{Table, cells, ordered_table, rows_text, text, turned};
use crate::testing::{lines_of, seeded};
use crate::tools::puzzle::{Puzzle, whole_grid};
use crate::tools::testing::{Claims, botched, diagnosis};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_view_and_the_answer_undo_every_turn(table in ordered_table(1..50)) {
        for quarters in 0..4 {
            let input = text(&turned(&table, quarters));
            let grid = Sunflowers.read(&mut lines_of(&input)).unwrap();
            let restored = Restored::new(&grid);
            for at in grid.size().positions() {
                prop_assert_eq!(restored.height(at), table[at.row][at.column]);
            }
            let answer = Sunflowers.answer(&mut lines_of(&input), whole_grid()).unwrap();
            prop_assert!(answer == rows_text(&table).as_bytes());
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
        let side = table.len();
        let right = cells(&table);
        let words = |line: &str| Vec::from_iter(line.split_whitespace().map(str::to_owned));
        let mut rows = Vec::from_iter(output.lines().map(words).filter(|row| !row.is_empty()));
        let given = turned(&table, quarters);
        let Some(said) = diagnosis(&Sunflowers, &text(&given), &output) else {
            prop_assert_eq!(rows, right);
            return Ok(());
        };
        let number = |text: &str| text.parse::<usize>().unwrap();
        let mut claims = Claims::of(&said);
        if let Some([sequel]) = claims.take("^the size line is printed(, and below it|; the answer is only the rows)") {
            prop_assert_eq!(rows.remove(0), [side.to_string()]);
            prop_assert_eq!(sequel.starts_with(','), rows != right, "{}", said);
        }
        let found = rows.concat();
        let wanted = right.concat();
        let is_view = |table: &Table| found != wanted && (0..4).any(|turn| cells(&turned(table, turn)).concat() == found);
        let mut names_a_wrong_height = claims.has(r"the input needs (?:no turn|a turn of \d+°(?: \w*clockwise)?)");
        if let Some([line, count]) = claims.take(r"the tokens are right, but not the line breaks: line (\d+) has (\d+) tokens?, expected \d+") {
            prop_assert_eq!(&found, &wanted);
            prop_assert_eq!(words(output.lines().nth(number(line) - 1).unwrap()).len(), number(count));
        }
        if let Some([row, column, token, height]) = claims.take(r"row (\d+), column (\d+) is `(.*?)`, expected (\d+)") {
            let cell = |rows: &[Vec<String>]| rows[number(row) - 1][number(column) - 1].clone();
            prop_assert!(cell(&rows) == token && cell(&right) == height && token != height, "{said}");
            names_a_wrong_height = true;
        }
        if let Some([at, token, height]) = claims.take(r"token (\d+) is `(.*?)`, expected (\d+)") {
            prop_assert!(found[number(at) - 1] == token && wanted[number(at) - 1] == height, "{said}");
            names_a_wrong_height = true;
        }
        if let Some([row, count]) = claims.take(r"row (\d+) has (\d+) \w+, expected \d+") {
            prop_assert!(rows[number(row) - 1].len() == number(count) && number(count) != side);
        }
        if let Some([count]) = claims.take(r"the output has (\d+) rows?, expected \d+") {
            prop_assert!(rows.len() == number(count) && rows.len() != side);
        }
        let is_mirrored = is_view(&table.iter().rev().cloned().collect());
        for (pattern, is_true) in [
            ("rows are missing:", right.starts_with(&rows)),
            ("extra output after the right table: `.*`", rows.starts_with(&right) && rows != right),
            ("extra output:", found.len() > wanted.len()),
            ("the table is not turned", found == cells(&given).concat() && found != wanted),
            ("the table is turned the wrong way, by [^;]+", is_view(&table)),
            ("the table is turned by [^,]+, but", is_view(&table)),
            ("the table is mirrored [^;]+", is_mirrored),
            ("the table is transposed, as by a flip instead of a turn", is_mirrored),
            ("the output is empty", found.is_empty()),
        ] {
            prop_assert!(!claims.has(pattern) || is_true, "{said}");
        }
        claims.assert_all_recognised();
        let differ = |found: &[String], wanted: &[String]| found.iter().zip(wanted).any(|(a, b)| a != b);
        let is_wrong_in_place = rows.iter().zip(&right).any(|(row, right)| differ(row, right));
        let is_wrong_in_order = differ(&found, &wanted);
        let has_wrong_height = is_wrong_in_order && (is_wrong_in_place || rows.len() != side);
        prop_assert!(names_a_wrong_height || !has_wrong_height, "{said}");
    }
}
