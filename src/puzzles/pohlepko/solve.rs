//! The best word in one pass over the rows: O(N·M / 64) steps and O(N + M) memory.
//!
//! The usual solution walks the anti-diagonals, so it needs the whole board and strides through
//! it. This one keeps `word`, the best word of the rows so far, and `alive`, one bit a column:
//! the cells of the last row that some path reaches while spelling a prefix of `word`.
//!
//! Cell (i, j) of a new row competes for `word[i + j]`. Paths enter the row below alive cells and
//! run right for as long as they tie. The first cell they reach that is less than its letter of
//! the word beats it, and there always is one: the position that the row adds counts as greater
//! than any letter. From there the only way to the last column is along this row, so the rest of
//! the row replaces the rest of the word, and is alive.
//!
//! A tie runs right just as a carry runs through an addition. So 64 cells take two vector
//! comparisons and one add-with-carry.

use fearless_simd::{Level, dispatch, i8x64, prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::parse::{Rows, parse};
use crate::grid::Size;
use crate::input::{Error, Lines, Result};
use crate::memory::{RowStore, filled};

/// The cells in one word of a bit set.
const BLOCK: usize = 64;
const GREATER_THAN_ANY_LETTER: u8 = b'z' + 1;
/// The bit that makes an ASCII letter small.
const SMALL: u8 = 0x20;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Solution {
    pub(super) size: Size,
    pub(super) word: String,
    /// The topmost path that spells the word, in `R` and `D`.
    pub(super) moves: Option<String>,
}

/// `with_moves` costs one bit a cell.
pub(super) fn solve(lines: &mut Lines, level: Level, with_moves: bool) -> Result<Solution> {
    let (sweep, capitals) = parse(lines, Some(level), |size| {
        Sweep::new(level, size, with_moves)
    })?;
    let Sweep {
        size,
        mut word,
        from_above,
        ..
    } = sweep;
    word.truncate(size.rows + size.columns - 1);
    if capitals {
        word.make_ascii_uppercase();
    }
    // Only a mapped file that changes after its rows were checked can leave non-letters here.
    let text =
        |bytes| String::from_utf8(bytes).map_err(|error| Error::io(std::io::Error::other(error)));
    let moves = from_above
        .map(|rows| text(walk_back(&rows, size)?))
        .transpose()?;
    Ok(Solution {
        size,
        word: text(word)?,
        moves,
    })
}

struct Sweep {
    level: Level,
    size: Size,
    rows_done: usize,
    /// Padded with `GREATER_THAN_ANY_LETTER` to the end of the next row's last block.
    word: Vec<u8>,
    alive: Vec<u64>,
    /// The blocks of `alive` before this one are zero, and stay so.
    first_alive: usize,
    /// For each row, the cells where a best path so far can enter it.
    from_above: Option<RowStore<u64>>,
}

impl Sweep {
    fn new(level: Level, size: Size, with_moves: bool) -> Result<Self> {
        let blocks = size.columns.div_ceil(BLOCK);
        let word = filled(blocks * BLOCK, GREATER_THAN_ANY_LETTER).map_err(Error::memory)?;
        let mut alive = filled(blocks, 0).map_err(Error::memory)?;
        // The first row is entered at its first cell.
        alive[0] = 1;
        let from_above = with_moves.then(|| RowStore::new(size.rows, blocks));
        Ok(Self {
            level,
            size,
            rows_done: 0,
            word,
            alive,
            first_alive: 0,
            from_above,
        })
    }
}

impl Rows for Sweep {
    #[inline]
    fn push(&mut self, row: &[u8]) -> Result<()> {
        let first = self.first_alive;
        let skipped = first * BLOCK;
        let (row, word) = (&row[skipped..], &mut self.word[self.rows_done + skipped..]);
        let alive = &mut self.alive[first..];

        if let Some(store) = &mut self.from_above {
            let entries = &mut store.push().map_err(Error::io)?[first..];
            entries.copy_from_slice(alive);
            let winner = dispatch!(self.level, simd => sweep_row(simd, row, word, alive));
            // A path that enters right of the winner spells the word that was just beaten.
            entries[winner / BLOCK] &= u64::MAX >> (BLOCK - 1 - winner % BLOCK);
            entries[winner / BLOCK + 1..].fill(0);
        } else {
            dispatch!(self.level, simd => sweep_row(simd, row, word, alive));
        }

        self.first_alive += alive.iter().take_while(|&&block| block == 0).count();
        self.rows_done += 1;
        self.word.try_reserve(1).map_err(Error::memory)?;
        self.word.push(GREATER_THAN_ANY_LETTER);
        Ok(())
    }
}

/// Brings `word` and `alive` down one row, and returns the column that beat the word.
#[simd]
fn sweep_row<S: Simd>(simd: S, row: &[u8], word: &mut [u8], alive: &mut [u64]) -> usize {
    let (blocks, tail) = row.as_chunks::<BLOCK>();
    let mut carry = false;
    let mut winner = None;
    let pairs = blocks.iter().zip(word.as_chunks().0);
    for (index, ((cells, letters), alive)) in pairs.zip(&mut *alive).enumerate() {
        let beating = sweep_block(simd, cells, letters, alive, &mut carry);
        if beating != 0 {
            winner = Some(index * BLOCK + beating.trailing_zeros() as usize);
            break;
        }
    }
    let winner = winner.unwrap_or_else(
        #[inline(always)]
        || {
            let (start, mut padded) = (row.len() - tail.len(), [0; BLOCK]);
            padded[..tail.len()].copy_from_slice(tail);
            let (Some(letters), Some(alive)) = (word[start..].first_chunk(), alive.last_mut())
            else {
                return row.len() - 1;
            };
            let beating = sweep_block(simd, &padded, letters, alive, &mut carry);
            (start + beating.trailing_zeros() as usize).min(row.len() - 1)
        },
    );

    for (letter, cell) in word[winner..].iter_mut().zip(&row[winner..]) {
        *letter = cell | SMALL;
    }
    alive[winner / BLOCK] |= u64::MAX << (winner % BLOCK);
    alive[winner / BLOCK + 1..].fill(u64::MAX);
    winner
}

/// Replaces `alive` by the cells that tie, and returns those that are reached and beat the word.
/// `carry` says whether the cell left of the block ties, and then whether its own last cell does.
#[inline(always)]
fn sweep_block<S: Simd>(
    simd: S,
    cells: &[u8; BLOCK],
    letters: &[u8; BLOCK],
    alive: &mut u64,
    carry: &mut bool,
) -> u64 {
    // Signed, because x86 has no unsigned comparison.
    let cells: i8x64<S> = (u8x64::load_array_ref(simd, cells) | SMALL).bitcast();
    let letters: i8x64<S> = u8x64::load_array_ref(simd, letters).bitcast();
    let equal = cells.simd_eq(letters).to_bitmask();
    let less = cells.simd_lt(letters).to_bitmask();

    let seeds = *alive & equal;
    let sum;
    (sum, *carry) = seeds.carrying_add(equal, *carry);
    let from_left = sum ^ seeds ^ equal;
    let reached = *alive | from_left;
    *alive = reached & equal;
    reached & less
}

/// The topmost path: from the last cell, go up wherever a best path came down, and else left.
fn walk_back(from_above: &RowStore<u64>, size: Size) -> Result<Vec<u8>> {
    let mut moves = filled(size.rows + size.columns - 2, b'R').map_err(Error::memory)?;
    let mut column = size.columns - 1;
    for row in (1..size.rows).rev() {
        let entries = from_above.row(row);
        while column > 0 && entries[column / BLOCK] >> (column % BLOCK) & 1 == 0 {
            column -= 1;
        }
        moves[row + column - 1] = b'D';
    }
    Ok(moves)
}
