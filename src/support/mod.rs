//! Small things that the rest shares, and that know nothing of the puzzles.

#[cfg(feature = "cli")]
pub(crate) mod cleanup;
pub(crate) mod memory;
pub(crate) mod row_store;
pub(crate) mod size;
pub(crate) mod text;
pub(crate) mod threads;
