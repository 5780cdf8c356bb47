//! A game as people get it: scenes to draw, words to read and requests to a server.

mod lang;
mod levels;
mod names;
mod narrate;
pub mod request;
mod scene;
mod tally;
mod transcript;

pub use lang::Lang;
pub use levels::{ADVISER, LEVELS, level};
pub use names::{MAX_NAME_CHARS, clean_name, distinct, names};
pub use narrate::Narrate;
pub use scene::{Ending, Face, Present, Scene, Sight, Step};
pub use tally::Tally;
pub use transcript::{transcript, verdict};

pub(crate) use lang::tr;

use std::ops::RangeInclusive;

use crate::game::{Record, Table};

impl<G: Present> Table<G> {
    pub(crate) fn scene(&self, sight: Sight) -> Scene<G> {
        Scene::of(&self.record, sight)
    }

    /// The latest event as `sight` may see it, with the scene that it left.
    pub(crate) fn step(&self, event: G::Event, sight: Sight) -> Step<G> {
        Step::of(&self.record, event, sight)
    }
}

/// Every step of a recorded game, as `sight` sees it.
pub fn review<G: Present>(record: &Record<G>, sight: Sight) -> Vec<Step<G>> {
    review_rounds(record, sight, 1..=record.rounds().len())
}

/// The steps of some rounds, which count from 1.
pub fn review_rounds<G: Present>(record: &Record<G>, sight: Sight, rounds: RangeInclusive<usize>) -> Vec<Step<G>> {
    let mut steps = Vec::new();
    record.retrace(|so_far, event| {
        if rounds.contains(&so_far.rounds().len()) {
            steps.push(Step::of(so_far, event, sight));
        }
    });
    // A forfeit is no event, so only the whole record knows of it.
    if let Some(last) = steps.last_mut().filter(|_| rounds.contains(&record.rounds().len())) {
        last.scene = Scene::of(record, sight);
    }
    steps
}
