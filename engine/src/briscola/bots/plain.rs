//! The plainest play of Briscola.

use super::Novice;
use crate::briscola::rules::trick::Ranked;
use crate::briscola::{Briscola, BriscolaView};
use crate::cards::{BotRng, Card};
use crate::game::{Bot, Forfeit};

/// Plays its lowest card, but keeps aces and threes while it has another. It takes no notice of a led card.
#[derive(Clone, Default)]
pub struct Plain;

impl Plain {
    /// It plays the first of the cards that cost least.
    #[inline(always)]
    pub(in crate::briscola) fn cost<C: Ranked>(card: C, face_up: C) -> u8 {
        u8::from(card.strength() >= 8) << 5 | Novice::cost(card, None, face_up)
    }
}

impl Bot<Briscola> for Plain {
    #[inline(always)]
    fn choose(&mut self, view: BriscolaView<'_>, _rng: &mut BotRng) -> Result<Card, Forfeit> {
        view.playable().iter().min_by_key(|&card| Plain::cost(card, view.trump())).ok_or_else(Forfeit::illegal_move)
    }
}
