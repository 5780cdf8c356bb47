//! Playing lists of tips against the opponents on the same deals, and comparing them.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::ThreadPool;

use super::duel::Duel;
use crate::ai::{BadBot, Entrant, HasBots};
use crate::support::interval::Sample;
use crate::support::threads::{in_parallel, in_pool};
use crate::tips::Tip;

/// The pairs that a thread takes at once, in the lanes and on the scalar engine.
const QUICK_PAIRS: u64 = 512;
const SLOW_PAIRS: u64 = 32;
/// A race is run in stages, which end at these eighths of its pairs.
const STAGES: [u64; 3] = [1, 3, 8];
/// A list drops out of a race when it is so many standard errors behind.
const HOPELESS: f64 = 1.5;

pub(super) struct Referee<'a, G: HasBots> {
    /// Any tips that it has come after those on trial.
    pub bot: Entrant<G>,
    pub opponents: Vec<Entrant<G>>,
    pub rules: G::Rules,
    /// Without one, all is played on this thread.
    pub pool: Option<&'a ThreadPool>,
    pub stop: &'a AtomicBool,
    pub played: &'a (dyn Fn(u64) + Sync),
}

/// A list of tips in a race, with the gain over the present list that it must make to be worth having.
pub(super) struct Runner<G: HasBots> {
    pub tips: Vec<Tip<G>>,
    pub handicap: f64,
}

impl<G: HasBots> Referee<'_, G> {
    pub(super) fn bot_with(&self, tips: &[Tip<G>]) -> Entrant<G> {
        self.bot.clone().under(tips.to_vec()).expect("there is room for the tips")
    }

    /// The results of some work on each item, in their order.
    pub(super) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T, BadBot> + Sync + Send,
    ) -> Result<Vec<T>, BadBot> {
        match self.pool {
            Some(pool) => in_pool(pool, || in_parallel(items, work)),
            None => items.iter().map(work).collect(),
        }
    }

    /// Shares out some pairs against each opponent. No two opponents get the same deal.
    pub(super) fn duels<T: Send>(
        &self,
        tips: &[Tip<G>],
        seed: u64,
        pairs: Range<u64>,
        work: impl Fn(Duel<'_, G>) -> Result<T, BadBot> + Sync + Send,
    ) -> Result<Vec<T>, BadBot> {
        let bot = &self.bot_with(tips);
        let mut shares = Vec::new();
        for (number, opponent) in (0..).zip(&self.opponents) {
            let size = if bot.strategy().and(opponent.strategy()).is_some() { QUICK_PAIRS } else { SLOW_PAIRS };
            let starts = pairs.clone().step_by(size as usize);
            shares
                .extend(starts.map(|start| (opponent, seed.wrapping_add(number), start..pairs.end.min(start + size))));
        }
        let check_stop = || if self.stop.load(Relaxed) { Err(BadBot("interrupted".into())) } else { Ok(()) };
        let results = self.map(&shares, |&(opponent, seed, ref pairs)| {
            check_stop()?;
            let result = work(Duel { bot, opponent, rules: self.rules, seed, pairs: pairs.clone() });
            (self.played)(2 * (pairs.end - pairs.start));
            result
        });
        check_stop().and(results)
    }

    /// The pairs against each opponent that make about so many games in all.
    pub(super) fn pairs_in(&self, games: u64) -> u64 {
        games.div_ceil(2 * self.opponents.len() as u64)
    }

    /// The score in each pair, in quarters.
    pub(super) fn scores(&self, tips: &[Tip<G>], seed: u64, pairs: Range<u64>) -> Result<Vec<i8>, BadBot> {
        Ok(self.duels(tips, seed, pairs, |duel| duel.scores())?.concat())
    }

    /// The runner that gains most beyond its handicap, with that gain, unless all are hopeless.
    pub(super) fn race(
        &self,
        present: &[Tip<G>],
        runners: Vec<Runner<G>>,
        seed: u64,
        games: u64,
    ) -> Result<Option<(Runner<G>, Sample)>, BadBot> {
        let mut field: Vec<_> = runners.into_iter().map(|runner| (runner, Gains::default())).collect();
        let lead = |(runner, gains): &(Runner<G>, Gains), errors: f64| {
            gains.sample().mean - runner.handicap + errors * standard_error(gains.sample())
        };
        let mut done = 0;
        for end in STAGES.map(|eighths| (self.pairs_in(games) * eighths).div_ceil(8)) {
            if field.is_empty() {
                break;
            }
            let baseline = self.scores(present, seed, done..end)?;
            for (runner, gains) in &mut field {
                gains.add(&self.scores(&runner.tips, seed, done..end)?, &baseline);
            }
            let to_beat = field.iter().map(|entry| lead(entry, -HOPELESS / 2.0)).fold(0.0, f64::max);
            field.retain(|entry| lead(entry, HOPELESS) >= to_beat);
            done = end;
        }
        let winner = field.into_iter().rev().max_by(|one, other| lead(one, 0.0).total_cmp(&lead(other, 0.0)));
        Ok(winner.map(|(runner, gains)| (runner, gains.sample())))
    }
}

/// The differences between two bots' scores in the same pairs, in quarters.
#[derive(Clone, Copy, Default)]
pub(super) struct Gains {
    pairs: u64,
    sum: i64,
    squares: i64,
}

impl Gains {
    pub(super) fn between(scores: &[i8], baseline: &[i8]) -> Sample {
        let mut gains = Gains::default();
        gains.add(scores, baseline);
        gains.sample()
    }

    fn add(&mut self, scores: &[i8], baseline: &[i8]) {
        for gain in scores.iter().zip(baseline).map(|(score, baseline)| i64::from(score - baseline)) {
            *self = Gains { pairs: self.pairs + 1, sum: self.sum + gain, squares: self.squares + gain * gain };
        }
    }

    fn sample(self) -> Sample {
        let count = self.pairs as f64;
        let mean = self.sum as f64 / 4.0 / count;
        let variance = (self.squares as f64 / 16.0 / count - mean * mean).max(0.0);
        Sample { count, mean, variance, range: [-1.0, 1.0], reach: Some(0.5) }
    }
}

/// It is never 0, since a difference that has not come up yet may still do so.
pub(super) fn standard_error(sample: Sample) -> f64 {
    ((sample.variance + 0.25 / sample.count) / sample.count).sqrt()
}
