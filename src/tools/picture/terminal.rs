//! A picture in characters. Brackets and bars carry the meaning, and colour only adds to it.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::overview::Overview;
use super::{Label, Mark, Panel, Picture, SHADES, Spot};
use crate::support::size::{Position, Size};
use crate::support::text::shortened;

/// The room where there is no terminal to measure.
pub(crate) const PIPE: Size = Size::new(40, 80);
const GAP: &str = "    ";
/// The caption, the titles, the legend, an overview's note, two blank lines and the next prompt.
const LINES_AROUND: usize = 7;

/// Lines of one width, which their colour codes would hide.
#[derive(Default)]
struct Block {
    lines: Vec<String>,
    width: usize,
}

/// Draws `picture` cell by cell if that fits `room`, and else as an overview.
pub(crate) fn draw(picture: &Picture, room: Size, colored: bool) -> String {
    in_detail(picture, room, colored).unwrap_or_else(|| as_overview(picture, room, colored))
}

pub(crate) fn in_detail(picture: &Picture, room: Size, colored: bool) -> Option<String> {
    // A terminal scrolls, so a short one need not lose the letters.
    let rows = room.rows.max(PIPE.rows) - LINES_AROUND;
    if picture.size.rows > rows || picture.size.columns > room.columns {
        return None;
    }
    let label_width = picture.label_width();
    let block = |panel: &Panel| {
        let cell = |at| cell((panel.spot)(at), label_width, colored);
        let Size { rows, columns } = picture.size;
        let line = |row| (0..columns).map(move |column| cell(Position::new(row, column)));
        let lines = (0..rows).map(|row| line(row).collect());
        Block::new(panel, lines, columns * (label_width + 2))
    };
    let blocks = || picture.panels.iter().map(block);
    let fits = |body: &Block| body.width <= room.columns && body.lines.len() <= rows + 1;
    let body = blocks()
        .reduce(Block::beside)
        .filter(fits)
        .or_else(|| blocks().reduce(Block::above).filter(fits))?;
    let label = Label::Character(' ');
    let key = |mark| cell(Spot { label, mark }, 1, colored);
    Some(frame(picture, body, legend(picture, key), room))
}

fn as_overview(picture: &Picture, room: Size, colored: bool) -> String {
    let panels = picture.panels.len();
    // Two characters make a block about square.
    let columns = room.columns.saturating_sub(GAP.len() * (panels - 1)) / panels / 2;
    let rows = room.rows.saturating_sub(LINES_AROUND);
    let overview = Overview::new(picture.size, Size::new(rows, columns));
    let key = |mark| patch(mark, colored);
    let block = |panel: &Panel| {
        let rows = overview.marks(panel).into_iter();
        let lines = rows.map(|row| row.into_iter().map(key).collect());
        Block::new(panel, lines, 2 * overview.blocks.columns)
    };
    let body = picture.panels.iter().map(block).reduce(Block::beside);
    let note = shortened(overview.note().as_bytes(), room.columns);
    let below = format!("{}\n{note}", legend(picture, key));
    frame(picture, body.unwrap_or_default(), below, room)
}

fn frame(picture: &Picture, body: Block, below: String, room: Size) -> String {
    let mut text = String::new();
    if let Some(caption) = &picture.caption {
        text = shortened(caption.as_bytes(), room.columns) + "\n\n";
    }
    for line in body.lines {
        text += &format!("{}\n", line.trim_end());
    }
    format!("{text}\n{below}\n")
}

fn legend(picture: &Picture, key: impl Fn(Mark) -> String) -> String {
    if picture.is_shaded() {
        let ramp = [0, 5, 10, 15].map(|shade| key(Mark::Shade(shade)).trim().to_owned());
        return format!("low {} high", ramp.concat());
    }
    let entries = picture
        .legend
        .iter()
        .map(|&(mark, meaning)| format!("{} {meaning}", key(mark)));
    entries.collect::<Vec<_>>().join("   ")
}

impl Block {
    /// The `lines` of `panel`, under its title.
    fn new(panel: &Panel, lines: impl Iterator<Item = String>, line_width: usize) -> Self {
        let width = line_width.max(panel.title.map_or(0, str::len));
        let title = panel.title.map(|title| format!("{title:width$}"));
        let lines = lines.map(|line| line + &" ".repeat(width - line_width));
        let lines = title.into_iter().chain(lines).collect();
        Self { lines, width }
    }

    fn beside(mut self, right: Self) -> Self {
        for (line, more) in self.lines.iter_mut().zip(right.lines) {
            line.extend([GAP, &more]);
        }
        self.width += GAP.len() + right.width;
        self
    }

    fn above(self, below: Self) -> Self {
        let lines = [self.lines, vec![String::new()], below.lines].concat();
        let width = self.width.max(below.width);
        Self { lines, width }
    }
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

/// One block of an overview.
fn patch(mark: Mark, colored: bool) -> String {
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
    /// From pale yellow to dark green, among the 256 colours that terminals share.
    const RAMP: [u8; 8] = [230, 229, 192, 149, 107, 71, 28, 22];
    match mark {
        Mark::Plain => Style::new().dimmed(),
        Mark::Shade(shade) => {
            let step = usize::from(shade) * RAMP.len() / SHADES;
            Ansi256Color(if step < 6 { 16 } else { 231 }).on(Ansi256Color(RAMP[step]))
        }
        Mark::Faint => AnsiColor::Yellow.on_default(),
        Mark::Right => AnsiColor::Green.on_default().bold(),
        Mark::Wrong => AnsiColor::Red.on_default().bold(),
        Mark::Focus => AnsiColor::Cyan.on_default().bold(),
    }
}
