//! A round robin or a gauntlet, in which every pairing plays the same deals.
//!
//! The deals are cut into slices. These are what a checkpoint saves, and they show how far the luck of one pairing is
//! also that of another.

mod field;
mod ledger;
mod logs;
mod page;
mod pairing;
mod spool;
mod standings;

use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use engine::ai::HasBots;
use engine::checkpoint::{Saved, Work, fingerprints};
use engine::files::{OutputFile, cannot};
use engine::game::Seat;
use engine::sim::Sim;
use engine::threads::lock;
pub use field::{Field, LeftOut};
use ledger::Ledger;
pub use logs::Logs;
use pairing::Begun;
pub use spool::Spool;
pub use standings::Standings;

use super::{Checkpoint, Monitor};

/// Enough to estimate a correlation, and few enough that starting one costs next to nothing.
const SLICES: u64 = 64;
/// How much of a slice's records is gathered before it goes to the spool.
const SPOOL_BUFFER: usize = 1 << 20;

pub struct Tournament<G: HasBots> {
    pub field: Field<G>,
    rules: G::Rules,
    /// The games of each pairing: whole pairs, so that no bot has the first move more often.
    games: u64,
    checkpoint: Checkpoint,
    ledger: Ledger,
    /// The places of the bots that did not start when their fingerprints were taken.
    unsigned: Vec<usize>,
    spool: Option<Spool>,
}

impl<G: HasBots> Tournament<G> {
    /// A tournament that keeps whatever pairings its checkpoint holds of these very bots.
    pub fn open(
        mut field: Field<G>,
        rules: G::Rules,
        games: u64,
        seed: Option<u64>,
        path: Option<&Path>,
    ) -> Result<Self> {
        let games = games.next_multiple_of(2);
        let job = serde_json::json!({ "game": G::NAME, "rules": rules, "games": games });
        let work = Work { command: "tournament", format: Ledger::FORMAT, seed, job, free: &[], bots: Vec::new() };
        let bots = fingerprints(path, &field.bots, rules);
        let read = |saved: Saved<'_>| Ledger::read(&saved, games, slices(games))?.entering(&bots);
        let (checkpoint, saved) = Checkpoint::open(path, work, read)?;
        let ledger = saved.map_or_else(|| Ledger::default().entering(&bots), Ok)?;
        let unsigned = (0..bots.len()).filter(|&place| bots[place].1.is_unsigned()).collect();
        for (bot, entry) in field.bots.iter_mut().zip(&ledger.entries) {
            bot.conditions.thinking = Some(entry.thinking.clone());
        }
        Ok(Tournament { field, rules, games, checkpoint, ledger, unsigned, spool: None })
    }

    pub fn seed(&self) -> u64 {
        self.checkpoint.seed()
    }

    /// What to tell someone who stopped the tournament.
    pub fn farewell(&self) -> String {
        self.checkpoint.farewell()
    }

    /// Sends each program's standard error to its log, which is kept only if the checkpoint knows that very bot.
    pub fn log_to(&mut self, logs: &Logs) -> Result<()> {
        for (place, (bot, entry)) in self.field.bots.iter_mut().zip(&self.ledger.entries).enumerate() {
            bot.conditions.log = logs.open(place, entry.is_known)?;
        }
        Ok(())
    }

    /// Keeps every game from now on. Returns how many finished pairings must be played again, for want of their games.
    pub fn keep_games(&mut self, mut spool: Spool) -> Result<usize> {
        let before = self.pairings_left().len();
        if !spool.holds(self.ledger.spool, self.ledger.spooled_bytes())? {
            self.ledger.spool = Some(spool.restart()?);
            self.ledger.forget_games();
        }
        self.ledger.reopen_unrecorded(&self.field.schedule());
        self.spool = Some(spool);
        Ok(self.pairings_left().len() - before)
    }

    pub fn pairings_left(&self) -> Vec<[usize; 2]> {
        let finished = self.ledger.finished();
        self.field.schedule().into_iter().filter(|bots| !finished.contains_key(bots)).collect()
    }

