//! The colours of messages. The streams that print them take them out where they are not wanted.

use anstyle::{AnsiColor, Style};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const FAULT: Style = AnsiColor::Red.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const FRAME: Style = AnsiColor::BrightBlue.on_default().bold();
