//! Writes a command as it is typed into the system's shell.

use std::ffi::{OsStr, OsString};

pub(crate) fn shell_words(command: &[OsString]) -> String {
    Vec::from_iter(command.iter().map(|word| shell_word(word))).join(" ")
}

/// Quotes one word for a POSIX shell.
#[cfg(unix)]
pub(crate) fn shell_word(word: &OsStr) -> String {
    let word = word.as_encoded_bytes();
    if crate::support::text::printable(word).as_bytes() == word
        && let Ok(quoted) = shlex::bytes::try_quote(word)
    {
        return String::from_utf8_lossy(&quoted).into_owned();
    }
    // Plain quotes would put control characters on the terminal.
    format!("$'{}'", word.escape_ascii())
}

/// One word for cmd, which takes `./mine` as a command `.` with an option, unless it is quoted.
#[cfg(windows)]
pub(crate) fn shell_word(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "\\.:_-+~".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into_owned();
    }
    let mut quoted = String::from('"');
    for part in word.split_inclusive(['"', '%']).chain([""]) {
        quoted += part.strip_suffix(['"', '%']).unwrap_or(part);
        if part.is_empty() || part.ends_with(['"', '%']) {
            // Backslashes before a quote are read in pairs.
            quoted += &"\\".repeat(quoted.len() - quoted.trim_end_matches('\\').len());
            quoted += match part.chars().last() {
                Some('"') => "\"\"",
                Some(_) => "\"^%\"",
                None => "\"",
            };
        }
    }
    quoted
}
