use crate::briscola::{Briscola, BriscolaView, beats, strength};
use crate::cards::{BotRng, Card};
use crate::game::{Bot, Forfeit};

/// Takes a trick as cheaply as it can, and otherwise plays its cheapest card. Any plain card is cheaper than a trump,
/// then the weaker card is cheaper, then the earlier suit.
///
/// It is a fixed yardstick: its play must never change.
#[derive(Clone)]
pub struct Novice;

impl Bot<Briscola> for Novice {
    #[inline(always)]
    fn choose(&mut self, view: BriscolaView<'_>, _rng: &mut BotRng) -> Result<Card, Forfeit> {
        let trump = view.trump().suit();
        let cost = |&card: &Card| {
            let loses = view.table().is_some_and(|led| !beats(card, led, trump));
            u8::from(loses) << 5 | u8::from(card.suit() == trump) << 4 | strength(card)
        };
        view.hand().iter().min_by_key(cost).ok_or_else(Forfeit::illegal_move)
    }
}
