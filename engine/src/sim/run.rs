//! Shares a run among threads, and each thread's pairs between the lanes and the scalar engine.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::error::in_range;
use super::lanes::Lanes;
use super::ledger::{Chunks, Ledger, Scores, Stopping};
use super::played_pairs::Wanted;
use super::queue::Queue;
use super::rows::{CSV_HEADER, Rows};
use super::scalar::Scalar;
use super::{Error, Evidence, Sim, Summary, Tally, Watch, batched, decisions};
use crate::ai::{BadBot, Entrant, HasBots};
use crate::game::Record;
use crate::identity::Lineup;
use crate::judge::Luck;
use crate::support::simd::Simd;
use crate::support::threads::{MAX_THREADS, on_pool};

/// A baseline plays a block of pairs ahead. Blocks grow until one takes this long, or has so many pairs.
const BLOCK_TIME: Duration = Duration::from_millis(250);
const MOST_BLOCK_PAIRS: u64 = 1 << 17;

impl<G: HasBots> Sim<G> {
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
    #[inline(never)]
    pub fn run_with(&self, watch: Watch<'_>) -> Result<Summary, Error> {
        let games = self.share()?;
        if self.luck {
            Luck::<G>::new()?;
        }
        match self.threads {
            Some(threads) if threads != 1 => {
                in_range("the number of threads", threads as u64, MAX_THREADS as u64)?;
                let run = on_pool(threads, || self.run_here(games, watch));
                run.map_err(|error| Error::Threads(error.to_string()))?
            }
            _ => self.run_here(games, watch),
        }
    }

    /// Plays on the present pool, or on this thread alone if only one was asked for.
    fn run_here(&self, games: Range<u64>, mut watch: Watch<'_>) -> Result<Summary, Error> {
        if let Some(csv) = &mut watch.csv {
            csv.write_all(CSV_HEADER.as_bytes()).map_err(Error::Csv)?;
        }
        if let Some(csv) = &mut watch.decisions {
            csv.write_all(decisions::header::<G>().as_bytes()).map_err(Error::Decisions)?;
        }
        let stop = watch.stop;
        let (queue, lanes) = self.queue(games.start / 2..games.end.div_ceil(2), self.baseline.is_some(), watch)?;
        let mut lineup = self.fingerprinted.then(|| Lineup::new(self.entrants(), self.rules));
        match &self.baseline {
            Some(baseline) => self.play_beside(baseline, &queue, lanes.as_ref(), stop),
            None => {
                queue.open(u64::MAX);
                self.play(&queue, lanes.as_ref());
            }
        }
        if let Some(lineup) = &mut lineup {
            lineup.check_unedited(&|| queue.halted()).map_err(BadBot)?;
        }
        let fingerprints = lineup.map(|lineup| lineup.fingerprints_for_a_shard(&|| queue.halted()));
        let Ledger { tally, verdict, is_settled, .. } = queue.finish()?;
        // A run that is stopped between two checks has no verdict, wherever its ratio lies.
        let sprt = self.sprt.map(|test| Evidence { verdict, ..test.judge(&tally) });
        let interrupted = !is_settled && tally.games < games.end - games.start;
        Ok(Summary { sprt, interrupted, ..Summary::new(self, tally, fingerprints) }.with_intervals())
    }

    fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(rayon::current_num_threads)
    }

    /// The queue for some pairs, and the lanes if they can play them.
    fn queue<'w>(
        &self,
        pairs: Range<u64>,
        is_compared: bool,
        watch: Watch<'w>,
    ) -> Result<(Queue<'w>, Option<Lanes<G>>), Error> {
        let wanted = Wanted {
            rows: watch.csv.is_some(),
            records: watch.records.is_some(),
            decisions: watch.decisions.is_some(),
            luck: self.luck,
            scores: self.luck || is_compared,
        };
        let count = pairs.end - pairs.start;
        let simd = self.simd.map_or_else(Simd::chosen, Ok).map_err(Error::Simd)?;
        let lanes = Lanes::new(self, simd, count).filter(|_| !wanted.moves());
        let batch = if lanes.is_some() { Lanes::<G>::batch(count, self.thread_count()) } else { 1 };
        let stopping =
            self.sprt.map(Stopping::Sprt).or(self.precision.map(|points| Stopping::Precision(points / 100.0)));
        let chunks = Chunks::new(pairs, batch, stopping);
        let rows = wanted.rows.then(|| Rows::new(self.bots.each_ref().map(Entrant::name), self.seed));
        let stop = watch.stop;
        let ledger = Ledger::new(chunks.clone(), self.resumed.clone(), stopping, watch);
        Ok((Queue::new(ledger, chunks, batch, stop, rows, wanted), lanes))
    }

    /// Plays the pairs that are open.
    fn play(&self, queue: &Queue<'_>, lanes: Option<&Lanes<G>>) {
        let is_batched = self.bots.iter().any(|bot| bot.batch_size().is_some());
        let serve =
            || queue.serve(|| if is_batched { batched::work(self, queue) } else { self.work(queue, lanes.cloned()) });
        if self.threads == Some(1) {
            return serve();
        }
        rayon::in_place_scope(|scope| {
            for _ in 0..self.thread_count() {
                scope.spawn(|_| serve());
            }
        });
    }

    /// Plays block after block, each first with the baseline in the first bot's place.
    fn play_beside(
        &self,
        baseline: &Entrant<G>,
        queue: &Queue<'_>,
        lanes: Option<&Lanes<G>>,
        stop: Option<&AtomicBool>,
    ) {
        // The two runs share their deals, so they must not share an external bot's process.
        let [own, ahead] = [&self.bots[0], baseline].map(|first| Sim {
            bots: [first, &self.bots[1]].map(Entrant::keeping_processes),
            sprt: None,
            precision: None,
            resumed: Tally::default(),
            ..self.clone()
        });
        let mut size = 4 * self.thread_count() as u64;
        while let block = queue.open(size)
            && !block.is_empty()
            && !queue.halted()
        {
            let started = Instant::now();
            queue.serve(|| {
                let (first, lanes) = ahead.queue(block, true, Watch { stop, ..Watch::default() })?;
                first.use_scores(Scores::Kept(Vec::new(), Vec::new()));
                first.open(u64::MAX);
                ahead.play(&first, lanes.as_ref());
                if let Scores::Kept(scores, forfeits) = first.finish()?.scores {
                    queue.use_scores(Scores::Compared(scores.into_iter(), forfeits.into()));
                }
                Ok(())
            });
            own.play(queue, lanes);
            if started.elapsed() < BLOCK_TIME {
                size = MOST_BLOCK_PAIRS.min(2 * size);
            }
        }
    }

    /// Plays the one game with this index, exactly as the whole run would.
    ///
    /// # Errors
    ///
    /// If a bot cannot be started.
    #[inline(never)]
    pub fn game(&self, index: u64) -> Result<Record<G>, Error> {
        Ok(Scalar::new(self)?.record(index))
    }

    /// One thread's share: claim after claim until none is left.
    fn work(&self, queue: &Queue<'_>, mut lanes: Option<Lanes<G>>) -> Result<(), Error> {
        let mut scalar = None;
        while let Some(mut claim) = queue.claim() {
            if let Some(lanes) = &mut lanes {
                lanes.play(&claim);
            }
            while !claim.is_empty() && !queue.halted() {
                let mut part = queue.part(claim.start);
                let end = queue.chunks.end_of(claim.start);
                loop {
                    if let Some(lanes) = &lanes {
                        lanes.extend(&mut part, end);
                    }
                    if part.pairs.end == end || queue.halted() {
                        break;
                    }
                    let scalar = match &mut scalar {
                        Some(scalar) => scalar,
                        None => scalar.insert(Scalar::new(self)?),
                    };
                    scalar.play_pair(part.pairs.end, &mut part, || queue.halted());
                    if part.is_full() {
                        let next = queue.part(part.pairs.end);
                        queue.submit(std::mem::replace(&mut part, next))?;
                    }
                }
                queue.submit(part)?;
                claim.start = end;
            }
        }
        Ok(())
    }
}
