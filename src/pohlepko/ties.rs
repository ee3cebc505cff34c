//! The solver's SIMD steps: compare a row's cells with their letters of the word, and let ties run
//! right. In a bit set, the lowest bit is the leftmost column.

use std::iter::zip;

use fearless_simd::{i8x16, i8x64, prelude::*};

use super::LOWERCASE_BIT;
use crate::input::StridedRows;
use crate::support::memory::prefetch;

/// The number of cells in a block, which is one `u64` of a bit set.
pub(super) const BLOCK: usize = 64;

/// How cells compare with their letters of the word, one bit each.
struct Comparison {
    equal: u64,
    less: u64,
}

/// Turns `alive` from the ties of the row above into those of this row, and returns the cells that are
/// reached and beat the word. On entry, `carry` is 1 if the cell left of the block ties. On return, it
/// is 1 if the block's own last cell ties.
///
/// One addition lets every tie run right through the equal cells beside it. Here the bits are written
/// as a binary number, so that a step right on the board is a step left on the page:
///
/// ```text
/// column         5 4 3 2 1 0
/// equal          1 0 1 1 1 0
/// seeds          0 0 0 1 0 0   a path from above ties in column 2
/// sum            1 1 0 0 1 0   adding clears columns 2 and 3, and carries into column 4
/// equal & !sum   0 0 1 1 0 0   so columns 2 and 3 tie, and nothing reaches 1 or 5
/// ```
///
/// Column 4 is reached but is not equal, so it beats the word if it is in `less`. The other bits of `sum`
/// are equal cells, and drop out of `sum & less` because no cell is both equal and less. A second seed in
/// column 3 would leave that bit of `sum` set, so the ties are `seeds | (equal & !sum)`.
#[inline(always)]
fn spread(Comparison { equal, less }: Comparison, alive: &mut u64, carry: &mut u64) -> u64 {
    let seeds = *alive & equal;
    let sum = seeds.wrapping_add(equal).wrapping_add(*carry);
    let beating = (*alive | sum) & less;
    *alive = seeds | (equal & !sum);
    *carry = *alive >> (BLOCK - 1);
    beating
}

/// Finds the first column that a path reaches and whose cell beats the word. Left of that column,
/// `alive` is updated to the cells that tie.
///
/// `cells` and `word` may go on after the row ends, so `last_block` masks the bits of the last block
/// that belong to the row. The bytes that lie `ahead` of the cells are prefetched on the way.
#[inline(always)]
pub(super) fn find_winner<S: Simd>(
    simd: S,
    cells: &[u8],
    word: &[u8],
    alive: &mut [u64],
    last_block: u64,
    ahead: usize,
) -> Option<usize> {
    let (last, alive) = alive.split_last_mut()?;
    let start = alive.len() * BLOCK;
    let mut carry = 0;
    let blocks = zip(cells.as_chunks::<BLOCK>().0, word.as_chunks::<BLOCK>().0);
    for (index, ((cells, letters), alive)) in zip(blocks, alive).enumerate() {
        prefetch(cells, ahead);
        let beating = spread(compare_block(simd, cells, letters), alive, &mut carry);
        if beating != 0 {
            return Some(index * BLOCK + beating.trailing_zeros() as usize);
        }
    }
    let mut comparison = compare_block(simd, &cells[start..], &word[start..]);
    comparison.equal &= last_block;
    let beating = spread(comparison, last, &mut carry) & last_block;
    (beating != 0).then(|| start + beating.trailing_zeros() as usize)
}

/// Puts `cells` at the start of `word`, in lowercase.
#[inline(always)]
pub(super) fn copy_lowercase(cells: &[u8], word: &mut [u8]) {
    let Some(last) = cells.last_chunk() else {
        return zip(word, cells).for_each(|(letter, cell)| *letter = cell | LOWERCASE_BIT);
    };
    let lowercase = |block: &[u8; BLOCK]| block.map(|cell| cell | LOWERCASE_BIT);
    for (letters, block) in zip(word.as_chunks_mut().0, cells.as_chunks().0) {
        *letters = lowercase(block);
    }
    // The last block overlaps the others, which saves a loop over the cells that are left.
    word[cells.len() - BLOCK..cells.len()].copy_from_slice(&lowercase(last));
}

/// Improves `word` with rows of up to 64 cells. The slice `word` starts at the first row's first letter.
///
/// The part of the word that a row meets stays in a register, and moves on by one letter for each
/// row. Loading it from memory just after storing into it would stall the CPU.
#[inline(always)]
pub(super) fn improve_in_register<S: Simd>(
    simd: S,
    rows: StridedRows,
    word: &mut [u8],
    alive: &mut u64,
) {
    match rows.width {
        ..=16 => improve_in::<S, i8x16<S>, 16>(simd, rows, word, alive),
        _ => improve_in::<S, i8x64<S>, BLOCK>(simd, rows, word, alive),
    }
}

