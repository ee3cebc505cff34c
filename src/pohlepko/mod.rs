//! Pohlepko (COCI 2016/17, round 3): the smallest word along a path through a board of letters.
//!
//! A path goes from the top left cell to the bottom right one, each step right or down, and spells
//! a word. Which of these words comes first in a dictionary?
//!
//! The usual solution walks the anti-diagonals, so it needs the whole board in memory. This one
//! takes each row once, as it is read. It keeps two things:
//!
//! - `word`, the best word of the rows so far;
//! - `alive`, one bit for each column: the cells of the latest row at which some path arrives with
//!   all of its letters so far equal to those of `word`.
//!
//! A new row first adds its last letter to the word, which is the path down the right edge. Every
//! path reaches cell (i, j) at letter i + j, so that cell is compared with `word[i + j]`. Paths
//! enter the row below the alive cells, and run right for as long as the cells tie with the word.
//! The first cell they reach that is less than its letter of the word is the winner. From there the
//! only way to the last column is along this row, so the rest of the row replaces the rest of the
//! word, and is alive.
//!
//! Here is a board of three rows. Each row stands under the letters that it is compared with.
//!
//! ```text
//! word   a b z          The first row is the first word, and all of it is alive.
//!
//! word   a b z c        The second row adds its `c`.
//! row      b a c        `b` ties and `a` beats `z`, so `a c` replaces `z c`. All of it is alive.
//!
//! word   a b a c b      The third row adds its `b`. This is the answer.
//! row        z d b      `z` and `d` lose, and `b` ties. Only `b` is alive.
//! ```
//!
//! The code takes a row in blocks of 64 cells, with one bit for each. Two SIMD comparisons say which
//! cells tie and which are less. Adding the bits of the alive ties to the bits of all ties then finds
//! how far each path runs, because the carry runs through a stretch of ties and stops where it ends.
//! `ties.rs` has that step. Solving takes O(N·M / 64) such steps and O(N + M) memory.

mod letters;
mod likely_causes;
mod one_line;
mod parse;
mod parse_simd;
mod size;
#[cfg(test)]
pub(crate) mod tests;
mod ties;

use fearless_simd::{Level, Simd, dispatch};

pub(crate) use self::parse::{RowSink, parse};
use self::ties::{BLOCK, copy_lowercase, find_winner, improve_in_register};
use crate::error::{Error, Result};
use crate::input::{BATCH_BYTES, Lines, ParseOptions, StridedRows};
use crate::support::memory::{filled, reserve};
use crate::support::row_store::RowStore;
use crate::support::size::Size;

pub(crate) const LONGEST_SIDE: usize = 10_000_000;
/// What to type, for someone who enters an input at a terminal.
#[cfg(feature = "cli")]
pub(crate) const INPUT_FORM: &str = "`N M`, then N rows of M letters";

/// Setting this bit makes an ASCII letter lowercase.
const LOWERCASE_BIT: u8 = 0x20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Word,
    /// The path is wanted too, which costs one bit of memory for each cell.
    WordAndMoves,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    pub(crate) size: Size,
    pub(crate) word: String,
    /// The topmost path that spells the word, which is the one that goes right as early as it can.
    /// `R` is right and `D` is down.
    pub(crate) moves: Option<String>,
}

/// Reads a board and finds its best word.
pub(crate) fn solve(lines: &mut Lines, options: ParseOptions, wanted: Wanted) -> Result<Solution> {
    // The sweep is the parser's sink: the parser pushes the rows into it as it reads them.
    let board = parse(lines, options, |size| Sweep::new(size, options, wanted))?;
    let mut solution = board.sink.finish()?;
    if board.is_uppercase {
        solution.word.make_ascii_uppercase();
    }
    Ok(solution)
}

/// The state of the pass down the rows.
pub(crate) struct Sweep {
    level: Level,
    size: Size,
    rows_done: usize,
    /// The best word so far, in lowercase, and then `BLOCK` zeros. A SIMD load takes a whole block even
    /// at the word's last letter, and the zeros keep that load within the vector.
    word: Vec<u8>,
    /// One bit for each column, in blocks of `BLOCK`, which is 64.
    alive: Vec<u64>,
    /// The blocks of `alive` before this one are zero. No path goes left, so they stay zero.
    first_alive: usize,
    /// One bit for each cell: whether a best path can step down into it from the row above.
    /// [`walk_back`] follows these bits to find the moves, so they are kept only if those are wanted.
    /// No more rows are added once only the last column is alive, since all later moves go down.
    from_above: Option<RowStore<u64>>,
}

impl RowSink for Sweep {
    fn push(&mut self, rows: StridedRows) -> Result<()> {
        let last_letters = rows.column(rows.width - 1);
        // Append the last letter of each new row to the word, before the zeros at its end.
        self.word.truncate(self.rows_done + rows.width - 1);
        reserve(&mut self.word, rows.count + BLOCK)?;
        self.word
            .extend(last_letters.map(|letter| letter | LOWERCASE_BIT));
        self.word.extend([0; BLOCK]);
        // This compiles `improve_word` once for each instruction set, and calls the best one that
        // the CPU has.
        dispatch!(self.level, simd => self.improve_word(simd, rows))?;
        self.rows_done += rows.count;
        Ok(())
    }
}

