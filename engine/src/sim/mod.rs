//! Bot against bot, on duplicate deals and all cores.
//!
//! Games `2k` and `2k + 1` are the same deal with the bots' seats exchanged, and seat 0 starts. A seed gives the same
//! [`Summary`], rows and records on any number of threads.

mod batched;
mod decisions;
mod error;
mod lanes;
mod ledger;
mod merge;
pub mod outputs;
mod plan;
mod played_pairs;
mod queue;
mod refined;
mod resume;
mod rows;
mod run;
pub(crate) mod scalar;
mod shard;
mod sprt;
pub mod stats;
mod summary;
mod tally;
mod watch;

pub use error::{Error, MAX_GAMES, MAX_SHARDS};
pub use merge::BadShards;
pub use plan::Sim;
pub use refined::Baseline;
pub use shard::Shard;
pub use sprt::{Evidence, Hypothesis, Sprt};
pub use summary::Summary;
pub use summary::{forfeits_in_words, rules_in_words};
pub use tally::Tally;
pub use watch::Watch;

pub use crate::support::threads::MAX_THREADS;
