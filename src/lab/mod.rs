//! Experiments on bots. Each plays through the one runner, and ends in a [`Report`].

mod advice;
mod analysis;
mod checkpoint;
mod columns;
mod heading;
pub mod plot;
mod ratings;
mod report;
pub mod sweep;
pub mod tournament;
pub mod train;
pub mod tune;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub use checkpoint::Checkpoint;
pub use columns::aligned;
pub use report::{Cell, Report};

use crate::sim::Watch;
use heading::Heading;

/// How long work tells of its progress, and learns that it should stop.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    pub stop: &'a AtomicBool,
    /// Is told how many more games are done.
    pub progress: &'a (dyn Fn(u64) + Sync),
    /// Counts the games that were played in lanes.
    pub in_lanes: &'a AtomicU64,
}

impl<'a> Monitor<'a> {
    pub fn stopped(self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn watch(self) -> Watch<'a> {
        Watch {
            stop: Some(self.stop),
            progress: Some(self.progress),
            in_lanes: Some(self.in_lanes),
            ..Watch::default()
        }
    }
}
