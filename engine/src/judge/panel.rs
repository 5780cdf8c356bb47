//! A judge for each thread.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::rows::Judge;
use crate::ai::{BadBot, Entrant, HasBots};
use crate::support::threads::{in_parallel, lock};

pub(super) struct Panel<G: HasBots> {
    reference: Entrant<G>,
    seed: u64,
    /// Ends the work after the reference's present move. What it then gives is of no use.
    pub stop: Arc<AtomicBool>,
}

impl<G: HasBots> Panel<G> {
    pub(crate) fn new(reference: &Entrant<G>, seed: u64) -> Panel<G> {
        Panel { reference: reference.keeping_processes(), seed, stop: Arc::default() }
    }

    /// Works on the next items, on the threads of the present pool, until the time is up. The results keep their order.
    pub(crate) fn work_for<I, T: Send>(
        &self,
        time: Duration,
        items: &mut (impl ExactSizeIterator<Item = I> + Send),
        task: impl Fn(&mut Judge<G>, I) -> Result<T, BadBot> + Sync,
    ) -> Result<Vec<T>, BadBot> {
        let threads = rayon::current_num_threads().min(items.len());
        let items = Mutex::new(items.enumerate());
        let next = || lock(&items).next();
        let share = |_| {
            let mut judge = Judge::new(&self.reference, self.seed, self.stop.clone())?;
            let (started, mut done) = (Instant::now(), Vec::new());
            while started.elapsed() < time
                && let Some((place, item)) = next()
            {
                done.push((place, task(&mut judge, item)?));
            }
            Ok(done)
        };
        let done = BTreeMap::from_iter(in_parallel::<_, _, BadBot>(0..threads, share)?.into_iter().flatten());
        Ok(done.into_values().collect())
    }
}
