//! Which hand the opponent holds, judged by how likely the network would have been to play as the opponent did.

use std::collections::HashMap;

use super::encoding::{Position, Trail};
use crate::ai::Belief;
use crate::briscola::{Briscola, BriscolaView, Event, points};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::View;
use crate::net::{Encode, Evaluator};

/// Earlier plays say too little about the present hand to be worth their time.
const PLAYS: usize = 3;
/// The opponent is not this network: its taste is taken to be broader, and now and then anything goes.
const TEMPERATURE: f32 = 2.0;
const WHIM: f32 = 0.03;
/// With more unseen cards than this there are too many hands to judge them all, and only sampled ones are.
const FEW_UNSEEN: usize = 14;

pub(crate) fn belief(
    view: BriscolaView<'_>,
    events: &[Event],
    evaluator: &mut Evaluator<Briscola>,
    count: usize,
    rng: &mut BotRng,
) -> Belief<Briscola> {
    let unseen = view.unseen();
    let face_down = view.stock().saturating_sub(1);
    let size = unseen.len() - face_down;
    let hands: Vec<CardSet> = match unseen.len() {
        ..=FEW_UNSEEN => unseen.subsets(size),
        _ => (0..count).map(|_| view.sample(rng).hand(!view.seat())).collect(),
    };
    let mut judge = Judge { plays: plays(events, view), known: HashMap::new(), evaluator };
    let depth = if unseen.len() <= FEW_UNSEEN { PLAYS } else { 1 };
    let mut weights: Vec<f32> = hands.iter().map(|&hand| judge.likelihood(hand, depth)).collect();
    let sum: f32 = weights.iter().sum();
    for weight in &mut weights {
        *weight /= sum;
    }

    let rest = |hand: CardSet| (view.unseen() - hand).iter().collect::<Vec<Card>>();
    let orders = (1..=face_down.min(12)).product::<usize>();
    if hands.len().saturating_mul(orders) <= count {
        let every_order = |(&hand, weight): (&CardSet, f32)| {
            (0..orders).map(move |order| (view.supposing(hand, &nth_order(rest(hand), order)), weight / orders as f32))
        };
        return Belief::complete(hands.iter().zip(weights).flat_map(every_order).collect());
    }
    let world = |&hand: &CardSet, rng: &mut BotRng| view.supposing(hand, &(view.unseen() - hand).shuffled(rng));
    let belief = Belief::resampled(hands.into_iter().zip(weights.iter().copied()), count, rng, world);
    if unseen.len() <= FEW_UNSEEN { belief } else { belief.of_sampled_guesses(&weights) }
}

/// Each number below the factorial of their count puts the cards in another order.
fn nth_order(mut cards: Vec<Card>, mut number: usize) -> Vec<Card> {
    for size in 1..=cards.len() {
        cards.swap(size - 1, number % size);
        number /= size;
    }
    cards
}

/// A card that the opponent played, and what it saw then apart from its hand.
struct Play {
    card: Card,
    position: Position,
    trail: Trail,
}

/// The opponent's plays, the latest first. None counts once the stock is empty, since its hand is then known.
fn plays(events: &[Event], view: BriscolaView<'_>) -> Vec<Play> {
    if view.stock() == 0 {
        return Vec::new();
    }
    let mut trail = Trail::default();
    let trail_before = |&event: &Event| {
        let before = trail;
        Briscola::follow(&mut trail, event);
        before
    };
    let trails: Vec<Trail> = events.iter().map(trail_before).collect();
    let mut plays = Vec::new();
    let other = !view.seat();
    let mut then = Position { seat: other, hand: CardSet::EMPTY, unseen: view.unseen() | view.hand(), ..view.into() };
    for (&event, &trail) in events.iter().zip(&trails).rev() {
        let (Event::Lead { seat, card } | Event::Trick { seat, card, .. }) = event else { continue };
        then.unseen = then.unseen.with(card);
        then.led = None;
        if let Event::Trick { led, winner, .. } = event {
            then.points[winner] -= points(card) + points(led);
            then.led = Some(led);
            then.stock += 2;
        }
        plays.extend((seat == other).then_some(Play { card, position: then, trail }));
    }
    plays
}

struct Judge<'a> {
    plays: Vec<Play>,
    /// What [`Judge::explains`] has already worked out.
    known: HashMap<(usize, Vec<Card>), f32>,
    evaluator: &'a mut Evaluator<Briscola>,
}

