//! Formats a row of ascending numbers in decimal.
//!
//! In an ascending row, numbers of equal width stand together. Each such run is written by a loop
//! that is compiled for that width. The loop never counts digits, and writes three at a time from a
//! lookup table.

/// The digits of `u32::MAX`, and a separator.
pub(super) const LONGEST_NUMBER: usize = 11;

/// The number 1 in fixed point. With 54 fractional bits, multiplying by a reciprocal divides any
/// number of up to nine digits exactly.
const ONE: u64 = 1 << 54;

/// The ASCII digits of `000` to `999`, each in the low three bytes of an entry. The integer part of
/// a fixed-point `u64` has 10 bits, so with 1024 entries the compiler drops the bounds check.
static TRIPLES: [u32; 1024] = {
    let mut triples = [0; 1024];
    let mut n = 0;
    while n < 1000 {
        triples[n as usize] = 0x30_3030 + n / 100 + ((n / 10 % 10) << 8) + ((n % 10) << 16);
        n += 1;
    }
    triples
};

/// Writes each of the ascending `numbers` and a `separator` into `text`, and returns the length.
///
/// `text` must have [`LONGEST_NUMBER`] bytes for each number.
pub(super) fn format_ascending(mut numbers: &[u32], separator: u8, text: &mut [u8]) -> usize {
    let mut length = 0;
    while let Some(first) = numbers.first() {
        let width = first.checked_ilog10().unwrap_or(0) + 1;
        let (run, wider) =
            numbers.split_at(numbers.partition_point(|&n| u64::from(n) < 10_u64.pow(width)));
        let format_run = match width {
            1 => format_run::<1>,
            2 => format_run::<2>,
            3 => format_run::<3>,
            4 => format_run::<4>,
            5 => format_run::<5>,
            6 => format_run::<6>,
            7 => format_run::<7>,
            8 => format_run::<8>,
            9 => format_run::<9>,
            _ => format_run::<10>,
        };
        length += format_run(run, separator, &mut text[length..]);
        numbers = wider;
    }
    length
}

/// Writes numbers that all have `WIDTH` digits, and returns the length of the text.
///
/// Each number is scaled so that its first group of digits is the integer part: 12345678 becomes
/// 12.345678. Multiplying the fraction by 1000 then gives 345.678, and after that 678.
fn format_run<const WIDTH: usize>(run: &[u32], separator: u8, text: &mut [u8]) -> usize {
    const BILLION: u32 = 1_000_000_000;
    let groups = WIDTH.min(9).div_ceil(3);
    let leading_zeros = 3 * groups - WIDTH.min(9);
    let scale = ONE.div_ceil(1000_u64.pow(groups as u32 - 1));
    for (&number, mut field) in run.iter().zip(text.chunks_exact_mut(WIDTH + 1)) {
        let mut number = number;
        if WIDTH == 10 {
            field[0] = b'0' + (number / BILLION) as u8;
            number %= BILLION;
            field = &mut field[1..];
        }
        let mut fixed_point = u64::from(number) * scale;
        for group in 0..groups {
            // The integer part is the next three digits, and the fraction holds the rest.
            let triple = TRIPLES[(fixed_point / ONE) as usize];
            fixed_point = fixed_point % ONE * 1000;
            // Four bytes are stored at once. The fourth is the separator after the last group, and
            // is otherwise overwritten by the next group.
            let fourth = if group + 1 == groups { separator } else { 0 };
            let bytes = (triple | u32::from(fourth) << 24).to_le_bytes();
            let skipped = if group == 0 { leading_zeros } else { 0 };
            let bytes = &bytes[skipped..];
            field[..bytes.len()].copy_from_slice(bytes);
            field = &mut field[bytes.len() - 1..];
        }
    }
    run.len() * (WIDTH + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_width, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn agrees_with_plain_formatting(mut numbers in prop::collection::vec(any_width(), 0..60)) {
            numbers.sort_unstable();
            let mut text = vec![0; numbers.len() * LONGEST_NUMBER];
            let length = format_ascending(&numbers, b',', &mut text);
            let plain: String = numbers.iter().map(|number| format!("{number},")).collect();
            prop_assert_eq!(&text[..length], plain.as_bytes());
        }
    }
}
