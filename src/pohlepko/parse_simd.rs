//! The vector path of the parser: it takes the lines that keep the file's format, or declines them.
//!
//! Margins, separators and line ends are checked where they must be. All other bytes must be
//! letters. Narrow rows are so if the batch has the right count of letters, and counting need not
//! know where a row ends.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::LOWERCASE_BIT;
use crate::error::Result;
use crate::input::{BATCH_BYTES, RowFormat, StridedRows};
use crate::support::memory::{prefetch, reserve};

/// The letter cases that occur in some text.
#[derive(Clone, Copy, Default)]
pub(super) struct LetterCases {
    pub(super) small: bool,
    pub(super) capital: bool,
}

/// The first of `lines` that are rows in `format`, if any is. Their case is added to `cases`.
/// Separated letters are gathered in `letters`.
pub(super) fn take_rows<'a>(
    level: Level,
    format: &RowFormat,
    lines: StridedRows<'a>,
    cases: &mut LetterCases,
    letters: &'a mut Vec<u8>,
) -> Result<Option<StridedRows<'a>>> {
    let Some(mut rows) = format.unframe(lines) else {
        return Ok(None);
    };
    if let separator @ [_, ..] = &format.between[..] {
        let width = rows.width.div_ceil(separator.len() + 1);
        reserve(letters, (width * rows.count).saturating_sub(letters.len()))?;
        letters.resize(width * rows.count, 0);
        let count = dispatch!(level, _simd => gather(rows, separator, letters));
        rows = StridedRows::packed(&letters[..width * count], width);
    }
    while rows.count > 0 && !dispatch!(level, simd => are_letters(simd, rows, cases)) {
        rows.count /= 2;
    }
    Ok((rows.count > 0).then_some(rows))
}

/// Returns how many of `lines` had `separator` between all their bytes.
#[inline(always)]
fn gather(lines: StridedRows, separator: &[u8], letters: &mut [u8]) -> usize {
    let rows = letters.chunks_exact_mut(letters.len() / lines.count);
    for (index, (line, row)) in lines.iter().zip(rows).enumerate() {
        // A loop that knows the separator's length is vectorised.
        let faults = match *separator {
            [a] => gather_row::<2>(line, [0, a], row),
            [a, b] => gather_row::<3>(line, [0, a, b], row),
            [a, b, c] => gather_row::<4>(line, [0, a, b, c], row),
            _ => return index,
        };
        if faults != 0 {
            return index;
        }
    }
    lines.count
}

/// Takes the first byte of each cell. Returns 0 if all others are those of `pattern`.
#[inline(always)]
fn gather_row<const CELL: usize>(line: &[u8], pattern: [u8; CELL], row: &mut [u8]) -> u8 {
    let (cells, &[last]) = line.as_chunks::<CELL>() else {
        return 1;
    };
    let mut faults = 0;
    for (cell, letter) in cells.iter().zip(&mut *row) {
        *letter = cell[0];
        faults |= (1..CELL).fold(0, |faults, at| faults | cell[at] ^ pattern[at]);
    }
    row[cells.len()] = last;
    faults
}

/// Whether `rows` are all letters. Their case is then added to `cases`.
#[inline(always)]
fn are_letters<S: Simd>(simd: S, rows: StridedRows, cases: &mut LetterCases) -> bool {
    let is_small = rows.bytes[0] & LOWERCASE_BIT != 0;
    let (small, capital) = (cases.small || is_small, cases.capital || !is_small);
    if small != capital && are_within(simd, rows, if small { b'a' } else { b'A' }, 0) {
        *cases = LetterCases { small, capital };
    } else if are_within(simd, rows, b'a', LOWERCASE_BIT) {
        (cases.small, cases.capital) = (true, true);
    } else {
        return false;
    }
    true
}

/// Whether all cells are among the 26 bytes from `first` on, once the bits of `fold` are set in
/// them. No byte between the rows is.
#[inline(always)]
fn are_within<S: Simd>(simd: S, rows: StridedRows, first: u8, fold: u8) -> bool {
    if rows.width < 64 {
        let is_within = |byte: &u8| u16::from((byte | fold).wrapping_sub(first) < 26);
        // A batch is too short to overflow this.
        return usize::from(rows.span().iter().map(is_within).sum::<u16>())
            == rows.width * rows.count;
    }
    let mut furthest = u8x64::splat(simd, 0);
    for row in rows.iter() {
        // The last block overlaps the others, which does a maximum no harm.
        for block in row.as_chunks::<64>().0 {
            prefetch(block, BATCH_BYTES);
            furthest = furthest.max((u8x64::load_array_ref(simd, block) | fold) - first);
        }
        furthest = furthest.max((u8x64::from_slice(simd, &row[rows.width - 64..]) | fold) - first);
    }
    furthest.simd_le(25).all_true()
}