impl Sweep {
    pub(crate) fn new(size: Size, options: ParseOptions, wanted: Wanted) -> Result<Self> {
        // The word starts out worse than any other, so the first cell of the first row wins.
        let mut word = Vec::new();
        reserve(&mut word, size.columns + 2 * BLOCK)?;
        word.resize(size.columns, b'z' + 1);
        let blocks = size.columns.div_ceil(BLOCK);
        let mut alive = filled(blocks, 0)?;
        alive[0] = 1;
        Ok(Self {
            level: options.level(),
            size,
            rows_done: 0,
            word,
            alive,
            first_alive: 0,
            from_above: (wanted == Wanted::WordAndMoves).then(|| RowStore::new(size.rows, blocks)),
        })
    }

    /// Compares each of `rows` with the word, and improves the word wherever a row has a winner. The
    /// word already ends in their last letters.
    #[inline(always)]
    fn improve_word<S: Simd>(&mut self, simd: S, rows: StridedRows) -> Result<()> {
        let last_column_bit = 1 << ((rows.width - 1) % BLOCK);
        let last_block_mask = last_column_bit | (last_column_bit - 1);
        if rows.width <= BLOCK && self.from_above.is_none() && self.alive[0] != last_column_bit {
            // For rows that fit one register, this does the same as the loop below, only faster. If
            // only the last column is alive, the loop is faster still, because it ends at once.
            let word = &mut self.word[self.rows_done..];
            improve_in_register(simd, rows, word, &mut self.alive[0]);
            return Ok(());
        }
        // The parser has already prefetched the next batch of rows, so this aims beyond that.
        let prefetch_distance = rows.stride.max(2 * BATCH_BYTES);
        for index in 0..rows.count {
            let alive = &mut self.alive[self.first_alive..];
            if alive.len() == 1 && alive[0] == last_column_bit {
                // No cell can win any more, so the rest of the word is the right edge.
                break;
            }
            // These slices start at the same column as `alive`, so that `cells[j]` meets `word[j]`.
            let skipped = self.first_alive * BLOCK;
            let cells = &rows.bytes[index * rows.stride + skipped..];
            let word = &mut self.word[self.rows_done + index + skipped..];
            let mut from_above = None;
            if let Some(store) = &mut self.from_above {
                let row = &mut store.push()?[self.first_alive..];
                row.copy_from_slice(alive);
                from_above = Some(row);
            }

            // This also updates `alive` to the cells that tie, up to the winner if there is one.
            let winner = find_winner(simd, cells, word, alive, last_block_mask, prefetch_distance);
            if let Some(winner) = winner {
                copy_lowercase(&cells[winner..rows.width - skipped], &mut word[winner..]);
                let block = winner / BLOCK;
                let from_winner_on = u64::MAX << (winner % BLOCK);
                alive[block] |= from_winner_on;
                alive[block + 1..].fill(u64::MAX);
                alive[alive.len() - 1] &= last_block_mask;
                if let Some(from_above) = from_above {
                    // A path that enters right of the winner spells the word that was just beaten.
                    let right_of_winner = from_winner_on << 1;
                    from_above[block] &= !right_of_winner;
                    from_above[block + 1..].fill(0);
                }
            }
            let all_but_last = alive[..alive.len() - 1].iter();
            self.first_alive += all_but_last.take_while(|&&block| block == 0).count();
        }
        Ok(())
    }

    /// Returns the solution, once every row has been pushed. Its word is in lowercase.
    pub(crate) fn finish(mut self) -> Result<Solution> {
        let size = self.size;
        self.word.truncate(size.rows + size.columns - 1);
        let moves = match &self.from_above {
            Some(from_above) => Some(into_text(walk_back(from_above, size)?)?),
            None => None,
        };
        let word = into_text(self.word)?;
        Ok(Solution { size, word, moves })
    }
}

/// Finds the topmost best path. From the last cell, it goes up wherever a best path came down, and
/// otherwise left.
fn walk_back(from_above: &RowStore<u64>, size: Size) -> Result<Vec<u8>> {
    let mut moves = filled(size.rows + size.columns - 2, b'R')?;
    let mut column = size.columns - 1;
    for row in (1..size.rows).rev() {
        if row < from_above.len() {
            let bits = from_above.row(row);
            while column > 0 && bits[column / BLOCK] >> (column % BLOCK) & 1 == 0 {
                column -= 1;
            }
        }
        moves[row + column - 1] = b'D';
    }
    Ok(moves)
}

/// This fails only if a mapped file was changed after its letters had been checked.
fn into_text(letters: Vec<u8>) -> Result<String> {
    String::from_utf8(letters).map_err(|error| Error::io(std::io::Error::other(error)))
}
