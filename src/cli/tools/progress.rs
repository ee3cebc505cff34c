//! A progress line on standard error, if that is a terminal.
//!
//! The crate indicatif would link libm, and loading that slows the start of every command.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::support::cleanup::Cleanup;

const BAR_WIDTH: usize = 24;
const LEAST_PAUSE: Duration = Duration::from_millis(50);

/// The line is wiped when this is dropped, and on Ctrl-C.
pub(super) struct Progress {
    /// The terminal's usable width. With 0, nothing is drawn.
    width: usize,
    last_drawn: Option<Instant>,
    _wiper: Cleanup,
}

impl Progress {
    pub(super) fn new() -> Self {
        let columns = terminal_size::terminal_size_of(io::stderr()).map_or(0, |(width, _)| width.0);
        let width = usize::from(columns).saturating_sub(1);
        let mut wiper = Cleanup::new();
        _ = wiper.add(|| Ok(((), move || draw("", width))));
        Self {
            width,
            last_drawn: None,
            _wiper: wiper,
        }
    }

    pub(super) fn show_bar(&mut self, done: usize, total: usize, activity: &str) {
        let filled = "█".repeat(BAR_WIDTH * done / total);
        self.show(&format!("{filled:░<BAR_WIDTH$} {done}/{total}  {activity}"));
    }

    /// Draws `line`, unless another was only just drawn.
    pub(super) fn show(&mut self, line: &str) {
        if self
            .last_drawn
            .is_none_or(|drawn| drawn.elapsed() >= LEAST_PAUSE)
        {
            draw(line, self.width);
            self.last_drawn = Some(Instant::now());
        }
    }

    pub(super) fn wipe(&mut self) {
        self.last_drawn = None;
        draw("", self.width);
    }
}

fn draw(line: &str, width: usize) {
    if width > 0 {
        _ = io::stderr().write_all(format!("\r{line:width$.width$}\r").as_bytes());
    }
}
