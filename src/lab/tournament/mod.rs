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

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use engine::ai::{Entrant, HasBots};
use engine::checkpoint::{Work, changed};
use engine::files::{OutputFile, cannot};
use engine::game::Thinking;
use engine::identity::{Lineup, Recognition};
use engine::sim::Sim;
use engine::support::text::warn;
use engine::support::threads::{lock, stop_requested};
pub use field::{Field, LeftOut};
use ledger::Ledger;
pub use logs::Logs;
use pairing::Begun;
pub use spool::Spool;
pub use standings::Standings;

use super::{Checkpoint, Monitor};

/// Enough to estimate a correlation, and few enough that starting one costs next to nothing.
const SLICES: u64 = 64;
/// A bot that is edited more often than this in one run has some file that never stops changing.
const MAX_EDITS: usize = 3;
/// How much of a slice's records is gathered before it goes to the spool.
const SPOOL_BUFFER: usize = 1 << 20;

pub struct Tournament<G: HasBots> {
    pub field: Field<G>,
    rules: G::Rules,
    /// The games of each pairing: whole pairs, so that no bot has the first move more often.
    games: u64,
    books: Books<G>,
    spool: Option<Spool>,
    /// What shows each resubmitted bot to have changed.
    pub changes: Vec<String>,
}

/// What has been played and by whom, and where that is saved.
struct Books<G: HasBots> {
    checkpoint: Checkpoint<G>,
    ledger: Ledger,
    lineup: Lineup<G>,
}

