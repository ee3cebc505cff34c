//! Draws a picture as SVG. The image has its own background, so it is legible on any page.
//!
//! No text is escaped: labels are letters or numbers, and no caption or legend contains `<` or `&`.

use super::overview::Overview;
use super::{Mark, Panel, Picture, SHADES};
use crate::support::size::Size;
use crate::support::text::shortened;

/// Labels are drawn up to this many cells a side, and up to this width of a panel.
const MOST_CELLS: usize = 50;
const WIDEST_PANEL: usize = 1500;
/// Two panels of this many blocks stay under 2 MiB, even if no neighbours merge.
const OVERVIEW: Size = Size::square(120);

// In pixels.
const CELL: usize = 30;
const CHARACTER: usize = 9;
const LINE: usize = 28;
const MARGIN: usize = 20;
const OVERVIEW_SIDE: usize = 480;

const STYLE: &str = "\
text{font:15px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;fill:#1f2328;white-space:pre}
.cells text{text-anchor:middle}
.card{fill:#fff;stroke:#d1d9e0}
.plain{fill:#eff2f5}.faint{fill:#f9dc8c}.right{fill:#1a7f37}.wrong{fill:#cf222e}.focus{fill:#0969da}
text.on-pale{fill:#1f2328}text.on-deep{fill:#fff;font-weight:bold}
@media (prefers-color-scheme:dark){text{fill:#e6edf3}.card{fill:#151b23;stroke:#3d444d}.plain{fill:#262c36}}";

/// One panel's shapes, from its own top left corner.
struct Drawing {
    shapes: String,
    width: usize,
    height: usize,
}

pub(crate) fn draw(picture: &Picture) -> String {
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
        let most = if cell_width.is_some() {
            2 * MOST_CELLS + 20
        } else {
            OVERVIEW_SIDE / CHARACTER
        };
        page.text(MARGIN, &shortened(caption.as_bytes(), most));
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

    let Page { body, width, top } = page;
    let (width, height) = (width + MARGIN, top + MARGIN / 2);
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

/// What is drawn so far, from the top down.
struct Page {
    body: String,
    width: usize,
    top: usize,
}

impl Page {
    /// Writes on the current line, and returns where the text ends.
    fn text(&mut self, left: usize, text: &str) -> usize {
        let y = self.top + 14;
        self.body += &format!("<text x=\"{left}\" y=\"{y}\">{text}</text>\n");
        let right = left + text.chars().count() * CHARACTER;
        self.width = self.width.max(right);
        right
    }

    fn panels(&mut self, picture: &Picture, draw: impl Fn(&Panel) -> Drawing) {
        let (mut left, mut bottom) = (MARGIN, self.top);
        for panel in &picture.panels {
            let drawing = draw(panel);
            let (shapes, right) = (drawing.shapes, left + drawing.width);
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

    fn swatch(&mut self, left: usize, mark: Mark) -> usize {
        const SIDE: usize = 16;
        self.body += &tile(mark, [left, self.top + 1, SIDE, SIDE], r#" rx="3""#);
        left + SIDE
    }
}

fn in_detail(panel: &Panel, size: Size, cell_width: usize) -> Drawing {
    let mut shapes = String::new();
    for at in size.positions() {
        let spot = (panel.spot)(at);
        let (x, y) = (at.column * cell_width, at.row * CELL);
        shapes += &tile(spot.mark, [x, y, cell_width - 2, CELL - 2], r#" rx="4""#);
        let ink = match spot.mark {
            Mark::Plain => "",
            Mark::Faint | Mark::Shade(..=10) => r#" class="on-pale""#,
            _ => r#" class="on-deep""#,
        };
        let (x, y) = (x + cell_width / 2 - 1, y + 19);
        let label = spot.label;
        shapes += &format!("<text x=\"{x}\" y=\"{y}\"{ink}>{label}</text>\n");
    }
    Drawing {
        shapes,
        width: size.columns * cell_width - 2,
        height: size.rows * CELL - 2,
    }
}

fn as_overview(panel: &Panel, overview: &Overview) -> Drawing {
    let Size { rows, columns } = overview.blocks;
    // Square blocks, unless that would leave a thin grid a mere line.
    let square = OVERVIEW_SIDE / overview.blocks.longest_side();
    let [width, height] = [columns, rows].map(|blocks| square.max(2 * CELL / blocks));
    let mut shapes = String::from("<g shape-rendering=\"crispEdges\">\n");
    for (row, marks) in overview.marks(panel).iter().enumerate() {
        let mut x = 0;
        for run in marks.chunk_by(Mark::eq) {
            shapes += &tile(run[0], [x, row * height, run.len() * width, height], "");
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

fn tile(mark: Mark, [x, y, width, height]: [usize; 4], corners: &str) -> String {
    let paint = match mark {
        Mark::Shade(shade) => &format!(r#"fill="{}""#, shade_color(shade)),
        Mark::Plain => r#"class="plain""#,
        Mark::Faint => r#"class="faint""#,
        // Only a diagnosis has the last two marks, and a diagnosis is never drawn as SVG.
        Mark::Right | Mark::Wrong | Mark::Focus => r#"class="right""#,
    };
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"{corners} {paint}/>\n")
}

/// From pale yellow to dark green.
fn shade_color(shade: u8) -> String {
    let shade = usize::from(shade);
    let mix =
        |(pale, deep): (usize, usize)| (pale * (SHADES - 1 - shade) + deep * shade) / (SHADES - 1);
    let [red, green, blue] = [(255, 16), (246, 104), (184, 52)].map(mix);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
