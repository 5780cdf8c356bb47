//! A game as people get it: scenes to draw, and its events in words.

pub mod briscola;
pub mod cactus;
mod notes;
mod ratings;
mod steps;
mod strategy;
mod transcript;
mod verdict;
mod visible;

pub use notes::notes;
pub use ratings::{Positions, capitalized, chance_in_percent, chance_in_words};
pub use steps::{latest_steps, steps, steps_of_rounds};
pub use strategy::StrategyCard;
pub use transcript::{Annotation, result_in_words, transcript};
pub use verdict::{Telling, scale_in_words};
pub use visible::{Ending, Present, Says, Scene, Sight, Step, blanks};
