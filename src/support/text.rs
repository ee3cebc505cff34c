//! Formats numbers and the user's own text for messages.

use std::fmt::Write;

/// Writes `20000` as `20,000`.
pub(crate) fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// Writes a count with its noun, as in `1 row` and `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

fn is_visible(character: char) -> bool {
    // `escape_debug` knows Unicode's control, format and combining characters.
    character.is_ascii_graphic() || character.escape_debug().len() == 1
}

/// The first character of `bytes`, unless they are empty or start with broken UTF-8.
pub(crate) fn first_character(bytes: &[u8]) -> Option<char> {
    let head = &bytes[..bytes.len().min(4)];
    head.utf8_chunks().next()?.valid().chars().next()
}

/// Names the first character of `bytes`, by code point unless it is plain ASCII.
pub(crate) fn name_character(bytes: &[u8]) -> String {
    let Some(character) = first_character(bytes) else {
        return match bytes.first() {
            Some(byte) => format!("byte 0x{byte:02X}"),
            None => "the end of the file".to_owned(),
        };
    };
    let code = format!("U+{:04X}", u32::from(character));
    match character {
        ' ' => "a space".to_owned(),
        '!'..='~' => format!("`{character}`"),
        '\t' => format!("a tab ({code})"),
        '\n' => "the end of the line".to_owned(),
        '\r' => format!("a carriage return ({code})"),
        '\u{a0}' => format!("a no-break space ({code})"),
        '\u{200b}' => format!("a zero-width space ({code})"),
        '\u{feff}' => format!("a byte-order mark ({code})"),
        _ if is_visible(character) => format!("`{character}` ({code})"),
        _ => code,
    }
}

/// `bytes` with everything spelled out that a terminal would hide or obey.
pub(crate) fn printable(bytes: &[u8]) -> String {
    spelled_out(bytes, |character| match character {
        '\t' => Some(' '),
        _ => is_visible(character).then_some(character),
    })
}

/// Replaces each character by what `show` returns for it, or else by its code, such as `<U+001B>`.
pub(crate) fn spelled_out(bytes: &[u8], show: impl Fn(char) -> Option<char>) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match show(character) {
                Some(shown) => text.push(shown),
                None => _ = write!(text, "<U+{:04X}>", u32::from(character)),
            }
        }
        for byte in chunk.invalid() {
            _ = write!(text, "<0x{byte:02X}>");
        }
    }
    text
}

/// Whether `byte` is part of a UTF-8 character, but not its first byte.
pub(crate) fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The start of the UTF-8 character that holds byte `at`.
pub(crate) fn character_start(bytes: &[u8], at: usize) -> usize {
    let starts_here = |&at: &usize| bytes.get(at).is_none_or(|&byte| !is_continuation(byte));
    (at.saturating_sub(3)..=at).rfind(starts_here).unwrap_or(at)
}

/// `bytes` made printable, with the middle left out if there are more than `most`.
pub(crate) fn shortened(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return printable(bytes);
    }
    let kept = most.saturating_sub(3) / 2;
    let head = &bytes[..character_start(bytes, kept)];
    let tail = &bytes[character_start(bytes, bytes.len() - kept)..];
    format!("{}...{}", printable(head), printable(tail))
}

/// A short, printable quotation in backticks.
pub(crate) fn quoted(bytes: &[u8]) -> String {
    format!("`{}`", shortened(bytes, 40))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_digits_in_threes() {
        let numbers = [0, 999, 1000, 123_456, u32::MAX].map(grouped);
        assert_eq!(numbers, ["0", "999", "1,000", "123,456", "4,294,967,295"]);
    }

    #[test]
    fn spells_out_what_a_terminal_would_hide_or_obey() {
        let text = ["\x1b[2J é\u{200b}\u{202e}\u{9b}'".as_bytes(), b"\xff"].concat();
        assert_eq!(
            printable(&text),
            "<U+001B>[2J é<U+200B><U+202E><U+009B>'<0xFF>"
        );
    }

    #[test]
    fn shortens_between_characters() {
        assert_eq!(shortened("ééééééé".as_bytes(), 9), "é...éé");
    }
}