/// `V` is a vector of `N` bytes.
#[inline(always)]
fn improve_in<S: Simd, V: SimdInt<S, Element = i8>, const N: usize>(
    simd: S,
    rows: StridedRows,
    word: &mut [u8],
    alive: &mut u64,
) {
    let columns = V::from_fn(simd, |column| column as i8);
    let in_row = u64::MAX >> (BLOCK - rows.width);
    let is_last = columns.simd_eq(rows.width as i8 - 1);
    let mut letters = load::<S, V, N>(simd, word);
    let mut ties = *alive;
    for index in 0..rows.count {
        let cells = load::<S, V, N>(simd, &rows.bytes[index * rows.stride..]) | LOWERCASE_BIT as i8;
        letters = is_last.select(cells, letters);
        let beating = spread(compare(cells, letters), &mut ties, &mut 0) & in_row;
        if beating != 0 {
            let winner = beating.trailing_zeros();
            letters = columns.simd_ge(winner as i8).select(cells, letters);
            ties |= u64::MAX << winner;
        }
        word[index..][..N].copy_from_slice(bytemuck::cast_slice(letters.as_slice()));
        letters = letters.slide::<1>(letters);
    }
    *alive = ties & in_row;
}

#[inline(always)]
fn compare_block<S: Simd>(simd: S, cells: &[u8], letters: &[u8]) -> Comparison {
    let cells = load::<S, i8x64<S>, BLOCK>(simd, cells) | LOWERCASE_BIT as i8;
    compare(cells, load::<S, i8x64<S>, BLOCK>(simd, letters))
}

#[inline(always)]
fn compare<S: Simd, V: SimdInt<S, Element = i8>>(cells: V, letters: V) -> Comparison {
    Comparison {
        equal: cells.simd_eq(letters).to_bitmask(),
        less: cells.simd_lt(letters).to_bitmask(),
    }
}

/// The first `N` of `bytes`, with zeros for any that are missing. They are signed because x86 has
/// no unsigned comparison.
#[inline(always)]
fn load<S: Simd, V: SimdInt<S, Element = i8>, const N: usize>(simd: S, bytes: &[u8]) -> V {
    if let Some(bytes) = bytes.first_chunk::<N>() {
        return V::from_slice(simd, bytemuck::cast_slice(bytes));
    }
    let mut padded = [0; N];
    padded[..bytes.len()].copy_from_slice(bytemuck::cast_slice(bytes));
    V::from_slice(simd, &padded)
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::{levels, seeded};

    /// The ties left of the winner, and the winner, against a word of `b`.
    fn cell_by_cell(row: &[(u8, bool)]) -> (Vec<bool>, Option<usize>) {
        let mut ties = Vec::new();
        for (column, &(cell, alive)) in row.iter().enumerate() {
            let is_reached = alive || ties.last() == Some(&true);
            if is_reached && cell == b'a' {
                return (ties, Some(column));
            }
            ties.push(is_reached && cell == b'b');
        }
        (ties, None)
    }

    /// Cells, and whether each is alive. On whole boards, a tie seldom runs through several blocks.
    fn row() -> impl Strategy<Value = Vec<(u8, bool)>> {
        let odds = || select(&[4, 100, 1000][..]);
        (odds(), odds(), odds()).prop_flat_map(|(less, greater, alive)| {
            let not_less = prop_oneof![greater => Just(b'b'), 1 => Just(b'c')];
            let cell = prop_oneof![less => not_less, 1 => Just(b'a')];
            let alive = prop::bool::weighted(1.0 / f64::from(alive));
            vec((cell, alive), 1..8 * BLOCK)
        })
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn ties_run_through_blocks_as_they_do_cell_by_cell(row in row()) {
            let cells = Vec::from_iter(row.iter().map(|&(cell, _)| cell));
            let word = vec![b'b'; row.len()];
            let bits = |block: &[(u8, bool)]| {
                block.iter().rfold(0, |bits, &(_, alive)| bits << 1 | u64::from(alive))
            };
            let last_block = u64::MAX >> (row.len().next_multiple_of(BLOCK) - row.len());
            for level in levels() {
                let mut alive = Vec::from_iter(row.chunks(BLOCK).map(bits));
                let winner = dispatch!(level, simd => {
                    find_winner(simd, &cells, &word, &mut alive, last_block, 0)
                });
                let columns = 0..winner.unwrap_or(row.len());
                let ties = columns.map(|at| alive[at / BLOCK] >> (at % BLOCK) & 1 == 1);
                prop_assert_eq!((ties.collect(), winner), cell_by_cell(&row), "{:?}", level);
            }
        }
    }
}
