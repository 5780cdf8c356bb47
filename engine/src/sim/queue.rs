//! Hands chunks of pairs to the threads, and takes in what they played.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::Error;
use super::ledger::{Chunks, Ledger, Scores};
use super::played_pairs::{PlayedPairs, Wanted};
use super::rows::Rows;
use crate::support::threads::lock;

pub(super) struct Queue<'a> {
    ledger: Mutex<Ledger<'a>>,
    /// The pairs that may be played and that no thread has taken.
    unclaimed: Mutex<Range<u64>>,
    error: Mutex<Option<Error>>,
    pub chunks: Chunks,
    /// The fewest pairs that a thread claims at once.
    batch: u64,
    folded: Condvar,
    halt: AtomicBool,
    stop: Option<&'a AtomicBool>,
    rows: Option<Rows>,
    wanted: Wanted,
}

impl<'a> Queue<'a> {
    /// A queue with no pair open yet.
    pub(crate) fn new(
        ledger: Ledger<'a>,
        chunks: Chunks,
        batch: u64,
        stop: Option<&'a AtomicBool>,
        rows: Option<Rows>,
        wanted: Wanted,
    ) -> Queue<'a> {
        Queue {
            unclaimed: Mutex::new(ledger.next..ledger.next),
            halt: AtomicBool::new(ledger.is_settled),
            ledger: Mutex::new(ledger),
            error: Mutex::new(None),
            chunks,
            batch,
            folded: Condvar::new(),
            stop,
            rows,
            wanted,
        }
    }

    /// Lets the threads claim at least so many more pairs, or all that are left, and tells which those are.
    pub(crate) fn open(&self, count: u64) -> Range<u64> {
        let mut unclaimed = lock(&self.unclaimed);
        let wanted = unclaimed.end.saturating_add(count);
        unclaimed.end =
            if wanted >= self.chunks.pairs.end { self.chunks.pairs.end } else { self.cut(unclaimed.end, wanted) };
        unclaimed.clone()
    }

    /// The first end of a chunk from `start` on that is not before `least`.
    fn cut(&self, start: u64, least: u64) -> u64 {
        let mut end = start;
        while end < least {
            end = self.chunks.end_of(end);
        }
        end
    }

    pub(crate) fn use_scores(&self, scores: Scores) {
        lock(&self.ledger).scores = scores;
    }

    /// Runs a thread's work. If it fails, is stopped or panics in a bot, no other thread is left waiting for it.
    pub(crate) fn serve(&self, work: impl FnOnce() -> Result<(), Error>) {
        struct WakeOthers<'q, 'a>(&'q Queue<'a>);
        impl Drop for WakeOthers<'_, '_> {
            fn drop(&mut self) {
                let _waiters_are_asleep = lock(&self.0.ledger);
                self.0.halt.fetch_or(std::thread::panicking() || lock(&self.0.error).is_some(), Relaxed);
                self.0.folded.notify_all();
            }
        }
        let _wake = WakeOthers(self);
        match work() {
            // A stop cuts off a program that is starting.
            Err(Error::Bot(_)) if self.halted() => {}
            Err(error) => _ = lock(&self.error).get_or_insert(error),
            Ok(()) => {}
        }
    }

    #[inline]
    pub(crate) fn halted(&self) -> bool {
        self.halt.load(Relaxed) || self.stop.is_some_and(|stop| stop.load(Relaxed))
    }

    /// The next pairs to play: as many whole chunks as fill a batch.
    pub(crate) fn claim(&self) -> Option<Range<u64>> {
        let mut unclaimed = lock(&self.unclaimed);
        let start = unclaimed.start;
        unclaimed.start = self.cut(start, unclaimed.end.min(start + self.batch));
        Some(start..unclaimed.start).filter(|claim| !claim.is_empty() && !self.halted())
    }

    /// An empty part that begins at `pair`.
    pub(crate) fn part(&self, pair: u64) -> PlayedPairs {
        PlayedPairs::new(pair, self.wanted)
    }

    /// Folds the part as soon as all before it are in, and waits while too much lies ahead.
    pub(crate) fn submit(&self, mut part: PlayedPairs) -> Result<(), Error> {
        let start = part.pairs.start;
        if part.pairs.is_empty() {
            return Ok(());
        }
        part.close(self.rows.as_ref(), self.wanted);
        let mut ledger = lock(&self.ledger);
        let was_crowded = ledger.is_crowded();
        ledger.add(part)?;
        if ledger.is_settled {
            self.halt.store(true, Relaxed);
        }
        if was_crowded {
            self.folded.notify_all();
        }
        drop(self.folded.wait_while(ledger, |ledger| ledger.next < start && ledger.is_crowded() && !self.halted()));
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Ledger<'a>, Error> {
        let error = lock(&self.error).take();
        error.map_or(Ok(self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner)), Err)
    }
}
