//! Bot against bot, on duplicate deals and all cores.
//!
//! Games `2k` and `2k + 1` are the same deal with the bots' seats exchanged, and seat 0 starts. A seed gives the same
//! [`Summary`], rows and records on any number of threads.

mod lanes;
mod merge;
mod pairing;
mod queue;
mod rows;
mod shard;
mod sprt;
pub(crate) mod stats;
mod summary;
mod tally;

use std::io::{self, Write};
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

#[doc(hidden)]
pub use crate::simd::Simd;
pub use merge::BadShards;
pub use shard::Shard;
pub use sprt::{Evidence, Hypothesis, Sprt};
pub use summary::Summary;
pub(crate) use summary::{forfeits_in_words, rules_in_words};

use crate::ai::{BadBot, Entrant, HasBots};
use crate::game::Record;
use lanes::Lanes;
use pairing::Pairing;
use queue::Queue;
use rows::Rows;

/// The most games in one run.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// The most threads in one run.
pub const MAX_THREADS: usize = 1024;
/// The most shards of one run.
pub const MAX_SHARDS: u64 = 100_000;

/// A run of games between two bots.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sim<G: HasBots> {
    bots: [Entrant<G>; 2],
    rules: G::Rules,
    seed: u64,
    games: u64,
    threads: Option<usize>,
    sprt: Option<Sprt>,
    shard: Option<Shard>,
    simd: Option<Simd>,
}

/// Where a run reports while it plays, and how it is stopped. The default is nowhere and never.
#[derive(Default)]
#[non_exhaustive]
pub struct Watch<'a> {
    /// Gets a header and then a CSV row a game, in index order.
    pub csv: Option<&'a mut (dyn Write + Send)>,
    /// Gets a record a line, in index order.
    pub records: Option<&'a mut (dyn Write + Send)>,
    /// Once this is set, the run ends with the whole pairs that it has.
    pub stop: Option<&'a AtomicBool>,
    /// Is told, often, how many more games are done.
    pub progress: Option<&'a (dyn Fn(u64) + Sync)>,
    /// Is told where the SPRT stands, each time that it is checked.
    pub evidence: Option<&'a (dyn Fn(Evidence) + Sync)>,
    /// Counts the games that were played in lanes.
    pub(crate) in_lanes: Option<&'a AtomicU64>,
}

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
}

impl<G: HasBots> Sim<G> {
    /// A run of `games` games under the default rules. Scores are the first bot's.
    pub fn new(bots: [Entrant<G>; 2], games: u64, seed: u64) -> Sim<G> {
        Sim { bots, rules: G::Rules::default(), seed, games, threads: None, sprt: None, shard: None, simd: None }
    }

    /// Sets the rules.
    pub fn rules(self, rules: G::Rules) -> Sim<G> {
        Sim { rules, ..self }
    }

    /// Plays on a pool of its own with this many threads, in place of rayon's current pool. One thread is the
    /// caller's own.
    pub fn threads(self, threads: usize) -> Sim<G> {
        Sim { threads: Some(threads), ..self }
    }

    /// Stops as soon as the test has a verdict, at the same game on any number of threads. The number of games becomes
    /// a maximum.
    pub fn sprt(self, test: Sprt) -> Sim<G> {
        Sim { sprt: Some(test), ..self }
    }

    /// Plays only part `index` of `count`, counted from 1. [`Summary::merge`] joins the parts.
    pub fn shard(self, index: u64, count: u64) -> Sim<G> {
        Sim { shard: Some(Shard { index, count, total_games: self.games }), ..self }
    }

