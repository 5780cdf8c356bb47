//! The page, its title, the axes and the ink that every plot shares.

use std::ops::Range;

use anyhow::Result;
use engine::support::text::printable;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::tick;

/// Plotters rounds to whole units, so plots are drawn this much larger than they are shown.
const SCALE: i32 = 4;
const WIDTH: i32 = 800;
const MARGIN: i32 = 24;
const FONT: &str = "Helvetica, Arial, sans-serif";

pub const INK: RGBColor = RGBColor(0x22, 0x26, 0x2b);
pub const MUTED: RGBColor = RGBColor(0x66, 0x6e, 0x78);
pub const GRID: RGBColor = RGBColor(0xe6, 0xe8, 0xeb);
/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
pub const PALETTE: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
];

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Plane<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Pixels as plotters' units.
pub const fn px(pixels: i32) -> i32 {
    pixels * SCALE
}

pub fn stroke(colour: impl Color, pixels: f64) -> ShapeStyle {
    colour.stroke_width((pixels * f64::from(SCALE)) as u32)
}

/// Type of this size in pixels, centred on its line and aligned as told.
pub fn font(pixels: i32, colour: &RGBColor, align: HPos) -> TextStyle<'static> {
    // Plotters divides every size by 1.24.
    (FONT, 1.24 * f64::from(px(pixels))).into_font().color(colour).pos(Pos::new(align, VPos::Center))
}

/// Anyone's text on one line that XML allows, with its middle left out if it has more than `most` characters.
pub fn label(text: &str, most: usize) -> String {
    let chars: Vec<char> = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").chars().collect();
    if chars.len() <= most {
        return chars.into_iter().collect();
    }
    chars[..most / 2].iter().chain(&['…']).chain(&chars[chars.len() - (most - 1) / 2..]).collect()
}

/// About how many pixels the longest of these labels takes: the viewer picks the font, so it cannot be measured.
pub fn room_for<'a>(labels: impl IntoIterator<Item = &'a String>) -> i32 {
    labels.into_iter().map(|label| textwrap::core::display_width(label) as i32 * 15 / 2).max().unwrap_or(0)
}

/// A page with a title, and under it `height` pixels that `draw` fills.
pub fn page(title: &str, height: i32, draw: impl FnOnce(&Area<'_>) -> Result<()>) -> Result<String> {
    let mut lines = Vec::new();
    let mut top = MARGIN;
    for (at, paragraph) in title.lines().enumerate() {
        let (size, colour, columns) = if at == 0 { (18, &INK, 76) } else { (13, &MUTED, 110) };
        for line in textwrap::wrap(&label(paragraph, 3 * columns), columns) {
            lines.push((line.into_owned(), font(size, colour, HPos::Left), top + size / 2));
            top += size + 7;
        }
    }
    let height = top + height;
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (px(WIDTH) as u32, px(height) as u32)).into_drawing_area();
        page.fill(&WHITE)?;
        for (line, style, y) in &lines {
            page.draw_text(line, style, (px(MARGIN), px(*y)))?;
        }
        draw(&page.margin(px(top + 12), px(MARGIN / 2), px(MARGIN), px(MARGIN)))?;
        page.present()?;
    }
    let size = |scale| format!(r#"<svg width="{}" height="{}""#, WIDTH * scale, height * scale);
    let svg = svg.replacen(&size(SCALE), &format!(r#"{} stroke-linejoin="round""#, size(1)), 1);
    // Smoothed edges would show as seams between the cells of a heat map.
    Ok(svg.replace("<rect ", r#"<rect shape-rendering="crispEdges" "#))
}

/// Draws a grid with its numbers and the names of both axes. Without a name for `y`, only `x` is ruled.
pub fn axes<'a, 'b>(area: &'a Area<'b>, x: (&str, Range<f64>), y: (Option<&str>, Range<f64>)) -> Result<Plane<'a, 'b>> {
    axes_with_ticks(area, x, y, [&tick, &tick])
}

/// The same, with what to write at a place on each axis.
pub fn axes_with_ticks<'a, 'b>(
    area: &'a Area<'b>,
    (x_name, x): (&str, Range<f64>),
    (y_name, y): (Option<&str>, Range<f64>),
    [x_tick, y_tick]: [&dyn Fn(&f64) -> String; 2],
) -> Result<Plane<'a, 'b>> {
    const TICKS: usize = 9;
    let y_ticks: Vec<String> = RangedCoordf64::from(y.clone()).key_points(TICKS).iter().map(y_tick).collect();
    let mut plane = ChartBuilder::on(area)
        .margin_right(px(16))
        .x_label_area_size(px(48))
        .y_label_area_size(px(y_name.map_or(0, |_| 36 + room_for(&y_ticks))))
        .build_cartesian_2d(x, y)?;
    plane
        .configure_mesh()
        .x_labels(TICKS)
        .y_labels(y_name.map_or(0, |_| TICKS))
        .x_label_formatter(x_tick)
        .y_label_formatter(y_tick)
        .x_desc(label(x_name, 80))
        .y_desc(label(y_name.unwrap_or_default(), 54))
        .max_light_lines(0)
        .light_line_style(TRANSPARENT)
        .bold_line_style(stroke(GRID, 1.0))
        .axis_style(stroke(MUTED, 1.0))
        .set_all_tick_mark_size(px(4))
        .label_style(font(12, &MUTED, HPos::Center))
        .axis_desc_style(font(13, &INK, HPos::Center))
        .draw()?;
    Ok(plane)
}

/// A dashed line to compare the data with.
pub fn reference(plane: &Plane<'_, '_>, ends: [(f64, f64); 2]) -> Result<()> {
    Ok(plane.plotting_area().draw(&DashedPathElement::new(ends, px(6), px(4), stroke(MUTED, 1.0)))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_labels_keep_both_ends() {
        assert_eq!([label("abcdef", 6), label("abcdefg", 6), label("abcdefg", 5)], ["abcdef", "abc…fg", "ab…fg"]);
    }
}
