//! A game as people get it: scenes to draw, and its events in words.

mod narrate;
mod review;
mod transcript;
mod visible;

pub use narrate::Narrate;
pub use review::{latest_steps, review, review_rounds};
pub use transcript::{transcript, verdict};
pub use visible::{Ending, Face, Present, Scene, Sight, Step};