impl Judge<'_> {
    /// The chance of the latest `depth` plays, given the hand that the opponent holds now.
    fn likelihood(&mut self, hand: CardSet, depth: usize) -> f32 {
        self.since(0, hand, depth.min(self.plays.len()))
    }

    /// The chance of play number `at` and those before it, given a hand held between it and the next.
    fn since(&mut self, at: usize, hand: CardSet, end: usize) -> f32 {
        match hand.len() {
            _ if at == end => 1.0,
            // Any of the three may be the one that was drawn since.
            3 => hand.iter().map(|drawn| self.explains(at, hand.without(drawn), end)).sum::<f32>() / 3.0,
            _ => self.explains(at, hand, end),
        }
    }

    /// The same, given the two cards that the play left in the hand.
    fn explains(&mut self, at: usize, kept: CardSet, end: usize) -> f32 {
        let key = (at, kept.iter().collect());
        if let Some(&chance) = self.known.get(&key) {
            return chance;
        }
        let Play { card, position, trail } = self.plays[at];
        let hand = kept.with(card);
        Position { hand, unseen: position.unseen - hand, ..position }.encode(&trail, self.evaluator.fresh_encoding());
        self.evaluator.evaluate();
        self.evaluator.softmax(TEMPERATURE);
        let chance = (WHIM + self.evaluator.score_of(card)) * self.since(at + 1, hand, end);
        self.known.insert(key, chance);
        chance
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Searchable;
    use crate::game::{Chance, Game, Next, Seat};

    /// The network's own game after so many cards, with the events that the mover saw.
    fn midway(evaluator: &mut Evaluator<Briscola>, cards: usize, rng: &mut BotRng) -> (Briscola, Seat, Vec<Event>) {
        let mut game = Briscola::new(&Default::default(), Seat::Zero);
        let mut trail = Trail::default();
        let mut events = vec![game.deal(&rng.deck(0)).unwrap()];
        loop {
            let Next::Move(seat) = game.next() else { unreachable!() };
            if events.len() > cards {
                return (game, seat, events.into_iter().map(|event| Briscola::redact(event, Some(seat))).collect());
            }
            evaluator.assess(game.view(seat), &trail);
            events.push(game.play(evaluator.greedy().unwrap(), rng).unwrap());
            Briscola::follow(&mut trail, events[events.len() - 1]);
        }
    }

    #[test]
    fn worlds_agree_with_the_view_and_vary_and_their_weights_add_up() {
        let mut evaluator = Evaluator::new(Briscola::shipped().unwrap().network);
        let mut rng = BotRng::new(1);
        for cards in 0..38 {
            let (game, seat, events) = midway(&mut evaluator, cards, &mut rng);
            let worlds = Briscola::belief(game.view(seat), &events, &mut evaluator, 128, &mut rng).worlds;
            assert!(
                worlds.iter().all(|(world, _)| format!("{:?}", world.view(seat)) == format!("{:?}", game.view(seat)))
            );
            assert!((worlds.iter().map(|(_, weight)| weight).sum::<f32>() - 1.0).abs() < 0.01, "after {cards} cards");
            let distinct: std::collections::BTreeSet<_> =
                worlds.iter().map(|(world, _)| format!("{world:?}")).collect();
            match cards {
                ..30 => assert!(distinct.len() > 64, "after {cards} cards"),
                _ => assert_eq!(distinct.len(), [120, 60, 4, 3, 1, 1, 1, 1][cards - 30]),
            }
        }
    }

    #[test]
    fn the_true_hand_is_likelier_than_chance_would_have_it() {
        let mut evaluator = Evaluator::new(Briscola::shipped().unwrap().network);
        let mut rng = BotRng::new(2);
        let gains = (0..200).map(|_| {
            let (game, seat, events) = midway(&mut evaluator, 30, &mut rng);
            let worlds = Briscola::belief(game.view(seat), &events, &mut evaluator, 128, &mut rng).worlds;
            let right = worlds.iter().filter(|(world, _)| world.hand(!seat) == game.hand(!seat));
            (20.0 * right.map(|(_, weight)| weight).sum::<f32>()).ln()
        });
        assert!(gains.sum::<f32>() / 200.0 > 0.1);
    }
}
