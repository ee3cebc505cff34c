//! The best word in one pass over the rows: O(N·M / 64) steps and O(N + M) memory.
//!
//! The usual solution walks the anti-diagonals, so it needs the whole board and strides through
//! it. This one keeps `word`, the best word of the rows so far, and `alive`, one bit a column:
//! the cells of the last row that some path reaches while spelling a prefix of `word`.
//!
//! A new row first adds its last letter to the word: that is the path down the right edge. Then
//! its cell (i, j) competes for `word[i + j]`. Paths enter the row below alive cells and run right
//! for as long as they tie. If they reach a cell that is less than its letter of the word, the
//! first such cell wins. From there the only way to the last column is along this row, so the rest
//! of the row replaces the rest of the word, and is alive.
//!
//! A tie runs right just as a carry runs through an addition. So 64 cells take two vector
//! comparisons and one addition. Once only the last column is alive, nothing can win any
//! more, and a tall board is only its right edge.

use fearless_simd::{Level, Simd, dispatch, i8x16, i8x64};

use super::parse::{Board, parse};
use super::parse_simd::LOWERCASE_BIT;
use super::rows::RowSink;
use super::ties::{BLOCK, compete_in_register, copy_lowercase, find_winner};
use crate::error::{Error, Result};
use crate::input::{BATCH_BYTES, Lines, StridedRows};
use crate::support::grid::{Grid, Size};
use crate::support::memory::{filled, reserve};
use crate::support::row_store::RowStore;
use crate::tools::puzzle::Admit;

const GREATER_THAN_ANY_LETTER: u8 = b'z' + 1;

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

/// The best word of a board in memory, in small letters.
pub(super) fn best_word(board: &Grid) -> Result<Vec<u8>> {
    let size = board.size();
    let (mut sweep, mut letters) = (
        Sweep::new(Level::new(), size, false)?,
        filled(size.columns, 0)?,
    );
    for row in 0..size.rows {
        letters
            .iter_mut()
            .zip(board.row(row))
            .for_each(|(letter, &cell)| *letter = cell as u8);
        sweep.push(StridedRows::packed(&letters, size.columns))?;
    }
    sweep.word.truncate(size.rows + size.columns - 1);
    Ok(sweep.word)
}

struct Sweep {
    level: Level,
    size: Size,
    rows_done: usize,
    /// With a block's worth of padding, so that a load never passes its end.
    word: Vec<u8>,
    alive: Vec<u64>,
    /// The blocks of `alive` before this one are zero, and stay so.
    first_alive: usize,
    /// For each row until only the last column is alive, the cells where a best path can enter it.
    from_above: Option<RowStore<u64>>,
}

impl Sweep {
    fn new(level: Level, size: Size, with_moves: bool) -> Result<Self> {
        let blocks = size.columns.div_ceil(BLOCK);
        let mut word = Vec::new();
        reserve(&mut word, size.columns + 2 * BLOCK)?;
        // The first row is entered at its first cell, which wins.
        word.resize(size.columns, GREATER_THAN_ANY_LETTER);
        let mut alive = filled(blocks, 0)?;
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

    /// Lets each of `rows` compete for the word, which has their last letters already.
    #[inline(always)]
    fn compete<S: Simd>(&mut self, simd: S, rows: StridedRows) -> Result<()> {
        let last_bit = 1 << ((rows.width - 1) % BLOCK);
        let last_block = last_bit | (last_bit - 1);
        if rows.width <= BLOCK && self.from_above.is_none() && self.alive[0] != last_bit {
            let (word, alive) = (&mut self.word[self.rows_done..], &mut self.alive[0]);
            match rows.width {
                ..=16 => compete_in_register::<S, i8x16<S>, 16>(simd, rows, word, alive),
                _ => compete_in_register::<S, i8x64<S>, BLOCK>(simd, rows, word, alive),
            }
            return Ok(());
        }
        // The parser has asked for the next batch already.
        let ahead = rows.stride.max(2 * BATCH_BYTES);
        for index in 0..rows.count {
            let (first, skipped) = (self.first_alive, self.first_alive * BLOCK);
            let alive = &mut self.alive[first..];
            if alive.len() == 1 && alive[0] == last_bit {
                break;
            }
            let cells = &rows.bytes[index * rows.stride + skipped..];
            let word = &mut self.word[self.rows_done + index + skipped..];
            let mut entries = None;
            if let Some(store) = &mut self.from_above {
                entries
                    .insert(&mut store.push()?[first..])
                    .copy_from_slice(alive);
            }

            if let Some(winner) = find_winner(simd, cells, word, alive, last_block, ahead) {
                let (block, from_winner) = (winner / BLOCK, u64::MAX << (winner % BLOCK));
                copy_lowercase(&cells[winner..rows.width - skipped], &mut word[winner..]);
                alive[block] |= from_winner;
                alive[block + 1..].fill(u64::MAX);
                alive[alive.len() - 1] &= last_block;
                if let Some(entries) = entries {
                    // A path that enters right of the winner spells the word that was just beaten.
                    entries[block] &= !(from_winner << 1);
                    entries[block + 1..].fill(0);
                }
            }
            self.first_alive += alive[..alive.len() - 1]
                .iter()
                .take_while(|&&block| block == 0)
                .count();
        }
        Ok(())
    }
}

impl RowSink for Sweep {
    fn push(&mut self, rows: StridedRows) -> Result<()> {
        self.word.truncate(self.rows_done + rows.width - 1);
        reserve(&mut self.word, rows.count + BLOCK)?;
        self.word.extend(
            rows.column(rows.width - 1)
                .map(|letter| letter | LOWERCASE_BIT),
        );
        self.word.extend([0; BLOCK]);
        dispatch!(self.level, simd => self.compete(simd, rows))?;
        self.rows_done += rows.count;
        Ok(())
    }
}

/// The topmost path: from the last cell, go up wherever a best path came down, and else left.
fn walk_back(from_above: &RowStore<u64>, size: Size) -> Result<Vec<u8>> {
    let mut moves = filled(size.rows + size.columns - 2, b'R')?;
    let mut column = size.columns - 1;
    for row in (1..size.rows).rev() {
        if row < from_above.len() {
            let entries = from_above.row(row);
            while column > 0 && entries[column / BLOCK] >> (column % BLOCK) & 1 == 0 {
                column -= 1;
            }
        }
        moves[row + column - 1] = b'D';
    }
    Ok(moves)
}
