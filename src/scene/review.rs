use std::ops::RangeInclusive;

use super::{Present, Scene, Sight, Step};
use crate::game::Record;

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
