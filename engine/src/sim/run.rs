//! Shares a run among threads, and each thread's pairs between the lanes and the scalar engine.

use super::error::in_range;
use super::lanes::Lanes;
use super::queue::Queue;
use super::rows::{CSV_HEADER, Rows};
use super::scalar::Scalar;
use super::{Error, Evidence, Sim, Summary, Watch, batched, decisions};
use crate::ai::{Entrant, HasBots};
use crate::game::Record;
use crate::simd::Simd;
use crate::threads::{MAX_THREADS, on_pool};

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
    pub fn run_with(&self, mut watch: Watch<'_>) -> Result<Summary, Error> {
        let games = self.share()?;
        let rows = Rows::new(self.bots.each_ref().map(Entrant::name), self.seed);
        let pairs = games.start / 2..games.end.div_ceil(2);
        let simd = self.simd.map_or_else(Simd::chosen, Ok).map_err(Error::Simd)?;
        let lanes = Lanes::new(self, simd, pairs.end - pairs.start)
            .filter(|_| watch.records.is_none() && watch.decisions.is_none());
        let threads = self.threads.unwrap_or_else(rayon::current_num_threads).max(1);
        let batch = if lanes.is_some() { Lanes::<G>::batch(pairs.end - pairs.start, threads) } else { 1 };
        if let Some(csv) = &mut watch.csv {
            csv.write_all(CSV_HEADER.as_bytes()).map_err(Error::Csv)?;
        }
        if let Some(csv) = &mut watch.decisions {
            csv.write_all(decisions::header::<G>().as_bytes()).map_err(Error::Decisions)?;
        }
        let queue = Queue::new(pairs, batch, self.sprt, rows, watch);
        let fingerprint = |bot: &Entrant<G>| bot.fingerprint(self.rules, &|| queue.halted());
        let fingerprints = self.fingerprinted.then(|| self.bots.each_ref().map(fingerprint));
        let is_batched = self.bots.iter().any(|bot| bot.batch_size().is_some());
        let serve =
            || queue.serve(|| if is_batched { batched::work(self, &queue) } else { self.work(&queue, lanes.clone()) });
        let play =
            || rayon::in_place_scope(|scope| (0..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| serve())));
        match self.threads {
            Some(1) => serve(),
            Some(threads) => {
                in_range("the number of threads", threads as u64, MAX_THREADS as u64)?;
                on_pool(threads, play).map_err(|error| Error::Threads(error.to_string()))?;
            }
            None => play(),
        }
        let (tally, verdict) = queue.finish()?;
        // A run that is stopped between two checks has no verdict, wherever its ratio lies.
        let sprt = self.sprt.map(|test| Evidence { verdict, ..test.weigh(tally.pairs) });
        let interrupted = verdict.is_none() && tally.games < games.end - games.start;
        Ok(Summary { sprt, interrupted, fingerprints, ..Summary::new(self, tally) }.with_intervals())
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
    fn work(&self, queue: &Queue<'_>, mut lanes: Option<Lanes<'_, G>>) -> Result<(), Error> {
        let mut scalar = None;
        while let Some(mut claim) = queue.claim() {
            if let Some(lanes) = &mut lanes {
                lanes.play(&claim);
            }
            while !claim.is_empty() && !queue.halted() {
                let mut part = queue.part(claim.start);
                let end = queue.chunk_end(claim.start);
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
