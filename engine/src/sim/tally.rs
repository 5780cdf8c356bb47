use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::refined::{Estimate, Refined};
use super::stats::Pairs;
use crate::game::{Forfeit, Outcome, Scoreline, Seat};

/// The result of one game.
pub(crate) struct Played {
    pub index: u64,
    pub scoreline: Scoreline,
    pub forfeit: Option<(Seat, Forfeit)>,
}

/// Which bot has a seat in the game with this index.
#[inline]
pub(super) fn bot_at(seat: Seat, index: u64) -> usize {
    seat.index() ^ (index % 2) as usize
}

/// Counts over some games. They are all integers, so tallies add up alike in any order. Pairs of values are by bot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; 2],
    pub pairs: Pairs,
    pub total_points: [u64; 2],
    pub first_seat_wins: u64,
    pub first_seat_pairs: Pairs,
    pub turns: u64,
    pub capped: u64,
    pub forfeit_causes: [BTreeMap<String, u64>; 2],
    pub refined: Refined,
    /// As `forfeit_causes`, in the baseline's games.
    pub baseline_forfeits: [BTreeMap<String, u64>; 2],
}

impl Tally {
    /// The gain if there is a baseline, and else the score, without the luck if that is measured.
    pub fn estimate(&self) -> Option<Estimate> {
        let Refined { adjusted, gain, .. } = self.refined;
        let score = self.pairs.show_spread().then(|| self.pairs.of_bot());
        let figures =
            [("gain", gain.sample([-1.0, 1.0])), ("without luck", adjusted.sample([0.0, 1.0])), ("score", score)];
        figures.into_iter().find_map(|(name, sample)| Some(Estimate { name, sample: sample? }))
    }

    #[inline(always)]
    pub(super) fn add_game(&mut self, played: &Played) {
        let Scoreline { outcome, totals, turns, .. } = played.scoreline;
        self.games += 1;
        self.turns += u64::from(turns);
        self.capped += u64::from(outcome.capped);
        self.first_seat_wins += u64::from(outcome.winner == Some(Seat::Zero));
        for seat in Seat::ALL {
            let bot = bot_at(seat, played.index);
            self.wins[bot] += u64::from(outcome.winner == Some(seat));
            self.total_points[bot] += if played.forfeit.is_none() { totals[seat].into() } else { 0 };
        }
        if let Some((seat, why)) = &played.forfeit {
            *self.forfeit_causes[bot_at(*seat, played.index)].entry(why.to_string()).or_default() += 1;
        }
    }

    #[inline]
    pub(super) fn add_pair(&mut self, even: Outcome, odd: Outcome) {
        self.pairs.0[even.halves(Seat::Zero) + odd.halves(Seat::One)] += 1;
        self.first_seat_pairs.0[even.halves(Seat::Zero) + odd.halves(Seat::Zero)] += 1;
    }
}

impl AddAssign<&Tally> for Tally {
    fn add_assign(&mut self, other: &Tally) {
        fn add<const N: usize>(sums: &mut [u64; N], more: [u64; N]) {
            for (sum, more) in sums.iter_mut().zip(more) {
                *sum += more;
            }
        }
        self.games += other.games;
        self.first_seat_wins += other.first_seat_wins;
        self.turns += other.turns;
        self.capped += other.capped;
        self.refined += other.refined;
        add(&mut self.wins, other.wins);
        add(&mut self.total_points, other.total_points);
        add(&mut self.pairs.0, other.pairs.0);
        add(&mut self.first_seat_pairs.0, other.first_seat_pairs.0);
        let forfeits = self.forfeit_causes.iter_mut().chain(&mut self.baseline_forfeits);
        for (causes, more) in forfeits.zip(other.forfeit_causes.iter().chain(&other.baseline_forfeits)) {
            for (cause, count) in more {
                *causes.entry(cause.clone()).or_default() += count;
            }
        }
    }
}
