//! The solver against a plain rotation, and the SIMD parser against the plain one.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::parse::parse;
use super::parse_simd::take_heights;
use crate::error::{ErrorKind, Result};
use crate::input::RowFormat;
use crate::testing::{
    any_width, assert_refused, cuts, in_one_format, levels, mutated, parse_every_way, saved_anyhow,
    seeded,
};

pub(crate) type Table = Vec<Vec<u32>>;

pub(crate) fn turned(table: &Table, quarters: usize) -> Table {
    (0..quarters).fold(table.clone(), |table, _| {
        (0..table.len())
            .map(|column| table.iter().rev().map(|row| row[column]).collect())
            .collect()
    })
}

pub(crate) fn cells(table: &Table) -> Vec<Vec<String>> {
    table
        .iter()
        .map(|row| row.iter().map(u32::to_string).collect())
        .collect()
}

pub(crate) fn rows_text(table: &Table) -> String {
    cells(table)
        .iter()
        .map(|row| row.join(" ") + "\n")
        .collect()
}

pub(crate) fn text(table: &Table) -> Vec<u8> {
    format!("{}\n{}", table.len(), rows_text(table)).into_bytes()
}

fn parsed(bytes: &[u8], cuts: &[usize]) -> Result<Table> {
    parse_every_way(bytes, cuts, |lines, options| {
        let table = parse(lines, options)?;
        Ok(table.rows.rows().map(<[u32]>::to_vec).collect())
    })
}

/// Tables in order, whose rows hold numbers of many widths.
pub(crate) fn ordered_table(sides: std::ops::Range<usize>) -> impl Strategy<Value = Table> {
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
fn the_simd_path_takes_long_runs_of_every_width_and_stops_at_the_limit() {
    for (level, separator) in levels()
        .into_iter()
        .flat_map(|level| [" ", ",", "\t", ", "].map(|separator| (level, separator)))
    {
        let take = |cells: &[String]| {
            let line = cells.join(separator).into_bytes();
            let mut heights = Vec::new();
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
        for quarters in 0..4 {
            let input = text(&turned(&table, quarters));
            prop_assert_eq!(crate::sunflowers(&input), Ok(table.clone()));
        }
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
        let mut table = table;
        let at = 1 + at.index(table.len() - 1);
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
