//! Folds what the threads have played in index order, writes it out, and tells when a run may stop.

use std::collections::{HashMap, VecDeque};
use std::ops::{Range, RangeInclusive};
use std::sync::atomic::Ordering::Relaxed;

use super::played_pairs::PlayedPairs;
use super::refined::{Forfeited, PairScore};
use super::{Error, Hypothesis, Sprt, Tally, Watch};

/// Chunks grow with the run, from a size that shares out a few slow games to one that hides the lock.
const CHUNK_PAIRS: RangeInclusive<u64> = 4..=512;
/// A chunk is this share of the pairs before it, within those bounds.
const CHUNK_SHARE: u64 = 128;
/// Threads wait once this many parts, or this much text, lie ahead of a slow one.
const AHEAD_PARTS: usize = 1024;
const AHEAD_BYTES: usize = 4 << 20;

/// How a run's pairs are cut up. Those of a run that may stop early depend on nothing but the run, since it is checked
/// at each.
#[derive(Clone)]
pub(super) struct Chunks {
    pub pairs: Range<u64>,
    least: u64,
}

impl Chunks {
    pub(crate) fn new(pairs: Range<u64>, batch: u64, stopping: Option<Stopping>) -> Chunks {
        let least = if stopping.is_some() { *CHUNK_PAIRS.start() } else { batch.max(*CHUNK_PAIRS.start()) };
        Chunks { pairs, least }
    }

    pub(crate) fn end_of(&self, start: u64) -> u64 {
        let size = ((start - self.pairs.start) / CHUNK_SHARE).min(*CHUNK_PAIRS.end());
        self.pairs.end.min(start + size.max(self.least))
    }
}

/// A rule by which a run ends before its last game.
#[derive(Clone, Copy)]
pub(super) enum Stopping {
    Sprt(Sprt),
    /// The most that the interval may reach either way.
    Precision(f64),
}

/// What becomes of each pair's own figures.
pub(super) enum Scores {
    Unused,
    /// They are a baseline's.
    Kept(Vec<PairScore>, Vec<Forfeited>),
    /// They are compared with these, which are the baseline's in the pairs to come.
    Compared(std::vec::IntoIter<PairScore>, VecDeque<Forfeited>),
}

pub(super) struct Ledger<'a> {
    /// Every pair before this one is in the tally and the files.
    pub next: u64,
    pub tally: Tally,
    pub scores: Scores,
    /// Whether the stopping rule has been met.
    pub is_settled: bool,
    pub verdict: Option<Hypothesis>,
    chunks: Chunks,
    stopping: Option<Stopping>,
    /// The end of the chunk that holds `next`. Parts also end where their text is full, so only chunks are checked.
    next_check: u64,
    ahead: HashMap<u64, PlayedPairs>,
    ahead_bytes: usize,
    watch: Watch<'a>,
}

impl<'a> Ledger<'a> {
    /// A ledger that goes on from a tally of the first of the pairs.
    pub(crate) fn new(chunks: Chunks, tally: Tally, stopping: Option<Stopping>, watch: Watch<'a>) -> Ledger<'a> {
        let next = chunks.pairs.start + tally.games.div_ceil(2);
        let mut ledger = Ledger {
            next,
            tally,
            scores: Scores::Unused,
            is_settled: false,
            verdict: None,
            chunks,
            stopping,
            next_check: next,
            ahead: HashMap::new(),
            ahead_bytes: 0,
            watch,
        };
        ledger.check();
        ledger
    }

    pub(crate) fn is_crowded(&self) -> bool {
        self.ahead.len() > AHEAD_PARTS || self.ahead_bytes > AHEAD_BYTES
    }

    /// Takes a part in, and folds each that none is missing before.
    pub(crate) fn add(&mut self, part: PlayedPairs) -> Result<(), Error> {
        self.ahead_bytes += part.bytes();
        self.ahead.insert(part.pairs.start, part);
        while !self.is_settled
            && let Some(part) = self.ahead.remove(&self.next)
        {
            self.ahead_bytes -= part.bytes();
            self.write(&part)?;
            self.tally += &part.tally;
            self.next = part.pairs.end;
            match &mut self.scores {
                Scores::Unused => {}
                Scores::Kept(scores, forfeits) => {
                    scores.extend(part.scores);
                    forfeits.extend(part.forfeits);
                }
                Scores::Compared(baseline, forfeits) => {
                    for (own, baseline) in part.scores.into_iter().zip(baseline) {
                        self.tally.refined.baseline.add(baseline.score);
                        self.tally.refined.gain.add(own.adjusted - baseline.adjusted);
                    }
                    while let Some(Forfeited { bot, cause, .. }) = forfeits.pop_front_if(|game| game.pair < self.next) {
                        *self.tally.baseline_forfeits[bot].entry(cause).or_default() += 1;
                    }
                }
            }
            if self.next == self.next_check {
                self.check();
            }
        }
        Ok(())
    }

    fn write(&mut self, part: &PlayedPairs) -> Result<(), Error> {
        if let Some(file) = &mut self.watch.csv {
            file.write_all(&part.csv).map_err(Error::Csv)?;
        }
        if let Some((file, lines)) = self.watch.records.as_mut().zip(part.records.as_ref()) {
            file.write_all(lines).map_err(Error::Records)?;
        }
        if let Some((file, rows)) = self.watch.decisions.as_mut().zip(part.decisions.as_ref()) {
            file.write_all(rows).map_err(Error::Decisions)?;
        }
        if let Some(progress) = self.watch.progress {
            progress(part.tally.games);
        }
        if let Some(count) = self.watch.in_lanes {
            count.fetch_add(part.in_lanes, Relaxed);
        }
        Ok(())
    }

    fn check(&mut self) {
        self.next_check = self.chunks.end_of(self.next);
        match self.stopping {
            None => {}
            Some(Stopping::Sprt(test)) => {
                let evidence = test.judge(&self.tally);
                if let Some(tell) = self.watch.evidence {
                    tell(evidence);
                }
                self.verdict = evidence.verdict;
                self.is_settled = self.verdict.is_some();
            }
            Some(Stopping::Precision(margin)) => {
                self.is_settled = self.tally.estimate().is_some_and(|estimate| estimate.sample.margin() <= margin);
            }
        }
        if let Some(tell) = self.watch.standing {
            tell(&self.tally);
        }
    }
}
