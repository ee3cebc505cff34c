//! Draws a picture as text. Brackets and bars show the marks, so it can be read without colour.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::overview::Overview;
use super::text_box::{GAP, TextBox};
use super::{Label, Mark, Panel, Picture, SHADES, Spot};
use crate::support::size::{Position, Size};
use crate::support::text::shortened;

/// The screen size that is assumed when the output is not a terminal.
pub(crate) const PIPE: Size = Size::new(40, 80);
/// The lines that the grid cannot use: the caption, the titles, the legend, an overview's note, two
/// blank lines and the next prompt.
const LINES_AROUND: usize = 7;

/// Draws `picture` cell by cell if that fits `room`, and else as an overview.
pub(crate) fn draw(picture: &Picture, room: Size, colored: bool) -> String {
    in_detail(picture, room, colored).unwrap_or_else(|| as_overview(picture, room, colored))
}

/// Draws every cell, with the panels side by side or else stacked. Returns `None` if neither fits.
pub(crate) fn in_detail(picture: &Picture, room: Size, colored: bool) -> Option<String> {
    // A short terminal can scroll, so it gets at least as many rows as a pipe.
    let rows = room.rows.max(PIPE.rows) - LINES_AROUND;
    if picture.size.rows > rows || picture.size.columns > room.columns {
        return None;
    }
    let label_width = picture.label_width();
    let text_box = |panel: &Panel| {
        let cell = |at| cell((panel.spot)(at), label_width, colored);
        let Size { rows, columns } = picture.size;
        let line = |row| (0..columns).map(move |column| cell(Position::new(row, column)));
        let lines = (0..rows).map(|row| line(row).collect());
        TextBox::new(panel.title, lines)
    };
    let boxes = || picture.panels.iter().map(text_box);
    let fits = |body: &TextBox| body.width() <= room.columns && body.height() <= rows + 1;
    let body = boxes()
        .reduce(TextBox::beside)
        .filter(fits)
        .or_else(|| boxes().reduce(TextBox::above).filter(fits))?;
    let label = Label::Character(' ');
    let swatch = |mark| cell(Spot { label, mark }, 1, colored);
    Some(frame(picture, body, legend(picture, swatch), room))
}

fn as_overview(picture: &Picture, room: Size, colored: bool) -> String {
    let panels = picture.panels.len();
    // Each block of the overview is two characters wide, which makes it roughly square.
    let columns = room.columns.saturating_sub(GAP * (panels - 1)) / panels / 2;
    let rows = room.rows.saturating_sub(LINES_AROUND);
    let overview = Overview::new(picture.size, Size::new(rows, columns));
    let swatch = |mark| overview_block(mark, colored);
    let text_box = |panel: &Panel| {
        let rows = overview.marks(panel).into_iter();
        let lines = rows.map(|row| row.into_iter().map(swatch).collect());
        TextBox::new(panel.title, lines)
    };
    let body = picture.panels.iter().map(text_box).reduce(TextBox::beside);
    let note = shortened(overview.note().as_bytes(), room.columns);
    let below = format!("{}\n{note}", legend(picture, swatch));
    frame(picture, body.unwrap_or_default(), below, room)
}

/// Puts the caption above `body`, and `below` under it.
fn frame(picture: &Picture, body: TextBox, below: String, room: Size) -> String {
    let mut text = String::new();
    if let Some(caption) = &picture.caption {
        text = shortened(caption.as_bytes(), room.columns) + "\n\n";
    }
    format!("{text}{body}\n{below}\n")
}

fn legend(picture: &Picture, swatch: impl Fn(Mark) -> String) -> String {
    if picture.is_shaded() {
        let ramp = [0, 5, 10, 15].map(|shade| swatch(Mark::Shade(shade)).trim().to_owned());
        return format!("low {} high", ramp.concat());
    }
    let entries = picture
        .legend
        .iter()
        .map(|&(mark, meaning)| format!("{} {meaning}", swatch(mark)));
    entries.collect::<Vec<_>>().join("   ")
}

fn cell(Spot { label, mark }: Spot, width: usize, colored: bool) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let [open, close] = match mark {
        Mark::Shade(shade) if !colored => [' ', BARS[usize::from(shade) * BARS.len() / SHADES]],
        Mark::Plain | Mark::Shade(_) => [' ', ' '],
        Mark::Faint => ['(', ')'],
        Mark::Right => ['[', ']'],
        Mark::Wrong => ['<', '>'],
        Mark::Focus => ['{', '}'],
    };
    let style = if mark > Mark::Faint {
        style(mark).invert()
    } else {
        style(mark)
    };
    let text = format!("{open}{label:>width$}{close}");
    paint(&text, colored.then_some(style))
}

fn overview_block(mark: Mark, colored: bool) -> String {
    const DENSITIES: [&str; 5] = ["··", "░░", "▒▒", "▓▓", "██"];
    let text = match mark {
        Mark::Shade(_) if colored => "  ",
        Mark::Shade(shade) => DENSITIES[usize::from(shade) * DENSITIES.len() / SHADES],
        Mark::Plain => "· ",
        Mark::Faint => "░░",
        // Only a diagnosis has the last two marks, and a diagnosis is never drawn as an overview.
        Mark::Right | Mark::Wrong | Mark::Focus => "██",
    };
    paint(text, colored.then(|| style(mark)))
}

fn paint(text: &str, style: Option<Style>) -> String {
    let style = style.unwrap_or_default();
    format!("{style}{text}{style:#}")
}

fn style(mark: Mark) -> Style {
    /// Indices into the 256-colour palette, from pale yellow to dark green.
    const RAMP: [u8; 8] = [230, 229, 192, 149, 107, 71, 28, 22];
    const BLACK: u8 = 16;
    const WHITE: u8 = 231;
    match mark {
        Mark::Plain => Style::new().dimmed(),
        Mark::Shade(shade) => {
            let step = usize::from(shade) * RAMP.len() / SHADES;
            let text = if step < 6 { BLACK } else { WHITE };
            Ansi256Color(text).on(Ansi256Color(RAMP[step]))
        }
        Mark::Faint => AnsiColor::Yellow.on_default(),
        Mark::Right => AnsiColor::Green.on_default().bold(),
        Mark::Wrong => AnsiColor::Red.on_default().bold(),
        Mark::Focus => AnsiColor::Cyan.on_default().bold(),
    }
}
