//! Prints files' names: in messages, and before each result, as grep does for several files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Format;
use crate::support::text::{grouped, spelled_out};

/// A writer that adds a file name to each line. For the file `in`, the text `abc` becomes `in:abc`,
/// and the JSON `{"word":"abc"}` becomes `{"file":"in","word":"abc"}`.
pub(crate) struct WithFileName<'a> {
    out: &'a mut dyn Write,
    prefix: String,
    /// The start of a line that the prefix replaces: the opening brace in JSON, nothing in text.
    replaced: &'static [u8],
    within_line: bool,
}

impl<'a> WithFileName<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, file: &Path, format: Format) -> Self {
        let (prefix, replaced) = match format {
            Format::Text => (printable_path(file) + ":", &b""[..]),
            Format::Json => {
                let file = serde_json::Value::from(path_as_data(file));
                (format!("{{\"file\":{file},"), &b"{"[..])
            }
        };
        Self {
            out,
            prefix,
            replaced,
            within_line: false,
        }
    }
}

impl Write for WithFileName<'_> {
    /// Writes up to the end of one line.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
        let mut line = &bytes[..length];
        if let Some(&last) = line.last() {
            if !self.within_line {
                self.out.write_all(self.prefix.as_bytes())?;
                line = line.strip_prefix(self.replaced).unwrap_or(line);
            }
            self.out.write_all(line)?;
            self.within_line = last != b'\n';
        }
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A file's name for JSON or CSV. Every character is kept, so that a script can open the file. A byte that
/// is not valid UTF-8 is spelled out, as in `<0xD5>`, so that two names in an old encoding stay apart.
pub(crate) fn path_as_data(path: &Path) -> String {
    spelled_out(path.as_os_str().as_encoded_bytes(), Some)
}

/// A file's name for a message or a text result.
pub(crate) fn printable_path(path: &Path) -> String {
    escape_controls(path.as_os_str().as_encoded_bytes())
}

/// `text` with codes for the characters that would break or reorder its line, or that a terminal would
/// obey. All others stay, such as the combining marks that many people's names need.
pub(crate) fn escape_controls(text: &[u8]) -> String {
    spelled_out(text, |character| match character {
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if character.is_control() => None,
        _ => Some(character),
    })
}

pub(crate) fn first_few(paths: &[PathBuf], most: usize) -> String {
    let names = Vec::from_iter(paths.iter().take(most).map(|path| printable_path(path)));
    match paths.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {} more", names.join(", "), grouped(more)),
    }
}
