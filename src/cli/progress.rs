//! A progress bar on standard error, if that is a terminal.
//!
//! indicatif would link libm, and loading that slows the start of every command.

use std::io::{self, Write};
use std::time::{Duration, Instant};

const BAR: usize = 24;
const REDRAW: Duration = Duration::from_millis(50);

/// Wipes its line when dropped.
pub(super) struct Progress {
    /// The terminal's usable width; 0 draws nothing.
    width: usize,
    bar: String,
    drawn: Option<Instant>,
}

impl Progress {
    pub(super) fn new() -> Self {
        let columns = terminal_size::terminal_size_of(io::stderr()).map_or(0, |(width, _)| width.0);
        Self {
            width: usize::from(columns).saturating_sub(1),
            bar: String::new(),
            drawn: None,
        }
    }

    pub(super) fn show(&mut self, done: usize, total: usize, activity: &str) {
        self.bar = format!("{:░<BAR$} {done}/{total}", "█".repeat(BAR * done / total));
        self.say(activity);
    }

    /// Says what is being done now, unless the bar was only just drawn.
    pub(super) fn say(&mut self, activity: &str) {
        if self.width > 0 && self.drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW) {
            self.draw(&format!("{}  {activity}", self.bar));
            self.drawn = Some(Instant::now());
        }
    }

    pub(super) fn wipe(&mut self) {
        if self.drawn.take().is_some() {
            self.draw("");
        }
    }

    fn draw(&self, line: &str) {
        _ = io::stderr().write_all(format!("\r{line:0$.0$}\r", self.width).as_bytes());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.wipe();
    }
}
