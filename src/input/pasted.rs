//! What people paste along with a sample: a title above it, and a fence or its answer below.

use super::Line;

/// The ends of block comments in the languages that contests are written in.
const COMMENT_ENDS: [&str; 11] = [
    "*/", "**/", "-->", "\"\"\"", "'''", "-}", "*)", "]]", "--]]", "=#", "=end",
];
const LONGEST_HEADING: usize = 100;

impl Line<'_> {
    /// Whether the title is over. A bad number counts too: `-1` must be an error, not a title.
    pub(crate) fn starts_with_number(self) -> bool {
        let hides_a_start = |c: char| {
            c.is_whitespace()
                || c.is_control()
                || matches!(
                    c,
                    ',' | ';' | '"' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
                )
        };
        let text = self
            .text
            .utf8_chunks()
            .next()
            .map_or("", |chunk| chunk.valid());
        let text = text.trim_start_matches(hides_a_start);
        let text = text.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(text);
        text.strip_prefix('.')
            .unwrap_or(text)
            .starts_with(char::is_numeric)
    }

    /// Whether it is a closing code fence or comment mark, or a heading over the answer.
    pub(super) fn ends_sample(self) -> bool {
        if matches!(self.text, [b'0'..=b'9', .., b'0'..=b'9']) {
            return false;
        }
        // A spreadsheet pads every line with empty cells.
        let is_padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
        let Ok(text) = str::from_utf8(self.text) else {
            return false;
        };
        let mark = text.trim_matches(is_padding);
        let is_fence = |fence| mark.len() >= 3 && mark.chars().all(|c| c == fence);
        let is_heading = || mark.len() <= LONGEST_HEADING && has_word(mark.as_bytes(), b"output");
        is_fence('`') || is_fence('~') || COMMENT_ENDS.contains(&mark) || is_heading()
    }
}

/// A capital after a small letter starts a word too: a page's copy button gives `outputCopy`.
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
