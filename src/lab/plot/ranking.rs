//! Named values with their intervals, one under the other.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::span;
use super::canvas::{GRID, INK, MUTED, PALETTE, axes, font, label, page, px, reference, room_for, stroke};

const ROW: i32 = 34;

/// A dot and whiskers for each row, from the top down, about a dashed line at zero.
pub struct Ranking {
    pub title: String,
    /// The name of the horizontal axis.
    pub x: String,
    pub rows: Vec<Ranked>,
}

pub struct Ranked {
    pub name: String,
    pub value: f64,
    pub interval: [f64; 2],
    /// The value in figures, for the right margin.
    pub figure: String,
}

impl Ranking {
    pub fn svg(&self) -> Result<String> {
        let names: Vec<String> = self.rows.iter().map(|row| label(&row.name, 72)).collect();
        let figures: Vec<String> = self.rows.iter().map(|row| label(&row.figure, 20)).collect();
        let left = room_for(&names) + 12;
        let right = room_for(&figures);
        let x = span(self.rows.iter().flat_map(|row| row.interval).chain([0.0]), 0.06);
        let rows = self.rows.len().max(1) as i32;
        page(&self.title, 72 + ROW * rows, |area| {
            let middle = area.margin(0, 0, px(left), px(right));
            let plane = axes(&middle, (&self.x, x.clone()), (None, -f64::from(rows)..0.0))?;
            reference(&plane, [(0.0, -f64::from(rows)), (0.0, 0.0)])?;
            let plot = plane.plotting_area();
            let whisker = stroke(PALETTE[0], 1.5);
            for (at, Ranked { value, interval: [low, high], .. }) in self.rows.iter().enumerate() {
                let y = -0.5 - at as f64;
                plot.draw(&PathElement::new([(x.start, y), (x.end, y)], stroke(GRID, 1.0)))?;
                let ends = [*low, *high].map(|end| [(end, y), (end, y + 0.17), (end, y - 0.17), (end, y)]);
                plot.draw(&PathElement::new(ends.concat(), whisker))?;
                plot.draw(&Circle::new((*value, y), px(4), PALETTE[0].filled()))?;
                let line = plane.backend_coord(&(0.0, y)).1 - area.get_base_pixel().1;
                area.draw_text(&names[at], &font(13, &INK, HPos::Right), (px(left - 12), line))?;
                area.draw_text(&figures[at], &font(13, &MUTED, HPos::Right), (area.dim_in_pixel().0 as i32, line))?;
            }
            Ok(())
        })
    }
}
