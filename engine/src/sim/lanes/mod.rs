//! The runner's side of the lanes: which runs they can play, and what they made of the pairs that a thread claimed.

use std::ops::Range;

use super::Sim;
use super::played_pairs::PlayedPairs;
use super::tally::{Played, Tally};
use crate::ai::{Entrant, HasBots, Strategy};
use crate::game::Scoreline;
use crate::lanes::{Batch, LANES};
use crate::support::simd::Simd;

/// Enough pairs to hide the queue's lock, and to keep the lanes full as matches end.
const BATCH_PAIRS: u64 = 1024;
/// For fewer pairs than this, the idle lanes cost more than the others gain.
const FEWEST_PAIRS: u64 = 8;

#[derive(Clone)]
pub(super) struct Lanes<G: HasBots> {
    rules: G::Rules,
    seed: u64,
    /// The pairs of the whole run. An odd last game is none.
    whole_pairs: u64,
    simd: Simd,
    bots: [Strategy<G>; 2],
    first_pair: u64,
    games: Vec<[Option<Scoreline>; 2]>,
}

impl<G: HasBots> Lanes<G> {
    /// Lanes for so many pairs of this run, unless the scalar engine should play them all.
    pub(crate) fn new(sim: &Sim<G>, simd: Simd, pairs: u64) -> Option<Lanes<G>> {
        let [first, second] = sim.bots.each_ref().map(Entrant::strategy);
        let lanes = Lanes {
            rules: sim.rules,
            seed: sim.seed,
            whole_pairs: sim.games / 2,
            simd,
            bots: [first?, second?],
            first_pair: 0,
            games: Vec::new(),
        };
        (simd != Simd::Scalar && pairs >= FEWEST_PAIRS).then_some(lanes)
    }

    /// How many pairs a thread should claim at once. A short run is still shared among the threads.
    pub(crate) fn batch(pairs: u64, threads: usize) -> u64 {
        pairs.div_ceil(threads as u64).next_multiple_of(LANES as u64).min(BATCH_PAIRS)
    }

    pub(crate) fn play(&mut self, pairs: &Range<u64>) {
        let whole = pairs.end.min(self.whole_pairs) - pairs.start;
        self.first_pair = pairs.start;
        self.games.clear();
        self.games.resize(whole as usize, [None; 2]);
        let batch = Batch { simd: self.simd, seed: self.seed, first_pair: pairs.start, games: &mut self.games };
        G::play_in_lanes(&self.bots, self.rules, batch);
    }

    /// Extends the part towards `end`, as far as the first pair that the lanes could not finish.
    pub(crate) fn extend(&self, part: &mut PlayedPairs, end: u64) {
        let start = part.pairs.end;
        let mut tally = Tally::default();
        let games = self.games.iter().skip((start - self.first_pair) as usize);
        let finished = (start..end).zip(games).map_while(|(pair, &[even, odd])| {
            let played = |index, scoreline| Played { index, scoreline, forfeit: None };
            Some([played(2 * pair, even?), played(2 * pair + 1, odd?)])
        });
        for [even, odd] in finished.clone() {
            tally.add_game(&even);
            tally.add_game(&odd);
            tally.add_pair(even.scoreline.outcome, odd.scoreline.outcome);
        }
        if let Some(games) = &mut part.games {
            games.extend(finished.flatten());
        }
        part.pairs.end += tally.games / 2;
        part.in_lanes += tally.games;
        part.tally += &tally;
    }
}

#[cfg(test)]
mod tests;
