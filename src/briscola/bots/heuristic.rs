use std::hint::select_unpredictable;

use super::ending;
use crate::ai::params;
use crate::briscola::trick::takers;
use crate::briscola::{Briscola, BriscolaView, beats, points, strength};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::{Bot, Forfeit, View};

params! {
    /// Plays the card whose trick is worth most, less what the card would be worth if kept. All weights are in points.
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
        /// How much it fears leading a suit whose unseen asso or three would take the trick
        exposure = 0.65, 0.0..=2.0;
        /// How much it fears that the points it leads will be trumped
        trump_fear = 1.0, 0.0..=2.0;
        /// How much it wants the face-up card, which goes to the loser of the 17th trick
        last_draw = 2.0, 0.0..=5.0;
    }
}

/// More than any trick is worth: the trick decides the game.
const DECISIVE: f32 = 1000.0;

impl Heuristic {
    #[inline]
    fn kept(&self, card: Card, view: BriscolaView<'_>) -> f32 {
        let points = f32::from(points(card));
        let as_trump = self.trump_keep + self.trump_rank * f32::from(strength(card)) + self.trump_points * points;
        let as_plain = self.plain_points * points + 0.01 * f32::from(strength(card));
        [as_plain, as_trump][usize::from(card.suit() == view.trump().suit())]
    }

    /// What taking this trick costs beyond the card played.
    #[inline]
    fn cost_of_taking(&self, view: BriscolaView<'_>) -> f32 {
        self.lead_cost + if view.stock() == 2 { self.last_draw * self.kept(view.trump(), view) } else { 0.0 }
    }

    #[inline]
    fn answer(&self, view: BriscolaView<'_>, led: Card) -> Card {
        let cost_of_taking = self.cost_of_taking(view);
        best_of(view, |card| {
            let takes = beats(card, led, view.trump().suit());
            let stake = points(led) + points(card);
            let decides = view.points()[view.seat().other_if(!takes)] + stake > 60;
            let stake = f32::from(stake) + f32::from(decides) * DECISIVE;
            [-stake, stake - cost_of_taking][usize::from(takes)] - self.kept(card, view)
        })
    }

    #[inline]
    fn lead(&self, view: BriscolaView<'_>) -> Card {
        let (unseen, trump) = (view.unseen(), view.trump().suit());
        // The opponent holds three of the unseen cards, and the rest lie face down in the stock.
        let share = 1.0 / (view.stock() + 2) as f32;
        let holds_any = |cards: CardSet| {
            let misses_one = 1.0 - cards.len() as f32 * share;
            1.0 - misses_one * misses_one * misses_one
        };
        let trumped = self.trump_fear * holds_any(unseen & CardSet::of_suit(trump));
        best_of(view, |card| {
            let threats = unseen & takers(card, trump) & CardSet::of_suit(card.suit());
            let lost = (holds_any(threats) + f32::from(card.suit() != trump) * trumped).min(1.0);
            let exposed = self.exposure * 3.0 * share * big_points(threats - CardSet::of_suit(trump));
            f32::from(points(card)) * (1.0 - 2.0 * lost) - exposed - self.kept(card, view)
        })
    }
}

/// The points of the assi and threes among cards of one suit.
#[inline]
fn big_points(cards: CardSet) -> f32 {
    let holds = |number| f32::from(!(cards & CardSet::of_number(number)).is_empty());
    11.0 * holds(1) + 10.0 * holds(3)
}

/// The best of three cards: hands are full while there is a stock.
#[inline]
fn best_of(view: BriscolaView<'_>, merit: impl Fn(Card) -> f32) -> Card {
    let cards = [0, 1, 2].map(|place| view.hand().one_of_three(place));
    let [first, second, third] = [merit(cards[0]), merit(cards[1]), merit(cards[2])];
    select_unpredictable(third > first.max(second), cards[2], select_unpredictable(second > first, cards[1], cards[0]))
}

impl Bot<Briscola> for Heuristic {
    #[inline(always)]
    fn choose(&mut self, view: BriscolaView<'_>, _rng: &mut BotRng) -> Result<Card, Forfeit> {
        match view.table() {
            _ if view.stock() == 0 => ending::best_card(view).ok_or_else(Forfeit::illegal_move),
            Some(led) => Ok(self.answer(view, led)),
            None => Ok(self.lead(view)),
        }
    }
}
