//! What the Python package needs beyond the public API. The two are released together, so this may change at any time.

use crate::ai::{Entrant, HasBots};
use crate::sim::Summary;

pub use crate::exec::{question, recorded_view};
pub use crate::game::driver::{Driver, Pause, Seated};
pub use crate::game::live::LiveGame;

/// Whether each bot of this entrant is a process.
pub fn is_external<G: HasBots>(entrant: &Entrant<G>) -> bool {
    entrant.is_external()
}

/// Reads a summary of this game. An error completes a sentence about the text.
pub fn read_summary<G: HasBots>(text: &str) -> Result<Summary, String> {
    Summary::read::<G>(text)
}

/// The threads of a run for which none are given.
pub fn cores() -> usize {
    crate::sim::cores()
}
