//! Tells a program's language from its command, and starts Java as a judge does.

use std::ffi::OsString;
use std::path::Path;

use super::launch::shebang;
use super::usage::Limits;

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

/// The options with which DMOJ starts Java, if `command` is `java` and has no `-X` option yet.
///
/// Left alone, the JVM sizes its heap by the machine's memory, so that a right program's garbage
/// piles up past the limit. It also keeps a stack of about 1 MiB, whatever the system allows.
pub(super) fn java_options(command: &[OsString], limits: Limits) -> Option<[OsString; 3]> {
    let is_java = Path::new(&command[0]).file_stem()? == "java";
    // The JVM takes options from these variables too, and refuses to start with two collectors.
    let variables = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];
    let from_environment = variables.into_iter().filter_map(std::env::var_os);
    let mut options = command[1..].iter().cloned().chain(from_environment);
    let has_own = options.any(|text| {
        text.to_string_lossy()
            .split(' ')
            .any(|word| word.starts_with("-X"))
    });
    let heap = format!("-Xmx{}m", limits.memory >> 20);
    (is_java && !has_own).then(|| ["-Xss128m", &heap, "-XX:+UseSerialGC"].map(OsString::from))
}
