//! Coloured text for a person. Each message is one write, so that the messages of parallel jobs
//! cannot be mixed up with each other.

use std::io::{self, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use crate::tools::picture::text_box::width;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const FAULT: Style = AnsiColor::Red.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const FRAME: Style = AnsiColor::BrightBlue.on_default().bold();

/// Applies `--color` to everything that is printed from now on.
pub(super) fn set_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Always => ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => ColorChoice::Never.write_global(),
        clap::ColorChoice::Auto => {}
    }
}

/// Writes `text`, without its colours unless they are wanted.
pub(super) fn write(stream: impl RawStream + AsLockedWrite, text: &str) -> io::Result<()> {
    // If the stream stripped the colours itself, it would write the pieces between them one by one.
    let text = match AutoStream::choice(&stream) {
        ColorChoice::Never => &without_colors(text),
        _ => text,
    };
    let mut stream = AutoStream::always(stream);
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

pub(super) fn without_colors(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Prints to standard error. If that fails, there is nowhere left to report it.
pub(super) fn print(text: &str) {
    let screen = terminal_size::terminal_size_of(io::stderr());
    let columns = screen.map_or(usize::MAX, |(width, _)| width.0.into());
    _ = write(io::stderr().lock(), &wrapped(text, columns));
}

/// Breaks the lines that are longer than `columns` between words, and indents what is moved down.
pub(super) fn wrapped(text: &str, columns: usize) -> String {
    let mut result = String::new();
    for line in text.lines() {
        let indent = line.len() - line.trim_start_matches(' ').len() + 2;
        let mut is_quoted = false;
        let phrases = line.split(|character| {
            is_quoted ^= character == '`';
            character == ' ' && !is_quoted
        });
        // Text in backticks stays together if it can. A command to copy does even if it is too long.
        let words = phrases.flat_map(|phrase| {
            let is_whole = indent + width(phrase) <= columns || phrase.starts_with("`gridpuzzles ");
            phrase.split(move |character| character == ' ' && !is_whole)
        });
        let mut used = 0;
        for (index, word) in words.enumerate() {
            if used > indent && used + " ".len() + width(word) > columns {
                result += &format!("\n{:indent$}", "");
                used = indent;
            } else if index > 0 {
                result += " ";
                used += 1;
            }
            result += word;
            used += width(word);
        }
        result += "\n";
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_not_within_a_command() {
        for (text, expected) in [
            (
                "one two three four\n\n  five  six seven",
                "one two three\n  four\n\n  five  six\n    seven\n",
            ),
            (
                "\x1b[1mone\x1b[0m two three",
                "\x1b[1mone\x1b[0m two three\n",
            ),
            ("just add `--judge x`", "just add\n  `--judge x`\n"),
            (
                "said `one two three four`",
                "said `one two\n  three four`\n",
            ),
            (
                "try `gridpuzzles show x`?",
                "try\n  `gridpuzzles show x`?\n",
            ),
        ] {
            assert_eq!(wrapped(text, 13), expected);
        }
    }
}