    /// Overrides the choice of instruction set, for tests and benchmarks. It is no part of the stable API.
    #[doc(hidden)]
    pub fn simd(self, simd: Simd) -> Sim<G> {
        Sim { simd: Some(simd), ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// If a number is beyond its limit, a shard is given an SPRT, or a bot cannot be started.
    pub fn run(&self) -> Result<Summary, Error> {
        self.run_with(Watch::default())
    }

    /// Plays the games, and streams them to `watch` in constant memory.
    ///
    /// # Errors
    ///
    /// As [`run`](Sim::run), or if a writer fails.
    pub fn run_with(&self, watch: Watch<'_>) -> Result<Summary, Error> {
        let games = self.share()?;
        let rows = Rows::new(self.bots.each_ref().map(Entrant::name), self.seed);
        let pairs = games.start / 2..games.end.div_ceil(2);
        let simd = self.simd.map_or_else(Simd::chosen, Ok).map_err(Error::Simd)?;
        let lanes = Lanes::new(self, simd, pairs.end - pairs.start).filter(|_| watch.records.is_none());
        let threads = self.threads.unwrap_or_else(rayon::current_num_threads).max(1);
        let batch = if lanes.is_some() { Lanes::<G>::batch(pairs.end - pairs.start, threads) } else { 1 };
        let queue = Queue::new(pairs, batch, self.sprt, rows, watch)?;
        let serve = || queue.serve(|| self.work(&queue, lanes.clone()));
        let play =
            || rayon::in_place_scope(|scope| (0..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| serve())));
        match self.threads {
            Some(1) => serve(),
            Some(threads) => play_on(&pool(threads)?, play)?,
            None => play(),
        }
        let (tally, verdict) = queue.finish()?;
        // A run that is stopped between two checks has no verdict, wherever its ratio lies.
        let sprt = self.sprt.map(|test| Evidence { verdict, ..test.weigh(tally.pairs) });
        let interrupted = verdict.is_none() && tally.games < games.end - games.start;
        Ok(Summary { sprt, interrupted, ..Summary::new(self, tally) })
    }

    /// The indexes of the games to play, if the run is sound.
    pub(crate) fn share(&self) -> Result<Range<u64>, Error> {
        if self.sprt.is_some() && self.shard.is_some() {
            return Err(Error::Sprt("a shard cannot stop early".into()));
        }
        self.sprt.map(Sprt::check).transpose()?;
        self.shard.unwrap_or(Shard::whole(self.games)).games()
    }

    /// Plays the one game with this index, exactly as the whole run would.
    ///
    /// # Errors
    ///
    /// If a bot cannot be started.
    pub fn game(&self, index: u64) -> Result<Record<G>, Error> {
        Ok(Pairing::new(self)?.record(index))
    }

    /// One thread's share: claim after claim until none is left.
    fn work(&self, queue: &Queue<'_>, mut lanes: Option<Lanes<'_, G>>) -> Result<(), Error> {
        let mut pairing = None;
        while let Some(mut claim) = queue.claim() {
            if let Some(lanes) = &mut lanes {
                lanes.play(&claim);
            }
            while !claim.is_empty() && !queue.halted() {
                let (mut piece, end) = (queue.piece(claim.start), queue.chunk_end(claim.start));
                loop {
                    if let Some(lanes) = &lanes {
                        lanes.extend(&mut piece, end);
                    }
                    if piece.pairs.end == end || queue.halted() {
                        break;
                    }
                    let pairing = match &mut pairing {
                        Some(pairing) => pairing,
                        None => pairing.insert(Pairing::new(self)?),
                    };
                    pairing.play_pair(piece.pairs.end, &mut piece, || queue.halted());
                    if piece.is_full() {
                        let next = queue.piece(piece.pairs.end);
                        queue.submit(std::mem::replace(&mut piece, next))?;
                    }
                }
                queue.submit(piece)?;
                claim.start = end;
            }
        }
        Ok(())
    }
}

/// A thread of another pool that waited in `install` would take up more of that pool's work meanwhile, each piece on top
/// of the last, until its stack ran out. So a plain thread waits in its place.
fn play_on(pool: &rayon::ThreadPool, play: impl FnOnce() + Send) -> Result<(), Error> {
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(play));
        waiter.map_err(|error| Error::Threads(error.to_string()))?.join().map_err(|panic| resume_unwind(panic))
    })
}

fn in_range(what: &'static str, number: u64, most: u64) -> Result<(), Error> {
    if (1..=most).contains(&number) { Ok(()) } else { Err(Error::OutOfRange { what, most }) }
}

/// One thread a core, within the limit.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

pub(crate) fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    in_range("the number of threads", threads as u64, MAX_THREADS as u64)?;
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| Error::Threads(error.to_string()))
}
