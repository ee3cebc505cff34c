//! A progress bar on standard error, if that is a terminal.
//!
//! indicatif would link libm, and loading that slows the start of every command.

use std::io::{self, Write};
use std::time::{Duration, Instant};

const BAR: usize = 24;
const REDRAW: Duration = Duration::from_millis(50);

/// Wipes its line when dropped.
pub(crate) struct Progress {
    /// The terminal's usable width; 0 draws nothing.
    width: usize,
    done: usize,
    total: usize,
    drawn: Option<Instant>,
}

impl Progress {
    pub(crate) fn new(total: usize) -> Self {
        let columns = terminal_size::terminal_size_of(io::stderr()).map_or(0, |(width, _)| width.0);
        Self {
            width: usize::from(columns).saturating_sub(1),
            done: 0,
            total: total.max(1),
            drawn: None,
        }
    }

    pub(crate) fn advance(&mut self) {
        self.done += 1;
    }

    /// Says what is being done now, unless the bar was only just drawn.
    pub(crate) fn show(&mut self, activity: &str) {
        let Self {
            width,
            done,
            total,
            drawn,
        } = *self;
        if width > 0 && drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW) {
            let line = format!(
                "{:░<BAR$} {done}/{total}  {activity}",
                "█".repeat(BAR * done / total)
            );
            self.draw(&line);
            self.drawn = Some(Instant::now());
        }
    }

    fn draw(&self, line: &str) {
        _ = io::stderr().write_all(format!("\r{line:0$.0$}\r", self.width).as_bytes());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.drawn.is_some() {
            self.draw("");
        }
    }
}
