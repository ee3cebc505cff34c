//! The vector path of the parser: it takes a clean row or declines it.

use fearless_simd::{prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::rows::Rows;
use crate::error::Result;
use crate::grid::Size;
use crate::input::Lines;
use crate::memory::prefetch;

/// Far enough ahead to hide the wait at each page boundary, where the hardware stops fetching.
const PREFETCH_BYTES: usize = 2048;

/// The letter cases that occur in some text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cases {
    pub(super) small: bool,
    pub(super) capital: bool,
}

/// Adds the next lines to `rows` for as long as they are clean rows, and returns how many.
#[simd]
pub(super) fn take_clean_rows<S: Simd>(
    simd: S,
    lines: &mut Lines,
    left: Size,
    cases: &mut Cases,
    rows: &mut impl Rows,
) -> Result<usize> {
    lines.take_clean(
        left.columns,
        left.rows,
        #[inline(always)]
        |row| {
            let clean = is_clean(simd, row, cases);
            if clean {
                rows.push_with(simd, row)?;
            }
            Ok(clean)
        },
    )
}

/// Notes the case of `row` in `cases` and returns true, if it is all letters of one case.
#[inline(always)]
pub(super) fn is_clean<S: Simd>(simd: S, row: &[u8], cases: &mut Cases) -> bool {
    match least_and_greatest(simd, row) {
        (b'a'..=b'z', b'a'..=b'z') => cases.small = true,
        (b'A'..=b'Z', b'A'..=b'Z') => cases.capital = true,
        _ => return false,
    }
    true
}

#[inline(always)]
fn least_and_greatest<S: Simd>(simd: S, row: &[u8]) -> (u8, u8) {
    // The last block overlaps the others, which does a minimum no harm.
    let Some(last) = row.last_chunk() else {
        return row.iter().fold((u8::MAX, 0), |(min, max), &byte| {
            (min.min(byte), max.max(byte))
        });
    };
    let last = u8x64::load_array_ref(simd, last);
    let (mut least, mut greatest) = (last, last);
    for block in row.as_chunks::<64>().0 {
        prefetch(block, PREFETCH_BYTES);
        let block = u8x64::load_array_ref(simd, block);
        (least, greatest) = (least.min(block), greatest.max(block));
    }
    (least.reduce_min(), greatest.reduce_max())
}
