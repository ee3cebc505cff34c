//! A rectangle of text, which can be put beside or above another.

use std::fmt;

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

/// The number of blank columns between two boxes.
pub(crate) const GAP: usize = 4;

/// Its lines may have colours, and may differ in length.
#[derive(Default)]
pub(crate) struct TextBox(pub(crate) Vec<String>);

impl TextBox {
    pub(crate) fn width(&self) -> usize {
        self.0.iter().map(|line| width(line)).max().unwrap_or(0)
    }

    pub(crate) fn beside(mut self, right: Self) -> Self {
        let start = self.width() + GAP;
        self.0
            .resize(self.0.len().max(right.0.len()), String::new());
        for (line, more) in self.0.iter_mut().zip(right.0) {
            *line += &(" ".repeat(start - width(line)) + &more);
        }
        self
    }

    pub(crate) fn above(self, below: Self) -> Self {
        Self([self.0, vec![String::new()], below.0].concat())
    }
}

impl fmt::Display for TextBox {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|line| writeln!(formatter, "{}", line.trim_end()))
    }
}

/// How many columns of a terminal `line` takes up.
pub(crate) fn width(line: &str) -> usize {
    strip_str(line).map(str::width).sum()
}
