//! Stacked decks and scripted play.

use mazzo::ai::{HasBots, Roster};
use mazzo::briscola::Briscola;
use mazzo::cactus::{Cactus, Limit, Rules, Slot};
use mazzo::cards::{BotRng, Card, Deck, Suit};
use mazzo::game::{Bot, BySeat, Chance, Game, Illegal, Next, Record, Seat, Seeded, View};
use serde::Serialize;
use serde_json::Value;

pub fn card(text: &str) -> Card {
    text.parse().unwrap()
}

pub fn slot(number: u8) -> Slot {
    Slot::new(number).unwrap()
}

pub fn limit(limit: u16) -> Rules {
    Rules::default().with_limit(Limit::try_from(limit).unwrap())
}

/// A deck that starts with the cards named, and ends with any after `..`. A bare number takes its first free suit,
/// and `|` only helps the eye.
pub fn stacked(text: &str) -> Deck {
    let (top, bottom) = text.split_once("..").unwrap_or((text, ""));
    let bottom: Vec<Card> = bottom.split_whitespace().map(card).collect();
    let mut cards = Vec::new();
    for word in top.split_whitespace().filter(|&word| word != "|") {
        let free = |number| Suit::ALL.iter().filter_map(|&suit| Card::new(number, suit)).find(|c| !cards.contains(c));
        cards.push(word.parse().ok().and_then(free).unwrap_or_else(|| card(word)));
    }
    let rest: Vec<Card> = Card::ALL.into_iter().filter(|c| !cards.contains(c) && !bottom.contains(c)).collect();
    Deck::try_from(&[cards, rest, bottom].concat()[..]).unwrap()
}

/// Makes each new stock in the given order, or else draws the pile from its top down.
#[derive(Default)]
pub struct Stacked<'a>(pub &'a [Vec<Card>]);

impl Chance for Stacked<'_> {
    fn deck(&mut self, _round: u16) -> Deck {
        stacked("")
    }

    fn reshuffle(&mut self, _round: u16, nth: u8, pile: &mut [Card]) {
        match self.0.get(usize::from(nth) - 1) {
            Some(stock) => pile.copy_from_slice(stock),
            None => pile.reverse(),
        }
    }
}

pub fn briscola(deck: &str) -> Briscola {
    let mut game = Briscola::new(&Default::default(), Seat::Zero);
    game.deal(&stacked(deck)).unwrap();
    game
}

/// A round that seat 0 starts, after both have peeked at slots 1 and 2.
pub fn cactus_with(rules: Rules, deck: &str) -> Cactus {
    let mut game = Cactus::new(&rules, Seat::Zero);
    game.deal(&stacked(deck)).unwrap();
    game.run("peek 1 2, peek 1 2");
    game
}

pub fn cactus(deck: &str) -> Cactus {
    cactus_with(Rules::default(), deck)
}

/// Seat 0 has matched its last card away, and holds a drawn `drawn`. Seat 1 has four fives.
pub fn empty_handed(drawn: u8) -> Cactus {
    let mut game = cactus(&format!("1 2 3 9 | 1 2 3 4 | 9 5 9 5 9 5 4 5 {drawn} 10"));
    game.run("draw, replace 4, end");
    for slot in 1..=3 {
        game.run(&format!("draw, replace {slot}, end, match {slot}, draw, replace 4, end"));
    }
    game.run("draw, replace 4, end, match 4, draw");
    game
}

/// Play in the notation of records.
pub trait Script: Game {
    /// Plays moves separated by commas, and returns the last event.
    #[track_caller]
    fn run(&mut self, moves: &str) -> Self::Event {
        let mut last = None;
        for mv in moves.split(',') {
            let played = self.play(mv.parse().unwrap(), &mut Stacked::default());
            last = Some(played.unwrap_or_else(|why| panic!("{mv}: {why}")));
        }
        last.unwrap()
    }

    #[track_caller]
    fn refusal(&mut self, mv: &str) -> Illegal {
        self.play(mv.parse().unwrap(), &mut Stacked::default()).unwrap_err()
    }

    #[track_caller]
    fn mover(&self) -> Seat {
        let Next::Move(seat) = self.next() else { panic!("no move is due") };
        seat
    }

    /// The legal moves, separated by commas.
    fn options(&self) -> String {
        self.view(self.mover()).legal().as_ref().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    /// The winner, and whether the game was capped.
    #[track_caller]
    fn result(&self) -> (Option<Seat>, bool) {
        let Next::Over(outcome) = self.next() else { panic!("the game is not over") };
        (outcome.winner, outcome.capped)
    }
}

impl<G: Game> Script for G {}

/// Every card that an event names.
pub fn cards_in(event: impl Serialize) -> Vec<Card> {
    match serde_json::to_value(event).unwrap() {
        Value::String(text) => text.parse().into_iter().collect(),
        Value::Array(items) => items.into_iter().flat_map(cards_in).collect(),
        Value::Object(keys) => keys.into_values().flat_map(cards_in).collect(),
        _ => Vec::new(),
    }
}

pub fn bot<G: HasBots>(name: &str) -> impl Bot<G> + use<G> {
    Roster::<G>::default().resolve(name).unwrap().bot().unwrap()
}

/// A whole game between two built-in bots.
pub fn bots_play<G: HasBots>(rules: &G::Rules, names: [&str; 2], seed: u64) -> Record<G> {
    let mut record = Record::<G>::new(rules, Seat::Zero, BySeat(names.map(String::from)));
    let mut chance = Seeded::new(seed, 0);
    let mut rng = BotRng::new(seed);
    let mut bots = BySeat(names.map(bot::<G>));
    for seat in Seat::ALL {
        bots[seat].start(seat, rng.next_u64());
    }
    for _ in 0..1_000_000 {
        let event = match record.next() {
            Next::Deal => record.deal(&chance.deck(record.game().rounds())),
            Next::Move(seat) => {
                let mv = bots[seat].choose(record.game().view(seat), &mut rng).unwrap();
                record.play(mv, &mut chance)
            }
            Next::Over(_) => return record,
        };
        for seat in Seat::ALL {
            bots[seat].observe(G::redact(event.unwrap(), Some(seat)));
        }
    }
    panic!("the game does not end");
}

/// A seat's view as the bot protocol gives it.
pub fn recorded_view<G: Game>(record: &mazzo::game::Record<G>, seat: Seat) -> serde_json::Value {
    serde_json::json!(record.describe(seat))
}
