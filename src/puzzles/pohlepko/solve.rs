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

use fearless_simd::{Level, dispatch, i8x16, i8x64, prelude::*};

use super::parse::{Board, parse};
use super::rows::Rows;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::input::Lines;
use crate::memory::{RowStore, filled, prefetch, reserve};
use crate::puzzle::Admit;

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
pub(super) fn solve(
    lines: &mut Lines,
    level: Level,
    with_moves: bool,
    admit: Admit,
) -> Result<Solution> {
    let start = |size| admit(size).and_then(|()| Sweep::new(level, size, with_moves));
    let Board { rows, capitals } = parse(lines, Some(level), start)?;
    let (size, mut word) = (rows.size, rows.word);
    word.truncate(size.rows + size.columns - 1);
    if capitals {
        word.make_ascii_uppercase();
    }
    // Only a mapped file that changes after its rows were checked can leave non-letters here.
    let text =
        |bytes| String::from_utf8(bytes).map_err(|error| Error::io(std::io::Error::other(error)));
    let moves = rows.from_above.map(|rows| text(walk_back(&rows, size)?));
    let (word, moves) = (text(word)?, moves.transpose()?);
    Ok(Solution { size, word, moves })
}

struct Sweep {
    level: Level,
    size: Size,
    rows_done: usize,
    /// With `GREATER_THAN_ANY_LETTER` at the positions that the next row adds.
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
        let word = filled(size.columns, GREATER_THAN_ANY_LETTER)?;
        let mut alive = filled(blocks, 0)?;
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
    fn push(&mut self, row: &[u8]) -> Result<()> {
        dispatch!(self.level, simd => self.push_with(simd, row))
    }

    #[inline(always)]
    fn push_with<S: Simd>(&mut self, simd: S, row: &[u8]) -> Result<()> {
        let first = self.first_alive;
        let skipped = first * BLOCK;
        let (row, word) = (&row[skipped..], &mut self.word[self.rows_done + skipped..]);
        let alive = &mut self.alive[first..];
        let mut entries = None;
        if let Some(store) = &mut self.from_above {
            entries
                .insert(&mut store.push()?[first..])
                .copy_from_slice(alive);
        }

        let winner = find_winner(simd, row, word, alive, self.size.columns);
        let (block, from_winner) = (winner / BLOCK, u64::MAX << (winner % BLOCK));
        for (letter, cell) in word[winner..].iter_mut().zip(&row[winner..]) {
            *letter = cell | SMALL;
        }
        alive[block] |= from_winner;
        alive[block + 1..].fill(u64::MAX);
        if let Some(entries) = entries {
            // A path that enters right of the winner spells the word that was just beaten.
            entries[block] &= !(from_winner << 1);
            entries[block + 1..].fill(0);
        }

        self.first_alive += alive.iter().take_while(|&&block| block == 0).count();
        self.rows_done += 1;
        reserve(&mut self.word, 1)?;
        self.word.push(GREATER_THAN_ANY_LETTER);
        Ok(())
    }
}

/// The first column that is reached and beats the word. Before it, `alive` becomes the ties.
#[inline(always)]
fn find_winner<S: Simd>(
    simd: S,
    row: &[u8],
    word: &[u8],
    alive: &mut [u64],
    to_next_row: usize,
) -> usize {
    let (blocks, tail) = row.as_chunks::<BLOCK>();
    let mut carry = false;
    let pairs = blocks.iter().zip(word.as_chunks::<BLOCK>().0);
    for (index, ((cells, letters), alive)) in pairs.zip(&mut *alive).enumerate() {
        prefetch(cells, to_next_row);
        let beating = spread(
            compare::<S, i8x64<S>>(simd, cells, letters),
            alive,
            &mut carry,
        );
        if beating != 0 {
            return index * BLOCK + beating.trailing_zeros() as usize;
        }
    }
    let start = row.len() - tail.len();
    let last = alive.len() - 1;
    let beating = spread(
        compare_tail(simd, tail, &word[start..]),
        &mut alive[last],
        &mut carry,
    );
    // There is a winner, unless a mapped file changed after the row was checked.
    (start + beating.trailing_zeros() as usize).min(row.len() - 1)
}

/// How cells compare with the letters that they compete for, one bit each.
#[derive(Clone, Copy, Default)]
struct Comparison {
    equal: u64,
    less: u64,
}

/// Compares one vector's worth. It is signed because x86 has no unsigned comparison.
#[inline(always)]
fn compare<S: Simd, V: SimdInt<S, Element = i8>>(
    simd: S,
    cells: &[u8],
    letters: &[u8],
) -> Comparison {
    let cells = V::from_slice(simd, bytemuck::cast_slice(cells)) | SMALL as i8;
    let letters = V::from_slice(simd, bytemuck::cast_slice(letters));
    Comparison {
        equal: cells.simd_eq(letters).to_bitmask(),
        less: cells.simd_lt(letters).to_bitmask(),
    }
}

/// Compares less than a block.
#[inline(always)]
fn compare_tail<S: Simd>(simd: S, cells: &[u8], letters: &[u8]) -> Comparison {
    const LANES: usize = 16;
    let (mut tail, mut at) = (Comparison::default(), 0);
    while at < cells.len() {
        let (part, width) = match cells.get(at..at + LANES) {
            Some(cells) => (
                compare::<S, i8x16<S>>(simd, cells, &letters[at..at + LANES]),
                LANES,
            ),
            None => {
                let (cell, letter) = (cells[at] | SMALL, letters[at]);
                (
                    Comparison {
                        equal: (cell == letter).into(),
                        less: (cell < letter).into(),
                    },
                    1,
                )
            }
        };
        tail.equal |= part.equal << at;
        tail.less |= part.less << at;
        at += width;
    }
    tail
}

/// Replaces `alive` by the cells that tie, and returns those that are reached and beat the word.
/// `carry` says whether the cell left of the block ties, and then whether its own last cell does.
#[inline(always)]
fn spread(Comparison { equal, less }: Comparison, alive: &mut u64, carry: &mut bool) -> u64 {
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
    let mut moves = filled(size.rows + size.columns - 2, b'R')?;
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
