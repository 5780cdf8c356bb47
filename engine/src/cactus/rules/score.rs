//! Match play: totals, halving and the end.

use std::cmp::Reverse;

use crate::cactus::Limit;
use crate::cactus::rules::MAX_ROUNDS;
use crate::game::{BySeat, Outcome};

/// The standing of a game between its rounds.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::cactus) struct Score {
    pub totals: BySeat<u16>,
    /// Rounds dealt.
    pub rounds: u16,
    pub capped: bool,
}

impl Score {
    /// Adds a round's points, and gives the outcome unless another round is due.
    #[inline(always)]
    pub(crate) fn add(&mut self, points: BySeat<u16>, limit: Option<Limit>) -> Option<Outcome> {
        self.totals = BySeat::from_fn(|seat| halved(self.totals[seat] + points[seat], limit));
        self.outcome(limit)
    }

    /// The same, once the points have been added.
    #[inline(always)]
    pub(crate) fn outcome(self, limit: Option<Limit>) -> Option<Outcome> {
        let open = limit.is_some_and(|limit| self.totals.0[0].max(self.totals.0[1]) <= limit.get());
        if open && self.rounds < MAX_ROUNDS {
            return None;
        }
        Some(Outcome::by_highest(self.totals.map(Reverse), self.capped || open))
    }
}

/// A total after the rule that halves it on the limit.
#[inline]
pub fn halved(total: u16, limit: Option<Limit>) -> u16 {
    if limit.map(Limit::get) == Some(total) { total / 2 } else { total }
}
