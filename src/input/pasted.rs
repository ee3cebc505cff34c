//! What people paste along with a sample: a title above it, and a code fence or its answer below.
//!
//! ```text
//! Sample Input 1      the title
//! 1 2
//! ab
//! Sample Output 1     the closing line, from which on everything is skipped
//! ab
//! ```

use super::{Line, Lines, likely_causes};
use crate::error::{Error, ErrorKind, Result};
use crate::support::text::{counted, grouped, quoted};

/// A title must end within this many bytes.
const LONGEST_TITLE: u64 = 4 << 10;
/// The ends of block comments in the languages that contests are written in.
const COMMENT_ENDS: [&str; 11] = [
    "*/", "**/", "-->", "\"\"\"", "'''", "-}", "*)", "]]", "--]]", "=#", "=end",
];
const LONGEST_HEADING: usize = 100;

/// Moves to the first line that starts with a number. If that skips a title, it returns the title's
/// last line.
pub(crate) fn skip_title(lines: &mut Lines) -> Result<Option<Vec<u8>>> {
    let mut title = Vec::new();
    let mut title_start = None;
    let mut likely_cause = None;
    while lines.advance()? {
        let line = lines.current();
        if starts_with_number(line) {
            if !title.is_empty() {
                lines.note(describe_title(&title));
            }
            return Ok(title.pop());
        }
        if let Some(cause) = likely_causes::other_format(line.text).filter(|_| line.number == 1) {
            let error = Error::new(ErrorKind::Encoding, "the input is not plain text");
            return Err(error.at(line.location(0..2)).with_likely_cause(cause));
        }
        if let Some(at) = memchr::memchr(0, line.text) {
            return Err(line.unexpected_character(at, ErrorKind::Encoding, "text"));
        }
        title_start.get_or_insert_with(|| line.location(0..line.text.len()));
        likely_cause = likely_causes::markup(line.text)
            .or_else(|| likely_causes::prefixed_row(line.text))
            .or(likely_cause);
        if lines.bytes_before_current() + line.text.len() as u64 > LONGEST_TITLE {
            break;
        }
        title.push(line.trimmed().to_vec());
    }
    let Some(title_start) = title_start else {
        return Err(Error::new(ErrorKind::Empty, "the input is empty"));
    };
    let message = "the size line is missing: no line in the first 4 KiB starts with a number";
    Err(Error::new(ErrorKind::Size, message)
        .at(title_start)
        .with_hint("put the size on a line just above the rows, and delete any long title")
        .with_likely_cause(likely_cause))
}

fn describe_title(title: &[Vec<u8>]) -> String {
    const MOST_QUOTED: usize = 3;
    let mut quotes = Vec::from_iter(title.iter().take(MOST_QUOTED).map(|line| quoted(line)));
    if title.len() > MOST_QUOTED {
        quotes.push("...".to_owned());
    }
    let skipped = counted(title.len(), "title line");
    format!("skipped {skipped}: {}", quotes.join(", "))
}

/// Moves to the next line, and returns false at the end of the input. A closing line ends the input
/// too, unless it `could_be_row`, as the line `output` could in a board of six columns.
pub(crate) fn advance(lines: &mut Lines, could_be_row: impl Fn(Line) -> bool) -> Result<bool> {
    if !lines.advance()? {
        return Ok(false);
    }
    let line = lines.current();
    if !is_closing_line(line) || could_be_row(line) {
        return Ok(true);
    }
    let number = grouped(line.number);
    let text = quoted(line.trimmed());
    lines.note(format!("skipped line {number} and all after it: {text}"));
    lines.close()?;
    Ok(false)
}

/// A bad number counts too, because `-1` must be an error and not a title.
pub(crate) fn starts_with_number(line: Line) -> bool {
    let is_invisible_or_separator = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(
                c,
                ',' | ';' | '"' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
            )
    };
    let text = line
        .text
        .utf8_chunks()
        .next()
        .map_or("", |chunk| chunk.valid());
    let text = text.trim_start_matches(is_invisible_or_separator);
    let text = text.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(text);
    let text = text.strip_prefix('.').unwrap_or(text);
    text.starts_with(char::is_numeric)
}

/// Whether `line` is a closing code fence, the end of a comment, or a heading over the answer.
fn is_closing_line(line: Line) -> bool {
    // Every row of a table comes here, and leaves at once.
    if matches!(line.text, [b'0'..=b'9', .., b'0'..=b'9']) {
        return false;
    }
    let Ok(text) = str::from_utf8(line.text) else {
        return false;
    };
    // A spreadsheet pads every line with empty cells.
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    let is_fence = |mark| text.len() >= 3 && text.chars().all(|c| c == mark);
    let is_heading = || text.len() <= LONGEST_HEADING && has_word(text.as_bytes(), b"output");
    is_fence('`') || is_fence('~') || COMMENT_ENDS.contains(&text) || is_heading()
}

/// Whether `text` has `word` as a whole word, in any case. An uppercase letter after a lowercase one
/// starts a word too, because a web page's copy button is pasted as `outputCopy`.
fn has_word(text: &[u8], word: &[u8]) -> bool {
    let joins = |left: &u8, right: &u8| {
        let is_hump = left.is_ascii_lowercase() && right.is_ascii_uppercase();
        left.is_ascii_alphabetic() && right.is_ascii_alphabetic() && !is_hump
    };
    let is_edge = |at: usize| at == 0 || at == text.len() || !joins(&text[at - 1], &text[at]);
    let mut candidates = text.windows(word.len()).enumerate();
    candidates.any(|(at, found)| {
        found.eq_ignore_ascii_case(word) && is_edge(at) && is_edge(at + word.len())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::lines_of;

    #[test]
    fn a_title_ends_within_4_kib() {
        let skip = |length| {
            let text = format!("{}\n7\n", "t".repeat(length));
            skip_title(&mut lines_of(text.as_bytes()))
        };
        assert_eq!(skip(4096), Ok(Some(vec![b't'; 4096])));
        assert_eq!(skip(4097).unwrap_err().kind, ErrorKind::Size);
    }
}
