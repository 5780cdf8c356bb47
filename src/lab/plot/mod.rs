//! Plots as SVG, all in one style.
//!
//! In every plot, the first line of the title is a heading and any others are a caption.

mod axis;
mod canvas;
mod chart;
mod heat;
mod ranking;

pub use chart::{Chart, Point, Series};
pub use heat::HeatMap;
pub use ranking::{Ranked, Ranking};
