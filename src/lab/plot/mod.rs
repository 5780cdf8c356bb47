//! Plots as SVG, all in one style.
//!
//! In every plot, the first line of the title is a heading and any others are a caption.

mod axis;
mod canvas;
mod chart;

pub use chart::{Chart, Point, Series};
