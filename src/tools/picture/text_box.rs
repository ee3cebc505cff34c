//! A rectangle of text, which can be put beside or above another.

use std::fmt;

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

/// The number of blank columns between two boxes.
pub(crate) const GAP: usize = 4;

#[derive(Default)]
pub(crate) struct TextBox {
    /// The lines may have colours, and may differ in length.
    lines: Vec<String>,
}

impl TextBox {
    /// The `title`, if there is one, becomes the first line.
    pub(crate) fn new(title: Option<&str>, body: impl Iterator<Item = String>) -> Self {
        let title = title.map(str::to_owned);
        let lines = title.into_iter().chain(body).collect();
        Self { lines }
    }

    pub(crate) fn width(&self) -> usize {
        self.lines.iter().map(|line| width(line)).max().unwrap_or(0)
    }

    pub(crate) fn height(&self) -> usize {
        self.lines.len()
    }

    pub(crate) fn beside(mut self, right: Self) -> Self {
        let start = self.width() + GAP;
        let height = self.height().max(right.height());
        self.lines.resize(height, String::new());
        for (line, more) in self.lines.iter_mut().zip(right.lines) {
            *line += &(" ".repeat(start - width(line)) + &more);
        }
        self
    }

    pub(crate) fn above(self, below: Self) -> Self {
        let lines = [self.lines, vec![String::new()], below.lines].concat();
        Self { lines }
    }
}

impl fmt::Display for TextBox {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.lines
            .iter()
            .try_for_each(|line| writeln!(formatter, "{}", line.trim_end()))
    }
}

/// How many columns of a terminal `line` takes up.
pub(crate) fn width(line: &str) -> usize {
    strip_str(line).map(str::width).sum()
}