impl<G: HasBots> Books<G> {
    /// The games reach the disk before the checkpoint that counts on them.
    fn save(&mut self, spool: Option<&Spool>, players: &[usize]) {
        for &place in players {
            self.ledger.entries[place].fingerprint = self.lineup.fingerprint(place);
        }
        self.checkpoint.save_after(|| spool.map_or(Ok(()), Spool::sync), &self.ledger);
    }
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
        // The bots may differ from run to run, so it is the ledger that knows them.
        let bots = Lineup::new([], rules);
        let work = Work {
            command: "tournament",
            format: Ledger::FORMAT,
            seed,
            job,
            free: &[],
            bots,
            stopped: &stop_requested,
        };
        let mut lineup = Lineup::new(&field.bots, rules);
        if path.is_some() {
            lineup.keep_games();
        }
        let (checkpoint, saved) =
            Checkpoint::open(path, work, |saved| Ledger::read(&saved, games, slices(games))?.entering(&mut lineup))?;
        let (ledger, recognitions) = saved.map_or_else(|| Ledger::default().entering(&mut lineup), Ok)?;
        let mut changes = Vec::new();
        for (place, recognition) in recognitions {
            match recognition {
                Recognition::Changed(how) if !ledger.entries[place].is_known => {
                    changes.push(changed(field.bots[place].name(), &how));
                }
                Recognition::NotStarted(cause) => field.leave_out(place, cause),
                _ => {}
            }
        }
        for (bot, entry) in field.bots.iter_mut().zip(&ledger.entries) {
            bot.conditions.thinking = Some(entry.thinking.clone());
        }
        Ok(Tournament { field, rules, games, books: Books { checkpoint, ledger, lineup }, spool: None, changes })
    }

    pub fn checkpoint(&self) -> &Checkpoint<G> {
        &self.books.checkpoint
    }

    /// Sends each program's standard error to its log, which is kept only if the checkpoint knows that very bot.
    pub fn log_to(&mut self, logs: &Logs) -> Result<()> {
        for (place, (bot, entry)) in self.field.bots.iter_mut().zip(&self.books.ledger.entries).enumerate() {
            bot.conditions.log = logs.open(place, entry.is_known)?;
        }
        Ok(())
    }

    /// Keeps every game from now on. Returns how many finished pairings must be played again, for want of their games.
    pub fn keep_games(&mut self, mut spool: Spool) -> Result<usize> {
        let before = self.pairings_left().len();
        let ledger = &mut self.books.ledger;
        if !spool.holds(ledger.spool, ledger.spooled_bytes())? {
            ledger.spool = Some(spool.restart()?);
            ledger.forget_games();
        }
        ledger.reopen_unrecorded(&self.field.schedule());
        self.spool = Some(spool);
        Ok(self.pairings_left().len() - before)
    }

    pub fn pairings_left(&self) -> Vec<[usize; 2]> {
        let finished = self.books.ledger.finished();
        self.field.schedule().into_iter().filter(|bots| !finished.contains_key(bots)).collect()
    }

    fn games_left_in(&self, pairing: [usize; 2]) -> u64 {
        self.games.saturating_sub(self.books.ledger.begun(pairing).map_or(0, Begun::games))
    }

    pub fn games_left(&self) -> u64 {
        self.pairings_left().into_iter().map(|pairing| self.games_left_in(pairing)).sum()
    }

    pub fn games_played(&self) -> u64 {
        self.games * self.field.schedule().len() as u64 - self.games_left()
    }

    /// The standings, or nothing if the run was stopped.
    pub fn run(&mut self, monitor: Monitor<'_>) -> Result<Option<Standings>> {
        let played = self.play(monitor);
        self.books.save(self.spool.as_ref(), &self.field.players());
        played?;
        Ok((!stop_requested()).then(|| Standings::new(&self.field, &self.books.ledger)))
    }

    /// Writes every game of a finished tournament, pairing by pairing.
    pub fn write_games(&self, path: &Path) -> Result<()> {
        let spool = self.spool.as_ref().context("no games were kept")?;
        spool.check().with_context(|| cannot("write", path))?;
        let finished = self.books.ledger.finished();
        let mut file = OutputFile::create(path)?;
        for pairing in self.field.schedule().iter().map(|bots| finished[bots]) {
            let games = pairing.games.as_deref().unwrap_or_default();
            spool.copy::<G>(games, &pairing.summary, &mut file).with_context(|| cannot("write", path))?;
        }
        file.finish()
    }

    fn play(&mut self, monitor: Monitor<'_>) -> Result<()> {
        let mut edits = BTreeMap::<usize, usize>::new();
        let mut left = VecDeque::from(self.pairings_left());
        while let Some(&pairing) = left.front() {
            // In a field of hundreds, a forecast takes longer than a pairing of scripts.
            if pairing.iter().any(|&bot| !self.field.bots[bot].is_script()) || !edits.is_empty() {
                self.forecast(&left, monitor);
            }
            let begun = self.books.ledger.begin(pairing);
            // External bots keep their processes from slice to slice, but not into a pairing that repeats the deals.
            let bots = self.books.ledger.begun[begun].bots.map(|bot| self.field.bots[bot].keeping_processes());
            let sim = Sim::new(bots, self.games, self.books.checkpoint.seed()).rules(self.rules);
            let played = self.play_slices(sim, begun, monitor);
            let edited = self.books.lineup.look_again(&pairing, &stop_requested);
            for &(place, _) in &edited {
                self.books.ledger.forget(place);
                self.books.lineup.renew(place);
            }
            played?;
            for (place, how) in &edited {
                let edit = format!("bot {} has changed during the run: {how}", self.field.bots[*place].name());
                let count = edits.entry(*place).or_default();
                *count += 1;
                ensure!(*count <= MAX_EDITS, "{edit}, again and again. A bot file's `files` can name a bot's own");
                warn(format_args!("{edit}, so its pairings are played again"));
            }
            if stop_requested() {
                break;
            } else if edited.is_empty() {
                self.books.ledger.finish(begun)?;
                left.pop_front();
            } else {
                left = self.pairings_left().into();
            }
        }
        Ok(())
    }

    /// Tells how the pairings that are left compare with the first of them, by their bots' times for a move so far.
    fn forecast(&self, left: &VecDeque<[usize; 2]>, monitor: Monitor<'_>) {
        let costs = move_costs(&self.field.bots, &self.books.ledger);
        let cost = |[one, other]: [usize; 2]| costs[one] + costs[other];
        let games: u64 = left.iter().map(|&pairing| self.games_left_in(pairing)).sum();
        let work: f64 = left.iter().map(|&pairing| self.games_left_in(pairing) as f64 * cost(pairing)).sum();
        (monitor.forecast)(games, work / games as f64 / cost(left[0]));
    }

    /// Each thread plays a slice of its own while there are any, and then helps with those of the others.
    fn play_slices(&mut self, sim: Sim<G>, begun: usize, monitor: Monitor<'_>) -> Result<()> {
        let slices = slices(self.games);
        let spool = self.spool.as_ref();
        let players = self.field.players();
        let Begun { bots, slices: played, .. } = &self.books.ledger.begun[begun];
        let bots = *bots;
        let missing: Vec<u64> = (1..=slices).filter(|index| !played.contains_key(index)).collect();
        let claimed = AtomicUsize::new(0);
        let books = Mutex::new(&mut self.books);
        let work = || {
            while let Some(&index) = missing.get(claimed.fetch_add(1, Relaxed)) {
                let mut games = spool.map(|spool| BufWriter::with_capacity(SPOOL_BUFFER, spool.writer()));
                let mut watch = monitor.watch();
                watch.records = games.as_mut().map(|games| games as &mut (dyn Write + Send));
                let slice = sim.clone().slice(index, slices).run_with(watch)?;
                if slice.interrupted {
                    break;
                }
                let games = games.and_then(|games| games.into_inner().ok()?.spans);
                let mut books = lock(&books);
                books.ledger.begun[begun].add(index, slice, games);
                // The games of a bot that has been edited are not saved.
                if books.checkpoint.is_due() && books.lineup.look_again(&bots, &stop_requested).is_empty() {
                    books.save(spool, &players);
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

/// The seconds that each bot takes for a move. One that has not moved yet is taken to be like those that have.
fn move_costs<G: HasBots>(bots: &[Entrant<G>], ledger: &Ledger) -> Vec<f64> {
    const SCRIPT: f64 = 1e-8;
    const GUESS: f64 = 1e-4;
    let measured = |place: usize| {
        let Thinking { moves, total, .. } = *lock(&ledger.entries[place].thinking);
        (moves > 0).then(|| total / moves as f64 + SCRIPT)
    };
    let known: Vec<f64> = (0..bots.len()).filter_map(measured).collect();
    let usual = if known.is_empty() { GUESS } else { known.iter().sum::<f64>() / known.len() as f64 };
    let cost =
        |(place, bot): (usize, &Entrant<G>)| if bot.is_script() { SCRIPT } else { measured(place).unwrap_or(usual) };
    bots.iter().enumerate().map(cost).collect()
}
