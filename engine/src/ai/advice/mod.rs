//! What each move is worth, in one position or through a whole game.

mod analysis;
mod decision;
mod prospects;

pub use analysis::Analysis;
pub use decision::{Decision, MAX_SAMPLES};
pub use prospects::{Advice, Assumption, Prospect};
