//! Curves with their bands.

use anyhow::Result;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::span;
use super::canvas::{Area, INK, PALETTE, Plane, axes, font, label, page, px, reference, room_for, stroke};

/// A curve with more points than this is drawn without dots.
const MOST_DOTS: usize = 41;
const PANEL_HEIGHT: i32 = 200;

/// Curves on shared axes, with a legend if there are several.
pub struct Chart {
    pub title: String,
    /// The name of the horizontal axis.
    pub x: String,
    /// The name of the vertical axis.
    pub y: String,
    pub series: Vec<Series>,
    /// The height of a dashed reference line.
    pub level: Option<f64>,
}

pub struct Series {
    pub name: String,
    /// In the order in which they are joined. Any that is not finite is left out.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// The interval of `y`.
    pub band: Option<[f64; 2]>,
}

impl Point {
    /// A share and its interval, as percentages.
    pub fn in_percent(x: f64, share: f64, interval: Option<[f64; 2]>) -> Point {
        Point { x, y: 100.0 * share, band: interval.map(|ends| ends.map(|end| 100.0 * end)) }
    }
}

impl Chart {
    pub fn svg(&self) -> Result<String> {
        self.svg_above(&[])
    }

    /// The chart, and under it a small one for each further curve, over the same horizontal range.
    pub fn svg_above(&self, panels: &[Series]) -> Result<String> {
        let points = || self.series.iter().flat_map(Series::finite);
        let heights = points().flat_map(|point| point.band.into_iter().flatten().chain([point.y]));
        let x = span(points().map(|point| point.x), 0.02);
        let y = span(heights.chain(self.level), 0.06);
        let room = PANEL_HEIGHT * panels.len() as i32;
        page(&self.title, (440 + room) as _, |area| {
            let (area, below) = area.split_vertically(area.dim_in_pixel().1 as i32 - px(room));
            for (panel, area) in panels.iter().zip(below.split_evenly((panels.len().max(1), 1))) {
                let y = span(panel.finite().map(|point| point.y), 0.1);
                let plane = axes(&area, (&self.x, x.clone()), (Some(&panel.name), y))?;
                panel.draw_curve(&plane, Pen { colour: PALETTE[0], dashed: false })?;
            }
            let area = if self.series.len() > 1 { self.legend(&area)? } else { area };
            let plane = axes(&area, (&self.x, x.clone()), (Some(&self.y), y))?;
            for (series, pen) in self.with_pens() {
                series.draw_band(&plane, pen)?;
            }
            if let Some(level) = self.level.filter(|level| level.is_finite()) {
                reference(&plane, [(x.start, level), (x.end, level)])?;
            }
            self.with_pens().try_for_each(|(series, pen)| series.draw_curve(&plane, pen))
        })
    }

    fn with_pens(&self) -> impl Iterator<Item = (&Series, Pen)> {
        let pen = |at: usize| Pen { colour: PALETTE[at % PALETTE.len()], dashed: at / PALETTE.len() % 2 == 1 };
        self.series.iter().zip((0..).map(pen))
    }

    /// Draws the legend at the right, where it hides no data, and returns the area that is left.
    fn legend<'a>(&self, area: &Area<'a>) -> Result<Area<'a>> {
        let names: Vec<String> = self.series.iter().map(|series| label(&series.name, 32)).collect();
        let (rest, legend) = area.split_horizontally(area.dim_in_pixel().0 as i32 - px(28 + room_for(&names)));
        for (row, (name, (_, pen))) in (0..).zip(names.iter().zip(self.with_pens())) {
            let y = px(10 + 22 * row);
            pen.draw(&legend, vec![(0, y), (px(21), y)])?;
            legend.draw_text(name, &font(13, &INK, HPos::Left), (px(28), y))?;
        }
        Ok(rest)
    }
}

/// Once the colours are used up, they come round again in dashes.
#[derive(Clone, Copy)]
struct Pen {
    colour: RGBColor,
    dashed: bool,
}

impl Pen {
    fn draw<C: CoordTranslate<From: Clone>>(
        self,
        on: &DrawingArea<SVGBackend<'_>, C>,
        path: Vec<C::From>,
    ) -> Result<()> {
        let style = stroke(self.colour, 2.0);
        if self.dashed {
            Ok(on.draw(&DashedPathElement::new(path, px(5), px(3), style))?)
        } else {
            Ok(on.draw(&PathElement::new(path, style))?)
        }
    }
}

impl Series {
    fn finite(&self) -> impl Iterator<Item = Point> {
        let points = self.points.iter().filter(|point| point.x.is_finite() && point.y.is_finite());
        points.map(|&point| Point { band: point.band.filter(|band| band.iter().all(|end| end.is_finite())), ..point })
    }

    fn draw_band(&self, plane: &Plane<'_, '_>, Pen { colour, .. }: Pen) -> Result<()> {
        let points: Vec<Point> = self.finite().collect();
        for run in points.split(|point| point.band.is_none()).filter(|run| !run.is_empty()) {
            let edge = |side: usize| run.iter().filter_map(move |point| Some((point.x, point.band?[side])));
            let outline: Vec<_> = edge(0).chain(edge(1).rev()).collect();
            match run {
                [_] => plane.plotting_area().draw(&PathElement::new(outline, stroke(colour.mix(0.3), 6.0)))?,
                _ => plane.plotting_area().draw(&Polygon::new(outline, colour.mix(0.18)))?,
            }
        }
        Ok(())
    }

    fn draw_curve(&self, plane: &Plane<'_, '_>, pen: Pen) -> Result<()> {
        let path: Vec<_> = self.finite().map(|point| (point.x, point.y)).collect();
        for &dot in path.iter().filter(|_| path.len() <= MOST_DOTS) {
            plane.plotting_area().draw(&Circle::new(dot, px(3), pen.colour.filled()))?;
        }
        pen.draw(plane.plotting_area(), path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(text: &str, curves: &[&[(f64, f64)]]) -> String {
        let point = |&(x, y): &(f64, f64)| Point { x, y, band: Some([y - 1.0, y + 1.0]) };
        let series = curves.iter().map(|curve| Series { name: text.into(), points: curve.iter().map(point).collect() });
        Chart { title: text.into(), x: text.into(), y: text.into(), series: series.collect(), level: None }
            .svg()
            .unwrap()
    }

    #[test]
    fn scant_data_is_drawn() {
        let dots = |curves| chart("t", curves).matches("<circle").count();
        assert_eq!(dots(&[]), 0);
        assert_eq!(dots(&[&[], &[(0.0, 0.0)]]), 1);
        assert_eq!(dots(&[&[(1.0, 50.0), (2.0, 50.0), (3.0, f64::NAN), (f64::INFINITY, 1.0)]]), 2);
    }

    #[test]
    fn users_text_stays_text() {
        let svg = chart("<b>&\u{1b}\u{ffff}", &[&[], &[]]);
        assert!(svg.starts_with(r#"<svg width="800""#));
        assert_eq!(svg.matches("&lt;b&gt;&amp;\u{fffd}\u{fffd}").count(), 5);
    }
}
