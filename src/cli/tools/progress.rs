//! A progress bar on standard error, if that is a terminal.
//!
//! indicatif would link libm, and loading that slows the start of every command.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::support::cleanup::Cleanup;

const BAR: usize = 24;
const REDRAW: Duration = Duration::from_millis(50);

/// Wipes its line when dropped, and on Ctrl-C.
pub(super) struct Progress {
    /// The terminal's usable width; 0 draws nothing.
    width: usize,
    bar: String,
    drawn: Option<Instant>,
    _wiper: Cleanup,
}

impl Progress {
    pub(super) fn new() -> Self {
        let columns = terminal_size::terminal_size_of(io::stderr()).map_or(0, |(width, _)| width.0);
        let (width, mut wiper) = (usize::from(columns).saturating_sub(1), Cleanup::new());
        _ = wiper.add(|| Ok(((), move || draw("", width))));
        Self {
            width,
            bar: String::new(),
            drawn: None,
            _wiper: wiper,
        }
    }

    pub(super) fn show(&mut self, done: usize, total: usize, activity: &str) {
        self.bar = format!("{:░<BAR$} {done}/{total}", "█".repeat(BAR * done / total));
        self.say(activity);
    }

    /// Says what is being done now, unless the bar was only just drawn.
    pub(super) fn say(&mut self, activity: &str) {
        if self.drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW) {
            draw(&format!("{}  {activity}", self.bar), self.width);
            self.drawn = Some(Instant::now());
        }
    }

    pub(super) fn wipe(&mut self) {
        self.drawn = None;
        draw("", self.width);
    }
}

fn draw(line: &str, width: usize) {
    if width > 0 {
        _ = io::stderr().write_all(format!("\r{line:width$.width$}\r").as_bytes());
    }
}
