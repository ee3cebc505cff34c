//! The SIMD path of the parser: it reads a line that has the expected format, or declines it.
//!
//! A row is sorted, so a number almost always has as many digits as the one before. The parser
//! bets on that instead of searching for separators: it loads the next eight numbers from where they
//! would be, and checks the bet while it converts them. A lost bet costs one number in scalar code.

use fearless_simd::{Level, dispatch, i16x16, i32x8, prelude::*, u8x16, u8x32, u16x16, u32x8};
use fearless_simd_macros::simd;

use crate::input::{RowFormat, StridedRows};
use crate::support::memory::prefetch;

/// How many numbers are converted at a time.
const BATCH: usize = 8;
/// Each number is converted in this many bytes, with its last digit in the last of them.
const LANE: usize = 16;
const MOST_DIGITS: usize = 10;

/// If `line` is nothing but heights in `format`, appends them and returns true.
pub(super) fn take_heights(
    level: Level,
    format: &RowFormat,
    line: &[u8],
    heights: &mut Vec<u32>,
) -> bool {
    let before = heights.len();
    let separator = &format.between[..];
    let cells = format.strip_margins(StridedRows::single(line));
    let is_taken = separator.len() + MOST_DIGITS <= LANE
        && cells.is_some_and(|cells| {
            dispatch!(level, simd => parse_line(simd, cells.span(), separator, heights)).is_some()
        });
    if !is_taken {
        heights.truncate(before);
    }
    is_taken
}

/// Appends the heights of `text`, or returns `None` if it is not just heights and separators.
///
/// For example, take `101 102 103 104 105 106 107 108 109 110 111 112 1000`.
///
/// 1. `101` to `104` are read one by one, because a lane of 16 bytes that ended at one of them would
///    start before the text does.
/// 2. `104` has 3 digits, so the bet is that a field such as ` 105` follows every 4 bytes. Eight lanes
///    are loaded that end there. They all fit, and `105` to `112` are converted at once.
/// 3. No further eight fields fit, so `1000` is read by itself. In a longer row, the next bet would
///    be on 4 digits.
#[simd]
fn parse_line<S: Simd>(
    simd: S,
    text: &[u8],
    separator: &[u8],
    heights: &mut Vec<u32>,
) -> Option<()> {
    // This is sixteen bytes that end in the separator, and then sixteen `0`s. For numbers of 3 digits,
    // `template[3..19]` ends in ` 000`, which is the least that their lane can hold.
    let mut template = [b'0'; 2 * LANE];
    template[LANE - separator.len()..LANE].copy_from_slice(separator);
    let mut start = 0;
    loop {
        let (height, digits) = parse_one(&text[start..])?;
        heights.push(height);
        let mut end = start + digits;

        // A field is a separator and the digits after it. Its lane ends where it ends, so the lane
        // also holds some bytes of the field before, which are masked out.
        let stride = separator.len() + digits;
        let pattern = Pattern::new(simd, &template[digits..][..LANE], digits, stride);
        while !separator.is_empty()
            && let Some(from) = (end + stride).checked_sub(LANE)
            && let Some((lanes, after)) = text[from..].split_at_checked((BATCH - 1) * stride + LANE)
            && !after.first().is_some_and(u8::is_ascii_digit)
            && let Some(batch) = parse_batch(simd, lanes, stride, &pattern)
        {
            // The next line is about as long as this one.
            prefetch(lanes, text.len());
            prefetch(lanes, text.len() + 64);
            heights.extend_from_slice(batch.as_slice());
            end += BATCH * stride;
        }
        if end == text.len() {
            return Some(());
        }
        start = end + separator.len();
        if separator.is_empty() || text.get(end..start)?.iter().ne(separator) {
            return None;
        }
    }
}

/// The height that `text` starts with, and the number of its digits.
#[inline(always)]
fn parse_one(text: &[u8]) -> Option<(u32, usize)> {
    let mut value = 0_u64;
    let mut digits = 0;
    while digits < MOST_DIGITS
        && let Some(digit @ b'0'..=b'9') = text.get(digits)
    {
        value = value * 10 + u64::from(digit - b'0');
        digits += 1;
    }
    (digits > 0).then_some((u32::try_from(value).ok()?, digits))
}

/// What two lanes must hold: anything, then the separator, then a certain number of digits.
struct Pattern<S: Simd> {
    /// All ones in the bytes of the field, and zero in the bytes before it.
    field: u8x32<S>,
    /// The separator, and `0` for each digit.
    least: u8x32<S>,
    /// How far each byte may differ from `least`.
    range: u8x32<S>,
}

impl<S: Simd> Pattern<S> {
    #[inline(always)]
    fn new(simd: S, least: &[u8], digits: usize, stride: usize) -> Self {
        let index = u8x32::block_splat(u8x16::from_fn(simd, |index| index as u8));
        let zero = u8x32::splat(simd, 0);
        let nine = u8x32::splat(simd, 9);
        let all = u8x32::splat(simd, u8::MAX);
        Self {
            field: index.simd_ge((LANE - stride) as u8).select(all, zero),
            least: u8x32::block_splat(u8x16::from_slice(simd, least)),
            range: index.simd_ge((LANE - digits) as u8).select(nine, zero),
        }
    }
}

/// Converts the eight numbers whose lanes start `stride` bytes apart, if they all fit `pattern`.
#[inline(always)]
fn parse_batch<S: Simd>(
    simd: S,
    lanes: &[u8],
    stride: usize,
    pattern: &Pattern<S>,
) -> Option<u32x8<S>> {
    let mut faults = u8x32::splat(simd, 0);
    let mut fours = [i32x8::splat(simd, 0); BATCH / 2];
    for (pair, fours) in fours.iter_mut().enumerate() {
        let first = u8x16::from_slice(simd, &lanes[2 * pair * stride..][..LANE]);
        let second = u8x16::from_slice(simd, &lanes[(2 * pair + 1) * stride..][..LANE]);
        let digits = (first.combine(second) ^ pattern.least) & pattern.field;
        faults |= digits.saturating_sub(pattern.range);
        // Neighbouring digits merge into numbers of two digits, and those into numbers of four.
        let twos: i16x16<S> = ((digits.bitcast::<u16x16<S>>() * (10 << 8 | 1)) >> 8).bitcast();
        *fours = twos.pairwise_dot_product(weights(simd, 100));
    }
    let left = fours[0]
        .saturating_narrow(fours[1])
        .pairwise_dot_product(weights(simd, 10_000));
    let right = fours[2]
        .saturating_narrow(fours[3])
        .pairwise_dot_product(weights(simd, 10_000));
    // Each number is now two: its last eight digits, and the digits before them.
    let (high, low) = left.deinterleave(right);

    const UNIT: u32 = 100_000_000;
    let most_high = (u32::MAX / UNIT) as i32;
    let most_low = (u32::MAX % UNIT) as i32;
    let too_large = high.simd_gt(most_high) | (high.simd_eq(most_high) & low.simd_gt(most_low));
    if faults.simd_eq(0).any_false() || too_large.any_true() {
        return None;
    }
    Some(high.cast_unsigned() * UNIT + low.cast_unsigned())
}

/// The factors that merge two neighbouring groups of digits.
#[inline(always)]
fn weights<S: Simd>(simd: S, first: i16) -> i16x16<S> {
    i16x16::from_fn(simd, |index| if index % 2 == 0 { first } else { 1 })
}
