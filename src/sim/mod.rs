//! Bot against bot, on duplicate deals and all cores.
//!
//! Games `2k` and `2k + 1` are the same deal with the bots' seats exchanged, and seat 0 starts. A seed gives the same
//! [`Summary`], rows and records on any number of threads.

mod batched;
mod decisions;
mod error;
mod lanes;
mod merge;
pub(crate) mod outputs;
mod piece;
mod plan;
mod queue;
mod rows;
mod run;
mod scalar;
mod shard;
mod sprt;
pub(crate) mod stats;
mod summary;
mod tally;
mod threads;
mod watch;

pub use error::{Error, MAX_GAMES, MAX_SHARDS, MAX_THREADS};
pub use merge::BadShards;
pub use plan::Sim;
pub use shard::Shard;
pub use sprt::{Evidence, Hypothesis, Sprt};
pub use summary::Summary;
pub use watch::Watch;

pub(crate) use summary::{forfeits_in_words, rules_in_words};
pub(crate) use threads::{cores, pool};

#[doc(hidden)]
pub use crate::simd::Simd;
