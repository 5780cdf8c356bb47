//! The limits of a run, and how it fails.

use std::io;

use crate::ai::BadBot;

/// The most games in one run.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// The most shards of one run.
pub const MAX_SHARDS: u64 = 100_000;

/// Why a run failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is beyond its limit.
    #[error("{what} must be from 1 to {most}")]
    OutOfRange {
        /// Which number.
        what: &'static str,
        /// Its limit.
        most: u64,
    },
    /// The SPRT cannot be run as it was given.
    #[error("bad SPRT: {0}")]
    Sprt(String),
    /// The run cannot stop at the precision that it was given.
    #[error("bad precision: {0}")]
    Precision(&'static str),
    /// A bot could not be started.
    #[error(transparent)]
    Bot(#[from] BadBot),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The environment variable `MAZZO_SIMD` names no instruction set.
    #[error("{0}")]
    Simd(String),
    /// The CSV could not be written.
    #[error("cannot write the CSV")]
    Csv(#[source] io::Error),
    /// The records could not be written.
    #[error("cannot write the records")]
    Records(#[source] io::Error),
    /// The decisions could not be written.
    #[error("cannot write the decisions")]
    Decisions(#[source] io::Error),
}

pub(super) fn in_range(what: &'static str, number: u64, most: u64) -> Result<(), Error> {
    if (1..=most).contains(&number) { Ok(()) } else { Err(Error::OutOfRange { what, most }) }
}
