//! A recorded game as steps to look through.

use std::ops::RangeInclusive;

use engine::game::{Next, Record, Seat};

use super::{Present, Scene, Sight, Step};

/// Every step of a recorded game, as `sight` sees it.
pub fn steps<G: Present>(record: &Record<G>, sight: Sight) -> Vec<Step<G>> {
    steps_of_rounds(record, sight, 1..=record.rounds().len())
}

/// The steps of some rounds, which count from 1.
pub fn steps_of_rounds<G: Present>(record: &Record<G>, sight: Sight, rounds: RangeInclusive<usize>) -> Vec<Step<G>> {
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

/// The last `count` steps. Given how many steps follow one, and its mover, `sights` says how its event and scene are seen.
pub fn latest_steps<G: Present>(
    record: &Record<G>,
    count: usize,
    sights: impl Fn(usize, Option<Seat>) -> [Sight; 2],
) -> Vec<Step<G>> {
    let mut later = record.rounds().len() + record.count_moves();
    let mut steps = Vec::new();
    let mut mover = None;
    record.retrace(|so_far, event| {
        later -= 1;
        if later < count {
            steps.push(Step::seen(so_far, event, sights(later, mover)));
        }
        mover = if let Next::Move(seat) = so_far.next() { Some(seat) } else { None };
    });
    steps
}
