//! The rows of a restored table, which are turned back and formatted in bands of 16.

use std::io::{self, Write};

use super::Format;
use super::bands::write_bands;
use super::decimal::{LONGEST_NUMBER, format_ascending};
use crate::sunflowers::Solution;
use crate::support::memory::filled;

/// A cache line holds 16 heights. Undoing a quarter turn reads that many from each given row.
const BAND_ROWS: usize = 16;
/// From this side on, a second thread saves more time than it takes to start.
const PARALLEL_SIDE: usize = 700;

/// The buffers for one band, which are reused for later bands.
struct Band {
    heights: Vec<u32>,
    text: Vec<u8>,
    /// How many bytes of `text` are in use.
    length: usize,
}

impl AsRef<[u8]> for Band {
    fn as_ref(&self) -> &[u8] {
        &self.text[..self.length]
    }
}

/// Writes the rows as lines of text, or as JSON arrays with commas between them.
pub(super) fn write_rows(
    solution: &Solution,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let side = solution.side();
    let new_band = || {
        Ok(Band {
            heights: filled(BAND_ROWS * side, 0)?,
            text: filled(BAND_ROWS * (side * LONGEST_NUMBER + ",[".len()), 0)?,
            length: 0,
        })
    };
    let fill = |index: usize, band: &mut Band| fill_band(solution, index * BAND_ROWS, format, band);
    let count = side.div_ceil(BAND_ROWS);
    write_bands(out, count, side >= PARALLEL_SIDE, new_band, fill)
}

fn fill_band(solution: &Solution, first: usize, format: Format, band: &mut Band) {
    let side = solution.side();
    let heights = &mut band.heights[..BAND_ROWS.min(side - first) * side];
    solution.restore(first, heights);

    let mut at = 0;
    for (row, heights) in (first..).zip(heights.chunks_exact(side)) {
        let (open, separator, close) = match format {
            Format::Text => ("", b' ', b'\n'),
            Format::Json if row == 0 => ("[", b',', b']'),
            Format::Json => (",[", b',', b']'),
        };
        band.text[at..at + open.len()].copy_from_slice(open.as_bytes());
        at += open.len();
        at += format_ascending(heights, separator, &mut band.text[at..]);
        // The row's end takes the place of the separator after its last height.
        band.text[at - 1] = close;
    }
    band.length = at;
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;
    use proptest::prelude::*;

    use super::*;
    use crate::output::write_table;
    use crate::sunflowers::solve;
    use crate::sunflowers::tests::{Table, ordered_table, rows_text, text, turned};
    use crate::testing::{levels, lines_of, seeded, with_simd};

    fn answer(input: &[u8], level: Level, format: Format) -> String {
        let solution = solve(&mut lines_of(input), with_simd(Some(level))).unwrap();
        let mut out = Vec::new();
        write_table(&solution, format, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    /// The comparisons use `assert!`, because a failed `assert_eq!` would print megabytes.
    fn assert_round_trips(table: &Table) {
        let side = table.len();
        let rows = rows_text(table);
        let json_rows = serde_json::to_string(table).unwrap();
        for quarters in 0..4 {
            let input = text(&turned(table, quarters));
            for level in levels() {
                assert!(
                    answer(&input, level, Format::Text) == rows,
                    "{quarters} {level:?}"
                );
            }
            let degrees = if side == 1 { 0 } else { 90 * quarters };
            let head =
                format!(r#""puzzle":"sunflowers","size":{side},"turned_clockwise":{degrees}"#);
            let json = format!("{{{head},\"table\":{json_rows}}}\n");
            assert!(answer(&input, Level::new(), Format::Json) == json);
            assert!(crate::sunflowers(&input).as_ref() == Ok(table));
        }
    }

    #[test]
    fn a_table_large_enough_for_two_threads_round_trips() {
        let side = PARALLEL_SIDE as u32 + 3;
        let row = |r| (0..side).map(|c| r * r * r + c * c).collect();
        assert_round_trips(&(0..side).map(row).collect());
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn round_trips_in_all_four_turns(table in ordered_table(1..50)) {
            assert_round_trips(&table);
        }
    }
}
