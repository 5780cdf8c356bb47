//! Experiments on bots. Each plays through the one runner, and ends in a [`Report`].

mod advice;
mod analysis;
mod columns;
mod heading;
mod lesson;
mod page;
pub mod plot;
mod ratings;
mod report;
mod review;
pub mod sweep;
pub mod tournament;
pub mod train;
pub mod tune;

use std::sync::atomic::AtomicU64;

pub use advice::advice_in_words;
pub use analysis::{analysis_in_words, analysis_plot};
pub use columns::aligned;
pub use engine::checkpoint::Checkpoint;
use engine::sim::Watch;
use engine::support::threads::STOP;
use heading::Heading;
pub use lesson::lesson_in_words;
pub use report::{Cell, Report};
pub use review::Findings;

/// How long work tells of its progress.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    /// Is told how many more games are done.
    pub progress: &'a (dyn Fn(u64) + Sync),
    /// Is told how many games are left, and how many times as slow they are, on average, as those that now begin.
    pub forecast: &'a (dyn Fn(u64, f64) + Sync),
    /// Counts the games that were played in lanes.
    pub in_lanes: &'a AtomicU64,
}

impl<'a> Monitor<'a> {
    /// For a run whose games count as progress.
    pub fn watch(self) -> Watch<'a> {
        let mut watch = self.quiet_watch();
        watch.progress = Some(self.progress);
        watch
    }

    /// For a run whose games do not.
    pub fn quiet_watch(self) -> Watch<'a> {
        let mut watch = Watch::default();
        watch.stop = Some(&STOP);
        watch.in_lanes = Some(self.in_lanes);
        watch
    }
}
