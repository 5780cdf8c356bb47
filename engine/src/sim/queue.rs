//! Hands chunks of pairs to the threads, and folds what they played in index order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::played_pairs::PlayedPairs;
use super::rows::Rows;
use super::tally::Tally;
use super::{Error, Hypothesis, Sprt, Watch};
use crate::threads::lock;

/// Chunks grow with the run, from a size that shares out a few slow games to one that hides the lock.
const CHUNK_PAIRS: std::ops::RangeInclusive<u64> = 4..=512;
/// A chunk is this share of the pairs before it, within those bounds.
const CHUNK_SHARE: u64 = 128;
/// Threads wait once this many parts, or this much text, lie ahead of a slow one.
const AHEAD_PARTS: usize = 1024;
const AHEAD_BYTES: usize = 4 << 20;

/// How a run's pairs are cut up. The cuts of an SPRT depend on nothing but the run, since it is checked at each.
struct Chunks {
    pairs: Range<u64>,
    least: u64,
}

impl Chunks {
    fn end_of(&self, start: u64) -> u64 {
        let size = ((start - self.pairs.start) / CHUNK_SHARE).min(*CHUNK_PAIRS.end());
        self.pairs.end.min(start + size.max(self.least))
    }
}

pub(super) struct Queue<'a> {
    ledger: Mutex<Ledger<'a>>,
    chunks: Chunks,
    /// The fewest pairs that a thread claims at once.
    batch: u64,
    folded: Condvar,
    halt: AtomicBool,
    stop: Option<&'a AtomicBool>,
    rows: Option<Rows>,
    wants_records: bool,
    wants_decisions: bool,
}

struct Ledger<'a> {
    /// The first pair that no thread has taken.
    unclaimed: u64,
    /// Every pair before this one is in the tally and the files.
    next: u64,
    ahead: BTreeMap<u64, PlayedPairs>,
    ahead_bytes: usize,
    tally: Tally,
    sprt: Option<Sprt>,
    /// The end of the chunk that holds `next`. Parts also end where their text is full, so only chunks are checked.
    next_check: u64,
    verdict: Option<Hypothesis>,
    watch: Watch<'a>,
    error: Option<Error>,
}

