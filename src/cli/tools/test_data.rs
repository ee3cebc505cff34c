//! Guesses whether a file is test data. The guess only ever leads to advice, or protects the file.

use std::fs;
use std::path::Path;

use crate::error::ErrorKind;
use crate::input::ParseOptions;
use crate::input::source::{MmapMode, Source};
use crate::tools::puzzle::Puzzle;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Answer,
}

/// Recognises names such as `1.in`, `1.out`, `1.ans`, `01.a`, `task.out.1a` and `output01.txt`.
pub(super) fn role_by_name(path: &Path) -> Option<Role> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let is_number = |part: &&str| part.starts_with(|c: char| c.is_ascii_digit());
    let extension = name
        .split('.')
        .skip(1)
        .filter(|part| !is_number(part))
        .last();
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    let first_word = name
        .split(|c: char| !c.is_alphabetic())
        .next()
        .filter(|_| is_numbered);
    match (extension, first_word) {
        (Some("in" | "inp"), _) => Some(Role::Input),
        (Some("out" | "ans" | "a"), _) | (_, Some("output" | "answer")) => Some(Role::Answer),
        (_, Some("input")) => Some(Role::Input),
        _ => None,
    }
}

/// Decides by the file's name if that tells, and otherwise by its content.
pub(crate) fn looks_like_an_input(puzzle: &dyn Puzzle, path: &Path) -> bool {
    match role_by_name(path) {
        Some(role) => role == Role::Input,
        None => path.is_file() && holds_an_input(puzzle, path),
    }
}

/// Whether `path` is a text file with an answer's name. Asking for text rules out a compiled `a.out`.
pub(crate) fn looks_like_an_answer(path: &Path) -> bool {
    role_by_name(path) == Some(Role::Answer) && path.is_file() && fs::read_to_string(path).is_ok()
}

/// Whether the solver accepts the file at `path`, which must be a regular one.
pub(super) fn holds_an_input(puzzle: &dyn Puzzle, path: &Path) -> bool {
    let Ok(source) = Source::open(Some(path), MmapMode::Auto) else {
        return false;
    };
    match source.parse(|lines| puzzle.answer(lines, ParseOptions::default())) {
        Ok(_) => true,
        // Only a file that starts as an input can fill the memory.
        Err(error) => error.kind == ErrorKind::Memory,
    }
}
