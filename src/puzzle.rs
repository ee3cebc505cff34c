//! What a puzzle gives the commands.

use std::io::{self, Write};

use crate::input::{Lines, Result};
use crate::output::Format;

/// The main job: it streams, and keeps as little as it can.
pub(crate) trait Solver: Sync {
    /// The name on the command line.
    fn name(&self) -> &'static str;

    fn help(&self) -> Help;

    /// Reads and checks the whole input. The answer will be written in `format`.
    fn solve(&self, lines: &mut Lines, format: Format) -> Result<Answer>;
}

/// Writes an answer. It holds nothing of the input, which can be closed first.
pub(crate) type Answer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

pub(crate) struct Help {
    pub(crate) summary: &'static str,
    pub(crate) description: &'static str,
    pub(crate) examples: &'static str,
    /// What to type, for someone at a terminal.
    pub(crate) input: &'static str,
}
