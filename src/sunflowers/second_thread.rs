//! A second thread that reads the lower half of a large table while the first reads the upper half.
//!
//! It stops at the first line that is not exactly one row, and leaves that line to the first thread.
//! So it never reports an error, and the result is the same with it and without it.

use std::sync::mpsc::{self, Receiver};
use std::thread::Scope;

use super::heights::HeightReader;
use super::table::Table;
use crate::input::{InputBuffer, Lines, ParseOptions};
use crate::support::threads;

/// The fewest bytes for which a thread saves time. The tests use it on small tables too.
const SMALLEST_INPUT: usize = if cfg!(any(test, fuzzing)) {
    100
} else {
    2 << 20
};

pub(super) struct SecondThread {
    /// The length of its part of the input, which runs to the end.
    part_length: usize,
    result: Receiver<LowerRows>,
}

struct LowerRows {
    table: Table,
    /// How many bytes and lines of the input the rows took up.
    bytes: usize,
    lines: u64,
    has_seen_delimiter: bool,
}

impl SecondThread {
    /// Starts the thread, if the input is large and all in memory.
    pub(super) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        lines: &Lines<'scope>,
        side: usize,
        options: ParseOptions,
    ) -> Option<Self> {
        let unread = lines.unread()?;
        if unread.len() < SMALLEST_INPUT || options.simd.is_none() {
            return None;
        }
        let part = after_the_middle(unread)?;
        let (sender, result) = mpsc::channel();
        let work = move || _ = sender.send(read_lower_rows(part, side, options));
        threads::spawn_on_other_cpu(scope, work).ok()?;
        Some(Self {
            part_length: part.len(),
            result,
        })
    }

    /// Whether the thread's part starts right after the current line.
    pub(super) fn starts_after(&self, lines: &Lines) -> bool {
        lines
            .unread()
            .is_some_and(|unread| unread.len() == self.part_length)
    }

    /// Waits for the thread, appends its rows to `table`, and moves `lines` past them. If the rows do
    /// not fit, nothing changes, and the first thread reads them itself.
    pub(super) fn hand_over(self, lines: &mut Lines, reader: &mut HeightReader, table: &mut Table) {
        if let Ok(lower) = self.result.recv()
            && table.len().min(lower.table.len()) >= 2
            && table.len() + lower.table.len() <= table.side
        {
            table.append(lower.table);
            lines.skip(lower.bytes, lower.lines);
            reader.has_seen_delimiter |= lower.has_seen_delimiter;
        }
    }
}

/// What follows the first line in the second half of `text` that is not blank. The first thread
/// passes over blank lines without stopping, so it could miss a part that began after one.
fn after_the_middle(text: &[u8]) -> Option<&[u8]> {
    let half = &text[text.len() / 2..];
    let whole_lines = &half[memchr::memchr(b'\n', half)? + 1..];
    let mut lines = Lines::of_utf8(InputBuffer::of_bytes(whole_lines));
    lines.advance().ok()?;
    lines.unread()
}

fn read_lower_rows(part: &[u8], side: usize, options: ParseOptions) -> LowerRows {
    let mut lines = Lines::of_utf8(InputBuffer::of_bytes(part));
    let mut reader = HeightReader::new(options.simd);
    let mut lower = LowerRows {
        table: Table::new(side, options),
        bytes: 0,
        lines: 0,
        has_seen_delimiter: false,
    };
    while !lower.table.is_full()
        && lines.advance() == Ok(true)
        && reader.read(lines.current()).is_ok()
        && reader.heights.len() == side
        && reader.move_rows_into(&mut lower.table).is_ok()
    {
        lower.bytes = part.len() - lines.unread().unwrap_or_default().len();
        lower.lines = lines.current().number;
        lower.has_seen_delimiter = reader.has_seen_delimiter;
    }
    lower
}