    pub fn games_left(&self) -> u64 {
        let left = |bots| self.games.saturating_sub(self.ledger.begun(bots).map_or(0, Begun::games));
        self.pairings_left().into_iter().map(left).fold(0, u64::saturating_add)
    }

    /// The standings, or nothing if the run was stopped.
    pub fn run(&mut self, monitor: Monitor<'_>) -> Result<Option<Standings>> {
        let played = self.play(monitor);
        save(&mut self.checkpoint, &self.ledger, self.spool.as_ref())?;
        played?;
        Ok((!monitor.stopped()).then(|| Standings::new(&self.field, &self.ledger)))
    }

    /// Writes every game of a finished tournament, pairing by pairing.
    pub fn write_games(&self, path: &Path) -> Result<()> {
        let spool = self.spool.as_ref().context("no games were kept")?;
        let finished = self.ledger.finished();
        let mut file = OutputFile::create(path)?;
        for pairing in self.field.schedule().iter().map(|bots| finished[bots]) {
            let games = pairing.games.as_deref().unwrap_or_default();
            spool.copy::<G>(games, &pairing.summary, &mut file).with_context(|| cannot("write", path))?;
        }
        file.finish()
    }

    fn play(&mut self, monitor: Monitor<'_>) -> Result<()> {
        // Nothing shows that the checkpoint's results are those of a bot that cannot play.
        for place in self.field.players() {
            if self.unsigned.contains(&place) && !monitor.stopped() {
                self.field.bots[place].seated(self.rules, Seat::Zero)?;
            }
        }
        for bots in self.pairings_left() {
            let begun = self.ledger.begin(bots);
            // External bots keep their processes from slice to slice, but not into a pairing that repeats the deals.
            let bots = self.ledger.begun[begun].bots.map(|bot| self.field.bots[bot].keeping_processes());
            self.play_slices(&Sim::new(bots, self.games, self.seed()).rules(self.rules), begun, monitor)?;
            if monitor.stopped() {
                break;
            }
            self.ledger.finish(begun)?;
        }
        Ok(())
    }

    /// Each thread plays a slice of its own while there are any, and then helps with those of the others.
    fn play_slices(&mut self, sim: &Sim<G>, begun: usize, monitor: Monitor<'_>) -> Result<()> {
        let slices = slices(self.games);
        let spool = self.spool.as_ref();
        let missing: Vec<u64> =
            (1..=slices).filter(|index| !self.ledger.begun[begun].slices.contains_key(index)).collect();
        let claimed = AtomicUsize::new(0);
        let books = Mutex::new((&mut self.checkpoint, &mut self.ledger));
        let work = || {
            while let Some(&index) = missing.get(claimed.fetch_add(1, Relaxed)) {
                let mut games = spool.map(|spool| BufWriter::with_capacity(SPOOL_BUFFER, spool.writer()));
                let mut watch = monitor.watch();
                watch.records = games.as_mut().map(|games| games as &mut (dyn Write + Send));
                let slice = sim.clone().slice(index, slices).run_with(watch)?;
                if slice.interrupted {
                    break;
                }
                let games = games.map(|games| games.into_inner().map_err(|error| error.into_error())).transpose();
                let games = games.context("cannot write the records")?.map(|games| games.spans);
                let (checkpoint, ledger) = &mut *lock(&books);
                ledger.begun[begun].add(index, slice, games);
                if checkpoint.is_due() {
                    save(checkpoint, ledger, spool)?;
                }
            }
            Ok(())
        };
        rayon::broadcast(|_| work().inspect_err(|_| claimed.store(missing.len(), Relaxed))).into_iter().collect()
    }
}

fn slices(games: u64) -> u64 {
    SLICES.min(games / 2)
}

/// The games reach the disk before the checkpoint that counts on them.
fn save(checkpoint: &mut Checkpoint, ledger: &Ledger, spool: Option<&Spool>) -> Result<()> {
    spool.map(Spool::sync).transpose()?;
    checkpoint.save(ledger)
}