impl<'a> Queue<'a> {
    pub fn new(pairs: Range<u64>, batch: u64, sprt: Option<Sprt>, rows: Rows, watch: Watch<'a>) -> Queue<'a> {
        let least = if sprt.is_some() { *CHUNK_PAIRS.start() } else { batch.max(*CHUNK_PAIRS.start()) };
        let chunks = Chunks { pairs: pairs.clone(), least };
        Queue {
            stop: watch.stop,
            rows: watch.csv.is_some().then_some(rows),
            wants_records: watch.records.is_some(),
            wants_decisions: watch.decisions.is_some(),
            ledger: Mutex::new(Ledger {
                unclaimed: pairs.start,
                next: pairs.start,
                ahead: BTreeMap::new(),
                ahead_bytes: 0,
                tally: Tally::default(),
                sprt,
                next_check: chunks.end_of(pairs.start),
                verdict: None,
                watch,
                error: None,
            }),
            chunks,
            batch,
            folded: Condvar::new(),
            halt: AtomicBool::new(false),
        }
    }

    /// Runs a thread's work. If it fails, is stopped or panics in a bot, no other thread is left waiting for it.
    pub fn serve(&self, work: impl FnOnce() -> Result<(), Error>) {
        struct WakeOthers<'q, 'a>(&'q Queue<'a>);
        impl Drop for WakeOthers<'_, '_> {
            fn drop(&mut self) {
                let ledger = lock(&self.0.ledger);
                self.0.halt.fetch_or(std::thread::panicking() || ledger.error.is_some(), Relaxed);
                self.0.folded.notify_all();
            }
        }
        let _wake = WakeOthers(self);
        match work() {
            // A stop cuts off a program that is starting.
            Err(Error::Bot(_)) if self.halted() => {}
            Err(error) => _ = lock(&self.ledger).error.get_or_insert(error),
            Ok(()) => {}
        }
    }

    #[inline]
    pub fn halted(&self) -> bool {
        self.halt.load(Relaxed) || self.stop.is_some_and(|stop| stop.load(Relaxed))
    }

    /// The next pairs to play: as many whole chunks as fill a batch.
    pub fn claim(&self) -> Option<Range<u64>> {
        let mut ledger = lock(&self.ledger);
        let start = ledger.unclaimed;
        while ledger.unclaimed < self.chunks.pairs.end.min(start + self.batch) {
            ledger.unclaimed = self.chunks.end_of(ledger.unclaimed);
        }
        Some(start..ledger.unclaimed).filter(|claim| !claim.is_empty() && !self.halted())
    }

    /// Where the chunk that begins at `start` ends.
    pub fn chunk_end(&self, start: u64) -> u64 {
        self.chunks.end_of(start)
    }

    /// An empty part that begins at `pair`.
    pub fn part(&self, pair: u64) -> PlayedPairs {
        let [records, decisions] = [self.wants_records, self.wants_decisions].map(|wanted| wanted.then(Vec::new));
        let games = self.rows.is_some().then(Vec::new);
        PlayedPairs {
            pairs: pair..pair,
            tally: Tally::default(),
            in_lanes: 0,
            games,
            csv: Vec::new(),
            records,
            decisions,
        }
    }

    /// Folds the part as soon as all before it are in, and waits while too much lies ahead.
    pub fn submit(&self, mut part: PlayedPairs) -> Result<(), Error> {
        let start = part.pairs.start;
        if part.pairs.is_empty() {
            return Ok(());
        }
        if let Some((rows, games)) = self.rows.as_ref().zip(part.games.take()) {
            rows.write(&games, &mut part.csv);
        }
        let mut ledger = lock(&self.ledger);
        let was_crowded = ledger.is_crowded();
        ledger.ahead_bytes += part.bytes();
        ledger.ahead.insert(start, part);
        ledger.fold_ready(&self.chunks)?;
        if ledger.verdict.is_some() {
            self.halt.store(true, Relaxed);
        }
        if was_crowded {
            self.folded.notify_all();
        }
        drop(self.folded.wait_while(ledger, |ledger| ledger.next < start && ledger.is_crowded() && !self.halted()));
        Ok(())
    }

    pub fn finish(self) -> Result<(Tally, Option<Hypothesis>), Error> {
        let ledger = self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        ledger.error.map_or(Ok((ledger.tally, ledger.verdict)), Err)
    }
}

impl Ledger<'_> {
    fn is_crowded(&self) -> bool {
        self.ahead.len() > AHEAD_PARTS || self.ahead_bytes > AHEAD_BYTES
    }

    fn fold_ready(&mut self, chunks: &Chunks) -> Result<(), Error> {
        while self.verdict.is_none()
            && let Some(part) = self.ahead.remove(&self.next)
        {
            self.ahead_bytes -= part.bytes();
            if let Some(file) = &mut self.watch.csv {
                file.write_all(&part.csv).map_err(Error::Csv)?;
            }
            if let Some((file, lines)) = self.watch.records.as_mut().zip(part.records) {
                file.write_all(&lines).map_err(Error::Records)?;
            }
            if let Some((file, rows)) = self.watch.decisions.as_mut().zip(part.decisions) {
                file.write_all(&rows).map_err(Error::Decisions)?;
            }
            if let Some(progress) = self.watch.progress {
                progress(part.tally.games);
            }
            if let Some(count) = self.watch.in_lanes {
                count.fetch_add(part.in_lanes, Relaxed);
            }
            self.tally += &part.tally;
            self.next = part.pairs.end;
            if let Some(test) = self.sprt.filter(|_| self.next == self.next_check) {
                self.check(test);
                self.next_check = chunks.end_of(self.next);
            }
        }
        Ok(())
    }

    fn check(&mut self, test: Sprt) {
        let evidence = test.weigh(self.tally.pairs);
        if let Some(tell) = self.watch.evidence {
            tell(evidence);
        }
        self.verdict = evidence.verdict;
    }
}
