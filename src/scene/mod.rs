//! A game as people get it: scenes to draw, and its events in words.

pub mod briscola;
pub mod cactus;
mod review;
mod transcript;
mod visible;

pub use review::{latest_steps, review, review_rounds};
pub use transcript::{Annotation, transcript, verdict};
pub use visible::{Ending, Present, Scene, Sight, Step};
