//! Briscola as a beginner plays it.

use crate::briscola::rules::trick::Ranked;
use crate::briscola::{Briscola, BriscolaView};
use crate::cards::{BotRng, Card};
use crate::game::{Bot, Forfeit};

/// Takes a trick as cheaply as it can, and otherwise plays its cheapest card. Any plain card is cheaper than a trump,
/// then the weaker card is cheaper, then the earlier suit.
///
/// It is a fixed yardstick: its play must never change.
#[derive(Clone, Default)]
pub struct Novice;

impl Novice {
    /// It plays the first of the cards that cost least.
    #[inline(always)]
    pub(in crate::briscola) fn cost<C: Ranked>(card: C, led: Option<C>, face_up: C) -> u8 {
        let loses = led.is_some_and(|led| !card.beats(led, face_up));
        u8::from(loses) << 5 | u8::from(card.is_trump(face_up)) << 4 | card.strength()
    }
}

impl Bot<Briscola> for Novice {
    #[inline(always)]
    fn choose(&mut self, view: BriscolaView<'_>, _rng: &mut BotRng) -> Result<Card, Forfeit> {
        let cost = |&card: &Card| Novice::cost(card, view.table(), view.trump());
        view.playable().iter().min_by_key(cost).ok_or_else(Forfeit::illegal_move)
    }
}
