//! A value over a grid, as colour.

use std::ops::Range;

use anyhow::{Result, ensure};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{span, tick};
use super::canvas::{Area, INK, MUTED, axes_with_ticks, font, label, page, px, stroke};

/// Cells show their figures while there are at most this many each way.
const MOST_FIGURES: usize = 15;
const BAR_SHADES: i32 = 128;

/// Coloured cells with a colour bar.
pub struct HeatMap {
    pub title: String,
    /// The name of the horizontal axis, and its values, rising.
    pub x: (String, Vec<f64>),
    /// The same for the vertical axis.
    pub y: (String, Vec<f64>),
    /// The name of the colour bar.
    pub z: String,
    /// For each `x` in turn, the value at each `y`.
    pub cells: Vec<f64>,
    /// The index of a cell to outline.
    pub marked: Option<usize>,
}

impl HeatMap {
    pub fn svg(&self) -> Result<String> {
        let columns = self.x.1.len();
        let rows = self.y.1.len();
        ensure!(self.cells.len() == columns * rows, "a heat map needs a value for each cell");
        // The cells are of one size, however far apart their values are.
        let [x, y] = [columns, rows].map(|count| -0.5..count as f64 - 0.5);
        let z = span(self.cells.clone(), 0.0);
        let place = |cell: usize, inset: f64| ((cell / rows) as f64 + inset - 0.5, (cell % rows) as f64 + inset - 0.5);
        page(&self.title, 520, |area| {
            let (map, bar) = area.split_horizontally(area.dim_in_pixel().0 as i32 - px(84));
            let [x_tick, y_tick] = [&self.x.1, &self.y.1].map(|values| |at: &f64| value_at(values, *at));
            let plane = axes_with_ticks(&map, (&self.x.0, x), (Some(&self.y.0), y), [&x_tick, &y_tick])?;
            let plot = plane.plotting_area();
            for (cell, value) in self.cells.iter().enumerate().filter(|(_, value)| value.is_finite()) {
                let share = (value - z.start) / (z.end - z.start);
                plot.draw(&Rectangle::new([place(cell, 0.0), place(cell, 1.0)], shade(share).filled()))?;
                if columns.max(rows) <= MOST_FIGURES {
                    let ink = font(11, if share < 0.55 { &WHITE } else { &INK }, HPos::Center);
                    plot.draw(&Text::new(format!("{value:.1}"), place(cell, 0.5), ink))?;
                }
            }
            if let Some(cell) = self.marked.filter(|&cell| cell < self.cells.len()) {
                // A path, because plotters draws every rectangle's outline one unit wide.
                let (left, bottom) = place(cell, 0.0);
                let (right, top) = place(cell, 1.0);
                let outline =
                    [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom), (right, bottom)];
                plot.draw(&PathElement::new(outline, stroke(INK, 2.0)))?;
            }
            self.colour_bar(&bar, z, plot.dim_in_pixel().1 as i32)
        })
    }

    fn colour_bar(&self, area: &Area<'_>, z: Range<f64>, height: i32) -> Result<()> {
        for step in 0..BAR_SHADES {
            let [bottom, top] = [step, step + 1].map(|step| height - height * step / BAR_SHADES);
            let colour = shade(f64::from(step) / f64::from(BAR_SHADES - 1));
            area.draw(&Rectangle::new([(0, top), (px(16), bottom)], colour.filled()))?;
        }
        let scale = RangedCoordf64::from(z);
        for value in scale.key_points(9) {
            let y = scale.map(&value, (height, 0));
            area.draw(&PathElement::new([(px(16), y), (px(20), y)], stroke(MUTED, 1.0)))?;
            area.draw_text(&tick(&value), &font(12, &MUTED, HPos::Left), (px(24), y))?;
        }
        let upright = font(13, &INK, HPos::Center).transform(FontTransform::Rotate270);
        Ok(area.draw_text(&label(&self.z, 54), &upright, (px(74), height / 2))?)
    }
}

/// The value of the cells whose middle is at a place on an axis, if that is a middle.
fn value_at(values: &[f64], at: f64) -> String {
    let value = values.get(at.round() as usize).filter(|_| (at - at.round()).abs() < 1e-6);
    value.map(tick).unwrap_or_default()
}

/// Viridis, whose lightness rises evenly, so that it reads in grey and to colour-blind eyes.
fn shade(share: f64) -> RGBColor {
    ViridisRGB::get_color(share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_names_the_value_of_its_cell() {
        assert_eq!([0.0, 0.5, 1.0, 2.0].map(|at| value_at(&[7.0, 9.0, 12.5], at)), ["7", "", "9", "12.5"]);
    }
}
