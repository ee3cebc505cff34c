//! Tells a program's language from its command.

use std::ffi::OsString;
use std::path::Path;

use super::launch::shebang;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    CPython,
    /// Any other language that needs an interpreter or a virtual machine.
    Interpreted,
    /// Nothing speaks against a compiled program, which is most likely C or C++.
    Compiled,
}

impl Language {
    /// Looks at every word of `command` and of its `#!` line, so that it also sees through a launcher
    /// such as `env` or `sh -c`.
    pub(super) fn of(command: &[OsString]) -> Self {
        const INTERPRETERS: [&str; 13] = [
            "bun", "deno", "dotnet", "java", "kotlin", "lua", "mono", "node", "nodejs", "perl",
            "php", "pypy", "ruby",
        ];
        let shebang = shebang(command[0].as_ref());
        let words = command.join(" ".as_ref());
        let words = format!(
            "{} {}",
            words.to_string_lossy(),
            shebang.as_deref().unwrap_or("")
        );
        let names = Vec::from_iter(words.split_whitespace().map(program_name));
        if names.contains(&"python") || names.first() == Some(&"py") {
            Self::CPython
        } else if shebang.is_some() || INTERPRETERS.iter().any(|name| names.contains(name)) {
            Self::Interpreted
        } else {
            Self::Compiled
        }
    }
}

/// Turns `/usr/bin/python3.12` into `python`.
fn program_name(word: &str) -> &str {
    let stem = Path::new(word).file_stem().and_then(|stem| stem.to_str());
    stem.unwrap_or("")
        .trim_end_matches(|c: char| !c.is_alphabetic())
}
