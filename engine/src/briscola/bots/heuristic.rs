//! Briscola's hand-written strategy.

use std::hint::select_unpredictable;

use super::ending;
use crate::ai::params;
use crate::briscola::judging::facts::Outlook;
use crate::briscola::rules::trick::{Ranked, takers};
use crate::briscola::{Briscola, BriscolaView};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::{Bot, Forfeit};

params! {
    /// Plays the card whose trick is worth most, less what the card would be worth if kept.
    pub struct Heuristic {
        /// What keeping the lowest trump is worth
        trump_keep = 1.9, 0.0..=20.0;
        /// What each step of strength adds to a kept trump
        trump_rank = 0.8, 0.0..=3.0;
        /// The share of its own points that a kept trump is worth
        trump_points = 1.0, 0.0..=2.0;
        /// The share of its own points that a kept plain card is worth
        plain_points = 0.7, -1.0..=2.0;
        /// What it costs to take a trick and so lead the next
        lead_cost = 2.6, -5.0..=10.0;
        /// How much it fears leading a suit whose unseen ace or three would take the trick
        exposure = 0.65, 0.0..=2.0;
        /// How much it fears that the points it leads will be trumped
        trump_fear = 1.0, 0.0..=2.0;
        /// How much it wants the face-up card, which goes to the loser of the 17th trick
        last_draw = 2.0, 0.0..=5.0;
    }
}

/// More than any trick is worth: the trick decides the game.
const DECISIVE: i16 = 1000;

const TRICKS_WITH_STOCK: u8 = 17;

/// The unseen cards of a card's own suit that would take it.
#[derive(Clone, Copy)]
pub(crate) struct Threats {
    pub count: u8,
    pub asso: bool,
    pub three: bool,
}

/// The judgement, for the scalar engine and the lanes alike. It is asked only while there is a stock, so hands are full.
/// `choices` are the cards that it may play, some of them twice if it may not play all.
impl Heuristic {
    #[inline(always)]
    fn kept<C: Ranked>(&self, card: C, face_up: C) -> f32 {
        let points = f32::from(card.points());
        let strength = f32::from(card.strength());
        let as_trump = self.trump_keep + self.trump_rank * strength + self.trump_points * points;
        C::either(card.is_trump(face_up), as_trump, self.plain_points * points + 0.01 * strength)
    }

    #[inline(always)]
    pub(in crate::briscola) fn answer<C: Ranked>(&self, outlook: Outlook<C>, choices: [C; 3], led: C) -> C {
        let Outlook { face_up, taken, .. } = outlook;
        let cost_of_taking =
            self.lead_cost + if outlook.stock() == 2 { self.last_draw * self.kept(face_up, face_up) } else { 0.0 };
        best_of(
            choices,
            #[inline(always)]
            |place| {
                let card = choices[place];
                let takes = card.beats(led, face_up);
                let stake = led.points() + card.points();
                let decides = select_unpredictable(takes, taken[0], taken[1]) + stake > 60;
                let stake = i16::from(stake) + i16::from(decides) * DECISIVE;
                let won = f32::from(select_unpredictable(takes, stake, -stake));
                won - f32::from(takes) * cost_of_taking - self.kept(card, face_up)
            },
        )
    }

    #[inline(always)]
    pub(in crate::briscola) fn lead<C: Ranked>(
        &self,
        outlook: Outlook<C>,
        choices: [C; 3],
        threats: [Threats; 3],
    ) -> C {
        let face_up = outlook.face_up;
        // The opponent holds three of the unseen cards, and the rest lie face down in the stock.
        let share = 1.0 / f32::from(outlook.stock() + 2);
        let holds_any = |cards: u8| {
            let misses_one = 1.0 - f32::from(cards) * share;
            1.0 - misses_one * misses_one * misses_one
        };
        let trumped = self.trump_fear * holds_any(outlook.trumps_out() as u8);
        best_of(
            choices,
            #[inline(always)]
            |place| {
                let card = choices[place];
                let threats = threats[place];
                let plain = !card.is_trump(face_up);
                let lost = holds_any(threats.count) + f32::from(plain) * trumped;
                let lost = if lost < 1.0 { lost } else { 1.0 };
                let big_points = 11 * u8::from(plain & threats.asso) + 10 * u8::from(plain & threats.three);
                let exposed = self.exposure * 3.0 * share * f32::from(big_points);
                f32::from(card.points()) * (1.0 - 2.0 * lost) - exposed - self.kept(card, face_up)
            },
        )
    }
}

/// The first of the best cards, given the merit of each place in the hand.
#[inline(always)]
fn best_of<C: Copy>(hand: [C; 3], merit: impl Fn(usize) -> f32) -> C {
    let [first, second, third] = [merit(0), merit(1), merit(2)];
    let of_two = select_unpredictable(second > first, hand[1], hand[0]);
    select_unpredictable((third > first) & (third > second), hand[2], of_two)
}

impl Bot<Briscola> for Heuristic {
    #[inline(always)]
    fn choose(&mut self, view: BriscolaView<'_>, _rng: &mut BotRng) -> Result<Card, Forfeit> {
        // Asked by the trick, this also lets the compiler drop what the facts do for hands that are not full.
        if view.tricks() >= TRICKS_WITH_STOCK {
            return ending::best_card(view).ok_or_else(Forfeit::illegal_move);
        }
        let outlook @ Outlook { face_up, .. } = Outlook::with_hand(view, view.hand().first());
        let choices = view.choices();
        if let Some(led) = outlook.led {
            return Ok(self.answer(outlook, choices, led));
        }
        let unseen = view.unseen();
        let threats = |card: Card| {
            let cards = unseen & takers(card, face_up.suit()) & CardSet::of_suit(card.suit());
            let holds = |number| !(cards & CardSet::of_number(number)).is_empty();
            Threats { count: cards.len() as u8, asso: holds(1), three: holds(3) }
        };
        Ok(self.lead(outlook, choices, [threats(choices[0]), threats(choices[1]), threats(choices[2])]))
    }
}
