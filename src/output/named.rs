//! A result under the name of its file, as grep gives it.

use std::io::{self, Write};
use std::path::Path;

use super::{Format, printable_path};

/// Starts each line of text with the name, and gives each line of JSON a first field `file`.
pub(crate) struct WithFileName<'a> {
    out: &'a mut dyn Write,
    prefix: String,
    /// What the prefix takes the place of.
    replaced: &'static [u8],
    within_line: bool,
}

impl<'a> WithFileName<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, file: &Path, format: Format) -> Self {
        let (prefix, replaced) = match format {
            Format::Text => (printable_path(file) + ":", &b""[..]),
            Format::Json => {
                let file = serde_json::Value::from(file.to_string_lossy());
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
