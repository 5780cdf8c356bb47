//! What each move is worth, in one position or through a whole game.

mod analysis;
mod decision;
mod luck;
mod prospects;

pub use analysis::Analysis;
pub use decision::{Decision, MAX_SAMPLES};
pub use luck::Luck;
pub(crate) use luck::Unseen;
pub use prospects::{Advice, Assumption, Prospect};
