//! A round robin in which every pairing plays the same deals.
//!
//! The deals are cut into slices. These are what a checkpoint saves, and they show how far the luck of one pairing is
//! also that of another.

mod pairing;
mod standings;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

pub use standings::Standings;

use super::{Checkpoint, Monitor};
use crate::ai::{Entrant, HasBots};
use crate::sim::{Sim, Summary};
use crate::sync::lock;
use pairing::{Pairing, round_robin};

/// Enough to estimate a correlation, and few enough that starting one costs next to nothing.
const SLICES: u64 = 64;

pub struct Tournament<G: HasBots> {
    bots: Vec<Entrant<G>>,
    rules: G::Rules,
    /// The games of each pairing: whole pairs, so that no bot has the first move more often.
    games: u64,
}

/// All that a resumed run needs.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    pairings: Vec<Pairing>,
    /// The finished slices of the next pairing, by index.
    slices: BTreeMap<u64, Summary>,
}

impl<G: HasBots> Tournament<G> {
    /// A tournament of two bots or more. One whose name is taken gets a number after it.
    pub fn new(entrants: Vec<Entrant<G>>, rules: G::Rules, games: u64) -> Tournament<G> {
        let mut bots: Vec<Entrant<G>> = Vec::new();
        for bot in entrants {
            let mut names = [bot.name().to_owned()].into_iter().chain((2..).map(|n| format!("{} #{n}", bot.name())));
            let name = names.find(|name| bots.iter().all(|other| other.name() != name)).expect("numbers never run out");
            bots.push(bot.named(&name));
        }
        Tournament { bots, rules, games: games.next_multiple_of(2) }
    }

    pub fn bots(&self) -> &[Entrant<G>] {
        &self.bots
    }

    /// What a checkpoint must agree with.
    pub fn job(&self) -> serde_json::Value {
        let bots: Vec<_> = self.bots.iter().map(Entrant::identity).collect();
        serde_json::json!({ "game": G::NAME, "rules": self.rules, "bots": bots, "games": self.games })
    }

    /// The part of a checkpoint's state that this run can go on from.
    pub fn resume(&self, mut saved: Progress) -> Result<Progress> {
        let whole = |counts: &[u64], total: u64| counts.iter().map(|&n| u128::from(n)).sum::<u128>() == total.into();
        let sound = |Pairing { summary: run, luck }: &Pairing| {
            whole(&[run.wins[0], run.wins[1], run.draws], self.games)
                && whole(&run.pairs, self.games / 2)
                && luck.len() as u64 == self.slices()
        };
        let scheduled = saved.pairings.len() <= round_robin(self.bots.len()).count();
        ensure!(scheduled && saved.pairings.iter().all(sound), "the checkpoint is damaged: its pairings do not add up");
        // Shards merge only within one version.
        saved.slices.retain(|_, slice| slice.version == env!("CARGO_PKG_VERSION"));
        // The same bots may now lie in another folder, and so have other names.
        let mut names = round_robin(self.bots.len()).map(|bots| bots.map(|bot| self.bots[bot].name().to_owned()));
        saved.pairings.iter_mut().zip(&mut names).for_each(|(pairing, names)| pairing.summary.bots = names);
        let next = names.next().unwrap_or_default();
        saved.slices.values_mut().for_each(|slice| slice.bots = next.clone());
        Ok(saved)
    }

    pub fn games_left(&self, progress: &Progress) -> u64 {
        let pairings = round_robin(self.bots.len()).skip(progress.pairings.len()).count() as u64;
        progress.slices.values().fold(pairings * self.games, |left, slice| left.saturating_sub(slice.games))
    }

    /// The standings, or nothing if the run was stopped.
    pub fn run(
        &self,
        checkpoint: &mut Checkpoint,
        mut progress: Progress,
        monitor: Monitor<'_>,
    ) -> Result<Option<Standings>> {
        let played = self.play(checkpoint, &mut progress, monitor);
        checkpoint.save(&progress)?;
        played?;
        let names: Vec<&str> = self.bots.iter().map(Entrant::name).collect();
        Ok((!monitor.stopped()).then(|| Standings::new(&names, progress.pairings)))
    }

    fn slices(&self) -> u64 {
        SLICES.min(self.games / 2)
    }

    fn play(&self, checkpoint: &mut Checkpoint, progress: &mut Progress, monitor: Monitor<'_>) -> Result<()> {
        for bots in round_robin(self.bots.len()).skip(progress.pairings.len()) {
            // External bots keep their processes from slice to slice, but not into a pairing that repeats the deals.
            let sim = Sim::new(bots.map(|bot| self.bots[bot].keeping_processes()), self.games, checkpoint.seed())
                .rules(self.rules);
            self.play_slices(&sim, checkpoint, progress, monitor)?;
            if monitor.stopped() {
                break;
            }
            progress.pairings.push(Pairing::of(&progress.slices)?);
            progress.slices.clear();
        }
        Ok(())
    }

    /// Each thread plays a slice of its own while there are any, and then helps with those of the others.
    fn play_slices(
        &self,
        sim: &Sim<G>,
        checkpoint: &mut Checkpoint,
        progress: &mut Progress,
        monitor: Monitor<'_>,
    ) -> Result<()> {
        let missing: Vec<u64> = (1..=self.slices()).filter(|index| !progress.slices.contains_key(index)).collect();
        let (claimed, ledger) = (AtomicUsize::new(0), Mutex::new((checkpoint, progress)));
        let work = || {
            while let Some(&index) = missing.get(claimed.fetch_add(1, Relaxed)) {
                let slice = sim.clone().shard(index, self.slices()).run_with(monitor.watch())?;
                if slice.interrupted {
                    break;
                }
                let (checkpoint, progress) = &mut *lock(&ledger);
                progress.slices.insert(index, slice);
                checkpoint.offer(progress)?;
            }
            Ok(())
        };
        rayon::broadcast(|_| work().inspect_err(|_| claimed.store(missing.len(), Relaxed))).into_iter().collect()
    }
}
