//! Puts together the commands that build and run a submission, from the tools that the coach chose.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{self, Path};

/// A program and its arguments, or a part of those.
pub(super) type Words = Vec<OsString>;

pub(super) fn words(words: impl IntoIterator<Item = impl Into<OsString>>) -> Words {
    words.into_iter().map(Into::into).collect()
}

/// The flags in the environment variable `name`.
pub(super) fn flags(name: &str) -> Words {
    words(variable(name).split_whitespace())
}

/// The command in the environment variable `name`. It is split at spaces, except for those in the path
/// of an existing file at its start, as in `C:\Program Files\Python\python.exe -O`.
pub(super) fn tool(name: &str, default: &str) -> Words {
    let value = variable(name);
    let Some(first_word) = value.split_whitespace().next() else {
        return words([default]);
    };
    let is_file = |path: &&str| {
        Path::new(path).is_file() || Path::new(&format!("{path}{EXE_SUFFIX}")).is_file()
    };
    let spaces = value.match_indices(' ').map(|(at, _)| at);
    let mut prefixes = spaces.chain([value.len()]).map(|end| &value[..end]);
    let program = prefixes.rfind(is_file).unwrap_or(first_word);
    let arguments = words(value[program.len()..].split_whitespace());

    // The tool runs in a temporary folder, but `venv/bin/python` is relative to the coach's folder.
    let program = match path::absolute(program) {
        Ok(path) if program.contains(path::is_separator) => path,
        _ => program.into(),
    };
    [words([program]), arguments].concat()
}

fn variable(name: &str) -> String {
    let value = env::var_os(name).unwrap_or_default();
    value.to_string_lossy().trim().to_owned()
}
