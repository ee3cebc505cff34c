//! Picks out of a compiler's messages the lines that a coach should see.

use crate::support::text::shortened;
use crate::tools::runner::Run;

const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 500;

/// A linker's errors lack the word "error", but have one of these. `:(.` starts a place such as
/// `Main.cpp:(.text+0x7)`.
const LINKER_PHRASES: [&str; 4] = ["undefined reference", ":(.", "/ld: ", "/ld.exe: "];
const FULL_DISK_PHRASES: [&str; 2] = ["No space left on device", "Disk quota exceeded"];

/// The text as the compiler printed it. A line is escaped and shortened only to be shown.
#[derive(Default)]
pub(super) struct Messages(String);

impl Messages {
    pub(super) fn new(text: &[u8]) -> Self {
        Self(String::from_utf8_lossy(text.trim_ascii_end()).into_owned())
    }

    pub(super) fn of_run(run: &Run) -> Self {
        Self::new(&[&run.output[..], &run.first_errors].concat())
    }

    pub(super) fn of_error(error: &anyhow::Error) -> Self {
        Self::new(format!("{error:#}").as_bytes())
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines().map(str::trim_ascii_end)
    }

    /// The first few dozen lines.
    pub(super) fn excerpt(&self) -> Vec<String> {
        let more = (self.lines().count() > MOST_LINES).then_some("(more lines are left out)");
        let lines = self.lines().take(MOST_LINES).chain(more);
        lines.map(shown).collect()
    }

    /// The first few unindented lines, on one line.
    pub(super) fn summary(&self) -> String {
        let mut lines = Vec::from_iter(self.lines().filter(|line| is_unindented(line)));
        lines.dedup();
        lines.truncate(3);
        if lines.is_empty() {
            return "no tool gave a reason".to_owned();
        }
        Vec::from_iter(lines.into_iter().map(shown)).join("; ")
    }

    pub(super) fn first_error(&self) -> Option<String> {
        let error = shown(self.lines().find(|line| is_error(line))?);
        // Python gives the place on a line of its own.
        let above = self.lines().take_while(|line| !is_error(line));
        let place = above.filter(|line| line.starts_with("  File \"")).last();
        Some(match place {
            Some(place) => format!("{}: {error}", shown(place.trim_start())),
            None => error,
        })
    }

    /// The system's words for a full disk, if the compiler met one.
    pub(super) fn full_disk(&self) -> Option<&'static str> {
        let is_said = |phrase: &&str| {
            self.lines()
                .any(|line| is_unindented(line) && line.contains(phrase))
        };
        FULL_DISK_PHRASES.into_iter().find(is_said)
    }
}

/// Makes a line safe to print, even if the compiler quoted a file that is not text.
fn shown(line: &str) -> String {
    shortened(line.as_bytes(), LONGEST_LINE)
}

/// An indented line only quotes the source.
fn is_unindented(line: &str) -> bool {
    line.starts_with(|c: char| !c.is_ascii_whitespace())
}

fn is_error(line: &str) -> bool {
    // A linker's line that ends in a colon only says where the next one happened.
    let is_linkers = LINKER_PHRASES.iter().any(|phrase| line.contains(phrase))
        && !line.ends_with(':')
        && !line.contains("warning: ");
    is_unindented(line) && (line.contains("error: ") || line.contains("Error: ") || is_linkers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_error_is_the_linkers_own_and_not_the_drivers_summary() {
        let before = "a.c:3:5: warning: unused variable\n    3 | puts(\"error: \");\n\
            /usr/bin/ld: a.o: in function `main':\n\
            a.c:(.text+0x9): warning: the `gets' function is dangerous and should not be used.\n";
        for error in [
            "a.c:(.text+0x7): relocation truncated to fit: R_X86_64_PC32 against symbol `b'",
            "/home/ana/a.c:3: undefined reference to `solve'",
            "/usr/bin/ld: failed to convert GOTPCREL relocation; relink with --no-relax",
            "C:/mingw/bin/ld.exe: cannot find -lgmp",
            "a.c:4:1: error: expected ';' before '}' token",
        ] {
            let messages =
                format!("{before}{error}\r\ncollect2: error: ld returned 1 exit status\n");
            let first = Messages::new(messages.as_bytes()).first_error();
            assert_eq!(first.as_deref(), Some(error));
        }
        assert_eq!(Messages::new(before.as_bytes()).first_error(), None);
    }

    #[test]
    fn a_line_is_searched_whole_and_shown_short_and_escaped() {
        let filler = "x".repeat(LONGEST_LINE);
        let text = format!("\tputs(\"error: \");\n\x1b{filler}: error: {filler}");
        let error = Messages::new(text.as_bytes()).first_error().unwrap();
        assert!(error.starts_with("<U+001B>x") && error.contains("x...x"));
    }
}
