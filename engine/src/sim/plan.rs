//! What a run is to play. `run.rs` plays it.

use std::ops::Range;

use super::tally::{Tally, bot_at};
use super::{Error, Shard, Sprt};
use crate::ai::{Entrant, HasBots};
use crate::game::{BySeat, Record, Seat};
use crate::support::simd::Simd;

/// A run of games between two bots.
///
/// This one plays matches until it is proven that the first bot is the stronger:
///
/// ```
/// use mazzo::ai::Roster;
/// use mazzo::cactus::{Cactus, Limit, Rules};
/// use mazzo::sim::{Hypothesis, Sim, Sprt};
///
/// let roster = Roster::<Cactus>::default();
/// let sim = Sim::new([roster.resolve("heuristic")?, roster.resolve("novice")?], 100_000, 1);
/// let summary = sim.rules(Rules::default().with_limit(Limit::USUAL)).sprt(Sprt::new(0.0, 10.0)).run()?;
/// assert_eq!(summary.sprt.unwrap().verdict, Some(Hypothesis::H1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sim<G: HasBots> {
    pub(super) bots: [Entrant<G>; 2],
    pub(super) rules: G::Rules,
    pub(super) seed: u64,
    pub(super) games: u64,
    pub(super) threads: Option<usize>,
    pub(super) sprt: Option<Sprt>,
    /// In percentage points.
    pub(super) precision: Option<f64>,
    pub(super) luck: bool,
    pub(super) baseline: Option<Entrant<G>>,
    /// What an earlier run has played.
    pub(super) resumed: Tally,
    pub(super) shard: Option<Shard>,
    /// Whether the summary holds the bots' fingerprints.
    pub(super) fingerprinted: bool,
    pub(super) simd: Option<Simd>,
}

impl<G: HasBots> Sim<G> {
    /// A run of `games` games under the default rules. Scores are the first bot's.
    pub fn new(bots: [Entrant<G>; 2], games: u64, seed: u64) -> Sim<G> {
        Sim {
            bots,
            rules: G::Rules::default(),
            seed,
            games,
            threads: None,
            sprt: None,
            precision: None,
            luck: false,
            baseline: None,
            resumed: Tally::default(),
            shard: None,
            fingerprinted: false,
            simd: None,
        }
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

    /// Stops as soon as the interval is within so many percentage points either way, at the same game on any number of
    /// threads. The number of games becomes a maximum.
    pub fn precision(self, percentage_points: f64) -> Sim<G> {
        Sim { precision: Some(percentage_points), ..self }
    }

    /// Also measures the score without the luck of the cards, by which any stopping rule then goes.
    pub fn luck(self) -> Sim<G> {
        Sim { luck: true, ..self }
    }

    /// Lets this bot meet the second on the same deals, and measures what the first gains over it. Any stopping rule
    /// then goes by that gain.
    pub fn baseline(self, bot: Entrant<G>) -> Sim<G> {
        Sim { baseline: Some(bot), ..self }
    }

    /// The two bots, and then any baseline.
    pub(super) fn entrants(&self) -> impl Iterator<Item = &Entrant<G>> {
        self.bots.iter().chain(&self.baseline)
    }

    /// Plays only part `index` of `count`, counted from 1. [`Summary::merge`](crate::sim::Summary::merge) joins the parts.
    pub fn shard(self, index: u64, count: u64) -> Sim<G> {
        Sim { fingerprinted: true, ..self.slice(index, count) }
    }

    /// A shard for a caller who knows that every part has the same bots.
    #[doc(hidden)]
    pub fn slice(self, index: u64, count: u64) -> Sim<G> {
        Sim { shard: Some(Shard { index, count, total_games: self.games }), ..self }
    }

    /// Overrides the choice of instruction set, for tests and benchmarks. It is no part of the stable API.
    #[doc(hidden)]
    pub fn simd(self, simd: Simd) -> Sim<G> {
        Sim { simd: Some(simd), ..self }
    }

    /// The record of the game with this index, before its first deal.
    pub(super) fn blank_record(&self, index: u64) -> Record<G> {
        let players = BySeat::from_fn(|seat| self.bots[bot_at(seat, index)].name().into());
        let mut record = Record::new(&self.rules, Seat::Zero, players);
        record.extra.set("seed", &self.seed);
        record.extra.set("index", &index);
        record
    }

    pub(super) fn wants_first_games(&self) -> bool {
        self.bots.iter().any(|bot| bot.first_games.wants_more())
    }

    /// Gives each bot the game, if it still keeps its first ones. Returns whether either wants more.
    #[cold]
    pub(super) fn offer_first_game(&self, record: &Record<G>, index: u64) -> bool {
        for seat in Seat::ALL {
            let bot = &self.bots[bot_at(seat, index)];
            bot.first_games.offer(record, self.seed, index, seat, bot.params());
        }
        self.wants_first_games()
    }

    /// The indexes of the games to play, if the run is sound.
    #[doc(hidden)]
    pub fn share(&self) -> Result<Range<u64>, Error> {
        if self.sprt.is_some() && self.shard.is_some() {
            return Err(Error::Sprt("a shard cannot stop early".into()));
        }
        match self.precision {
            Some(_) if self.shard.is_some() => return Err(Error::Precision("a shard cannot stop early")),
            Some(_) if self.sprt.is_some() => return Err(Error::Precision("a run stops by that or by an SPRT")),
            Some(points) if !(0.001..=50.0).contains(&points) => {
                return Err(Error::Precision("it must be from 0.001 to 50 percentage points"));
            }
            _ => {}
        }
        self.sprt.map(Sprt::check).transpose()?;
        self.shard.unwrap_or(Shard::whole(self.games)).games()
    }
}
