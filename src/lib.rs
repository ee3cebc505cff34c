//! Solvers for two contest puzzles, each a function from the bytes of an input file to its answer.
//!
//! Both read every form of file that the `gridpuzzles` command reads.
//!
//! The default feature `cli` builds that command. If you want only the solvers, depend on this crate
//! with `default-features = false`.

mod error;
mod input;
mod pohlepko;
mod sunflowers;
mod support;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod tools;

#[cfg(fuzzing)]
mod fuzzing;
#[cfg(test)]
mod testing;

/// The binary's entry point, which is no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use self::cli::run;
pub use self::error::{Error, ErrorKind};
#[cfg(fuzzing)]
pub use self::fuzzing::{plain_board, plain_table};
use self::input::{Lines, ParseOptions};
use self::pohlepko::Wanted;
use self::support::memory::filled;

/// Turns a rotated table of heights back, and returns its rows.
///
/// The input is a line `N`, then N rows of N heights. Time and memory are O(N²).
///
/// # Errors
///
/// If the input is no such table, is past the limits, or is in order after none of the four turns.
///
/// # Examples
///
/// ```
/// let table = gridpuzzles::sunflowers(b"2\n2 1\n9 3\n")?;
/// assert_eq!(table, [[1, 3], [2, 9]]);
/// # Ok::<(), gridpuzzles::Error>(())
/// ```
pub fn sunflowers(input: &[u8]) -> Result<Vec<Vec<u32>>, Error> {
    let solution = sunflowers::solve(&mut Lines::of_bytes(input)?, ParseOptions::default())?;
    let restored_row = |row| {
        let mut heights = filled(solution.side(), 0)?;
        solution.restore(row, &mut heights);
        Ok(heights)
    };
    (0..solution.side()).map(restored_row).collect()
}

/// Finds the first word, in dictionary order, that a path of steps right and down spells from the
/// top left letter of a board to the bottom right one.
///
/// The input is a line `N M`, then N rows of M letters. Time is O(N·M) and memory O(N + M).
///
/// # Errors
///
/// If the input is no such board, or is past the limits.
///
/// # Examples
///
/// ```
/// assert_eq!(gridpuzzles::pohlepko(b"2 5\nqwert\nyuiop\n")?, "qweiop");
///
/// let error = gridpuzzles::pohlepko(b"2 5\nqwert\nyuio\n").unwrap_err();
/// assert_eq!(error.to_string(), "line 3, column 5: row 2 has 4 letters, expected 5");
/// # Ok::<(), gridpuzzles::Error>(())
/// ```
pub fn pohlepko(input: &[u8]) -> Result<String, Error> {
    let mut lines = Lines::of_bytes(input)?;
    Ok(pohlepko::solve(&mut lines, ParseOptions::default(), Wanted::Word)?.word)
}
