//! The SIMD path of the parser: it takes the rows that have the expected format, or declines them.
//!
//! Quotes and separators are checked at the places where the format puts them. All the other bytes
//! of a row must be letters.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::LOWERCASE_BIT;
use crate::error::Result;
use crate::input::{BATCH_BYTES, RowFormat, StridedRows};
use crate::support::memory::{prefetch, reserve};

/// The letter cases that occur in some text.
#[derive(Clone, Copy, Default)]
pub(super) struct LetterCases {
    pub(super) has_lowercase: bool,
    pub(super) has_uppercase: bool,
}

/// Returns the letters of as many of the first `lines` as it can confirm to be rows in `format`, and
/// adds their cases to `cases`. If separators stand between them, they are copied into `letters`.
pub(super) fn take_rows<'a>(
    level: Level,
    format: &RowFormat,
    lines: StridedRows<'a>,
    cases: &mut LetterCases,
    letters: &'a mut Vec<u8>,
) -> Result<Option<StridedRows<'a>>> {
    let Some(mut rows) = format.strip_margins(lines) else {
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

/// Copies the bytes between the separators into `letters`. It stops at the first line that lacks a
/// `separator` somewhere, and returns how many lines it copied.
#[inline(always)]
fn gather(lines: StridedRows, separator: &[u8], letters: &mut [u8]) -> usize {
    let rows = letters.chunks_exact_mut(letters.len() / lines.count);
    for (index, (line, row)) in lines.iter().zip(rows).enumerate() {
        // The compiler can vectorise the loop only if the separator's length is a constant.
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

/// Cuts `line` into pieces of a letter and a separator, and copies the letters into `row`. Returns 0
/// if every piece ends as `pattern` does.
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

/// Whether `rows` are all letters. If so, their cases are added to `cases`.
#[inline(always)]
fn are_letters<S: Simd>(simd: S, rows: StridedRows, cases: &mut LetterCases) -> bool {
    // Most boards are in one case, so first try whether all is in the case of the first letter.
    let starts_lowercase = rows.bytes[0] & LOWERCASE_BIT != 0;
    let has_lowercase = cases.has_lowercase || starts_lowercase;
    let has_uppercase = cases.has_uppercase || !starts_lowercase;
    let a = if starts_lowercase { b'a' } else { b'A' };
    if has_lowercase != has_uppercase && are_within(simd, rows, a, 0) {
        *cases = LetterCases {
            has_lowercase,
            has_uppercase,
        };
    } else if are_within(simd, rows, b'a', LOWERCASE_BIT) {
        cases.has_lowercase = true;
        cases.has_uppercase = true;
    } else {
        return false;
    }
    true
}

/// Whether every cell is one of the 26 bytes from `first` on, once the bits of `fold` are set in it.
#[inline(always)]
fn are_within<S: Simd>(simd: S, rows: StridedRows, first: u8, fold: u8) -> bool {
    if rows.width < 64 {
        // Narrow rows are checked by counting the letters in the whole batch. The bytes between rows
        // are never letters, so they cannot add to the count. A batch is too short to overflow it.
        let is_within = |byte: &u8| u16::from((byte | fold).wrapping_sub(first) < 26);
        return usize::from(rows.span().iter().map(is_within).sum::<u16>())
            == rows.width * rows.count;
    }
    let mut furthest = u8x64::splat(simd, 0);
    for row in rows.iter() {
        for block in row.as_chunks::<64>().0 {
            prefetch(block, BATCH_BYTES);
            furthest = furthest.max((u8x64::load_array_ref(simd, block) | fold) - first);
        }
        // The last block overlaps the one before, which cannot change a maximum.
        furthest = furthest.max((u8x64::from_slice(simd, &row[rows.width - 64..]) | fold) - first);
    }
    furthest.simd_le(25).all_true()
}
