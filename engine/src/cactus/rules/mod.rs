//! The settings of a game of Cactus, its caps, and the cards' values and effects.

pub(super) mod description;
pub(super) mod event;
pub(super) mod field;
pub(super) mod move_set;
pub(super) mod moves;
pub(super) mod score;
pub(super) mod slots;
pub(super) mod state;
pub(super) mod view;

use serde::{Deserialize, Serialize};

use crate::cards::Card;
use crate::game::{Numbers, declare_rules};

/// A round whose turn with this number ends without a call is scored as it stands.
pub(super) const MAX_TURNS: u8 = 200;
/// A match that is still open after this many rounds goes to the lower total.
pub(super) const MAX_ROUNDS: u16 = 500;

/// The numbers of the cards that have an effect.
pub(super) const SPY: u8 = 6;
pub(super) const LOOK: u8 = 7;
pub(super) const SWAP: u8 = 8;

/// A card is worth its number, and the re is worth 0.
#[inline]
pub const fn value(card: Card) -> u8 {
    if card.number() == 10 { 0 } else { card.number() }
}

/// The mean value of the deck without so many cards of this total.
#[inline(always)]
pub(super) fn mean_of_rest(count: u8, total: u8) -> f32 {
    const DECK_TOTAL: u8 = 180;
    f32::from(DECK_TOTAL - total) / f32::from((40 - count).max(1))
}

declare_rules! {
    /// What the players agree on. The default is a single round without the house rule.
    pub struct Rules {
        /// Play matches to this total, not single rounds
        limit: Option<Limit> = Some(Numbers { range: Limit::RANGE, usual: Limit::USUAL.0 });
        /// House rule: a drawn card may be thrown away
        free_discard: bool = None;
    }
}

impl Rules {
    /// The same rules for a match to `limit`.
    #[must_use]
    pub const fn with_limit(self, limit: Limit) -> Rules {
        Rules { limit: Some(limit), ..self }
    }

    /// The same rules with the house rule.
    #[must_use]
    pub const fn with_free_discard(self) -> Rules {
        Rules { free_discard: true, ..self }
    }
}

/// The total that a match is played to: on it a total is halved, and above it the player loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u16", try_from = "u16")]
pub struct Limit(u16);

impl Limit {
    /// The limit where the players name none: 50.
    pub const USUAL: Limit = Limit(50);
    pub(super) const RANGE: std::ops::RangeInclusive<u16> = 1..=10_000;

    /// The limit as a number.
    #[inline]
    pub const fn get(self) -> u16 {
        self.0
    }
}

impl TryFrom<u16> for Limit {
    type Error = BadLimit;

    fn try_from(limit: u16) -> Result<Limit, BadLimit> {
        if Limit::RANGE.contains(&limit) { Ok(Limit(limit)) } else { Err(BadLimit) }
    }
}

impl std::str::FromStr for Limit {
    type Err = BadLimit;

    fn from_str(text: &str) -> Result<Limit, BadLimit> {
        text.trim().parse::<u16>().map_err(|_| BadLimit)?.try_into()
    }
}

impl From<Limit> for u16 {
    fn from(limit: Limit) -> u16 {
        limit.0
    }
}

/// A limit that is not a whole number from 1 to 10,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a limit is a whole number from 1 to 10000")]
#[non_exhaustive]
pub struct BadLimit;
