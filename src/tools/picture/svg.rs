//! Draws a picture as SVG. The image has its own background, so it is legible on any page.
//!
//! No text is escaped: labels are letters or numbers, and no caption or legend contains `<` or `&`.

use super::overview::Overview;
use super::{Mark, Panel, Picture, SHADES};
use crate::support::size::Size;
use crate::support::text::shortened;

/// A grid with a longer side than this is drawn as an overview.
const MOST_CELLS: usize = 50;
/// A grid is also drawn as an overview if its labels would need more pixels across than this.
const WIDEST_PANEL: usize = 1500;
/// Two panels of this many blocks stay under 2 MiB, even if no neighbours merge.
const OVERVIEW: Size = Size::square(120);

// These lengths are in pixels.
const CELL: usize = 30;
const CHARACTER: usize = 9;
const LINE: usize = 28;
const MARGIN: usize = 20;
const OVERVIEW_SIDE: usize = 480;

const STYLE: &str = "\
text{font:15px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;fill:#1f2328;white-space:pre}
.cells text{text-anchor:middle}
.card{fill:#fff;stroke:#d1d9e0}
.plain{fill:#eff2f5}.faint{fill:#f9dc8c}.right{fill:#1a7f37}
text.on-pale{fill:#1f2328}text.on-deep{fill:#fff;font-weight:bold}
@media (prefers-color-scheme:dark){text{fill:#e6edf3}.card{fill:#151b23;stroke:#3d444d}.plain{fill:#262c36}}";

/// One panel's SVG elements. Their coordinates are relative to the panel's top left corner.
struct Drawing {
    shapes: String,
    width: usize,
    height: usize,
}

pub(crate) fn draw(picture: &Picture) -> String {
    // This is `None` if the grid is too large to draw cell by cell.
    let cell_width = (picture.size.longest_side() <= MOST_CELLS)
        .then(|| CELL.max(picture.label_width() * CHARACTER + 14))
        .filter(|width| width * picture.size.columns <= WIDEST_PANEL);
    let overview = Overview::new(picture.size, OVERVIEW);

    let mut page = Page {
        body: String::new(),
        width: 0,
        top: MARGIN,
    };
    if let Some(caption) = &picture.caption {
        let longest_caption = if cell_width.is_some() {
            2 * MOST_CELLS + 20
        } else {
            OVERVIEW_SIDE / CHARACTER
        };
        page.text(MARGIN, &shortened(caption.as_bytes(), longest_caption));
        page.top += LINE;
    }
    page.panels(picture, |panel| match cell_width {
        Some(width) => in_detail(panel, picture.size, width),
        None => as_overview(panel, &overview),
    });
    page.legend(picture);
    if cell_width.is_none() {
        page.text(MARGIN, &overview.note());
        page.top += LINE;
    }

    let body = page.body;
    let width = page.width + MARGIN;
    let height = page.top + MARGIN / 2;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<style>
{STYLE}
</style>
<rect class="card" x=".5" y=".5" width="{}" height="{}" rx="8"/>
{body}</svg>
"#,
        width - 1,
        height - 1,
    )
}

/// The image so far. It is filled from the top down.
struct Page {
    body: String,
    width: usize,
    /// The y coordinate of the current line.
    top: usize,
}

impl Page {
    /// Writes on the current line, and returns the x coordinate at which the text ends.
    fn text(&mut self, left: usize, text: &str) -> usize {
        let y = self.top + 14;
        self.body += &format!("<text x=\"{left}\" y=\"{y}\">{text}</text>\n");
        let right = left + text.chars().count() * CHARACTER;
        self.width = self.width.max(right);
        right
    }

    fn panels(&mut self, picture: &Picture, draw: impl Fn(&Panel) -> Drawing) {
        let mut left = MARGIN;
        let mut bottom = self.top;
        for panel in &picture.panels {
            let drawing = draw(panel);
            let shapes = drawing.shapes;
            let right = left + drawing.width;
            let title_end = panel.title.map(|title| self.text(left, title));
            let top = self.top + title_end.map_or(0, |_| LINE - 4);
            self.body += &format!(
                "<g class=\"cells\" transform=\"translate({left} {top})\">\n{shapes}</g>\n"
            );
            self.width = self.width.max(right);
            left = title_end.unwrap_or(0).max(right) + CELL;
            bottom = top + drawing.height;
        }
        self.top = bottom + MARGIN - 6;
    }

    fn legend(&mut self, picture: &Picture) {
        let mut left = MARGIN;
        if picture.is_shaded() {
            left = self.text(left, "low") + 8;
            for shade in (0..SHADES as u8).step_by(3) {
                left = self.swatch(left, Mark::Shade(shade)) + 2;
            }
            self.text(left + 6, "high");
        }
        for &(mark, meaning) in &picture.legend {
            left = self.swatch(left, mark) + 8;
            left = self.text(left, meaning) + MARGIN;
        }
        self.top += LINE;
    }

    /// Draws a square in the colour of `mark`, and returns the x coordinate of its right edge.
    fn swatch(&mut self, left: usize, mark: Mark) -> usize {
        const SIDE: usize = 16;
        self.body += &rect(mark, [left, self.top + 1, SIDE, SIDE], r#" rx="3""#);
        left + SIDE
    }
}

fn in_detail(panel: &Panel, size: Size, cell_width: usize) -> Drawing {
    let mut shapes = String::new();
    for at in size.positions() {
        let spot = (panel.spot)(at);
        let x = at.column * cell_width;
        let y = at.row * CELL;
        shapes += &rect(spot.mark, [x, y, cell_width - 2, CELL - 2], r#" rx="4""#);
        let text_class = match spot.mark {
            Mark::Plain => "",
            Mark::Faint | Mark::Shade(..=10) => r#" class="on-pale""#,
            _ => r#" class="on-deep""#,
        };
        let centre = x + cell_width / 2 - 1;
        let baseline = y + 19;
        let label = spot.label;
        shapes += &format!("<text x=\"{centre}\" y=\"{baseline}\"{text_class}>{label}</text>\n");
    }
    Drawing {
        shapes,
        width: size.columns * cell_width - 2,
        height: size.rows * CELL - 2,
    }
}

fn as_overview(panel: &Panel, overview: &Overview) -> Drawing {
    let Size { rows, columns } = overview.blocks;
    // Blocks are square, but those of a thin grid are stretched so that it is more than a line.
    let square = OVERVIEW_SIDE / overview.blocks.longest_side();
    let width = square.max(2 * CELL / columns);
    let height = square.max(2 * CELL / rows);
    let mut shapes = String::from("<g shape-rendering=\"crispEdges\">\n");
    for (row, marks) in overview.marks(panel).iter().enumerate() {
        let mut x = 0;
        for run in marks.chunk_by(Mark::eq) {
            shapes += &rect(run[0], [x, row * height, run.len() * width, height], "");
            x += run.len() * width;
        }
    }
    shapes += "</g>\n";
    Drawing {
        shapes,
        width: columns * width,
        height: rows * height,
    }
}

fn rect(mark: Mark, [x, y, width, height]: [usize; 4], corners: &str) -> String {
    let paint = match mark {
        Mark::Shade(shade) => &format!(r#"fill="{}""#, shade_color(shade)),
        Mark::Plain => r#"class="plain""#,
        Mark::Faint => r#"class="faint""#,
        // Only a diagnosis has the last two marks, and a diagnosis is never drawn as SVG.
        Mark::Right | Mark::Wrong | Mark::Focus => r#"class="right""#,
    };
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"{corners} {paint}/>\n")
}

/// Interpolates from pale yellow for the lowest shade to dark green for the highest.
fn shade_color(shade: u8) -> String {
    let shade = usize::from(shade);
    let mix =
        |pale: usize, deep: usize| (pale * (SHADES - 1 - shade) + deep * shade) / (SHADES - 1);
    let red = mix(255, 16);
    let green = mix(246, 104);
    let blue = mix(184, 52);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
