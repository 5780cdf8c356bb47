//! Experiments on bots. Each plays through the one runner, and ends in a [`Report`].

mod checkpoint;
pub mod plot;
mod report;
pub mod tune;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use checkpoint::Checkpoint;
pub use report::{Cell, Report};

use crate::sim::Watch;

/// How long work tells of its progress, and learns that it should stop.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    pub stop: &'a AtomicBool,
    /// Is told how many more games are done.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Monitor<'a> {
    pub fn stopped(self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn watch(self) -> Watch<'a> {
        Watch { stop: Some(self.stop), progress: Some(self.progress), ..Watch::default() }
    }
}
