//! The restored table as text or JSON.

use std::io::{self, Write};

use super::bands::write_bands;
use super::decimal::{LONGEST_NUMBER, format_ascending};
use super::judges::NAME;
use super::solve::Solution;
use crate::output::Format;
use crate::support::memory::filled;

/// As many heights as a cache line holds: a quarter turn reads that many from each given row.
const BAND_ROWS: usize = 16;
/// From this side on, a second thread repays its start.
pub(super) const PARALLEL_SIDE: usize = 700;

struct Band {
    heights: Vec<u32>,
    text: Vec<u8>,
    length: usize,
}

impl AsRef<[u8]> for Band {
    fn as_ref(&self) -> &[u8] {
        &self.text[..self.length]
    }
}

pub(super) fn write(solution: &Solution, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let side = solution.side();
    let new_band = || {
        let heights = filled(BAND_ROWS * side, 0)?;
        let text = filled(BAND_ROWS * (side * LONGEST_NUMBER + ",[".len()), 0)?;
        Ok(Band {
            heights,
            text,
            length: 0,
        })
    };
    let fill = |index: usize, band: &mut Band| fill_band(solution, index * BAND_ROWS, format, band);

    // serde_json would format the heights one by one, several times slower.
    if format == Format::Json {
        let degrees = solution.turn.degrees();
        write!(
            out,
            r#"{{"puzzle":"{NAME}","size":{side},"turned_clockwise":{degrees},"table":"#
        )?;
    }
    let count = side.div_ceil(BAND_ROWS);
    write_bands(out, count, side >= PARALLEL_SIDE, new_band, fill)?;
    if format == Format::Json {
        out.write_all(b"]}\n")?;
    }
    Ok(())
}

fn fill_band(solution: &Solution, first: usize, format: Format, band: &mut Band) {
    let side = solution.side();
    let heights = &mut band.heights[..BAND_ROWS.min(side - first) * side];
    solution.restore(first, heights);

    let mut at = 0;
    for (row, heights) in (first..).zip(heights.chunks_exact(side)) {
        let (open, separator, close) = match format {
            Format::Text => ("", b' ', b'\n'),
            Format::Json => (if row == 0 { "[[" } else { ",[" }, b',', b']'),
        };
        band.text[at..at + open.len()].copy_from_slice(open.as_bytes());
        at += open.len();
        at += format_ascending(heights, separator, &mut band.text[at..]);
        band.text[at - 1] = close;
    }
    band.length = at;
}
