use mazzo::briscola::{Briscola, BriscolaView, Rules, beats};
use mazzo::cards::{Card, CardSet};
use mazzo::game::{BySeat, Seat, View};
use serde::Deserialize;
use serde_json::Value;

use super::{Observe, Part, one_hot, size, split, unary};

const PARTS: [Part; 10] = [
    ("hand", 40),
    ("table", 40),
    ("winners", 40),
    ("taken", 40),
    ("face_up", 40),
    ("trump_suit", 4),
    ("draws", 17),
    ("own_points", 61),
    ("their_points", 61),
    ("to_move", 1),
];

struct Seen {
    seat: Seat,
    hand: CardSet,
    trump: Card,
    table: Option<Card>,
    taken: CardSet,
    stock: usize,
    points: BySeat<u8>,
}

#[derive(Deserialize)]
struct Wire {
    seat: Seat,
    hand: Vec<Card>,
    trump: Card,
    table: Option<Card>,
    stock: usize,
    points: BySeat<u8>,
    tricks: Vec<Trick>,
}

#[derive(Deserialize)]
struct Trick {
    cards: [Card; 2],
}

impl Observe for Briscola {
    const PARTS: &[Part] = &PARTS;
    const SIZE: usize = size(&PARTS);
    const ACTIONS: usize = 40;

    fn moves() -> Vec<Card> {
        Card::ALL.into()
    }

    #[inline]
    fn action(card: Card) -> usize {
        card.index()
    }

    #[inline]
    fn observe(view: BriscolaView<'_>, to_move: bool, out: &mut [u8]) {
        let (seat, hand, trump, table) = (view.seat(), view.hand(), view.trump(), view.table());
        Seen { seat, hand, trump, table, taken: view.taken(), stock: view.stock(), points: view.points() }
            .write(to_move, out);
    }

    fn observe_wire(view: Value, _: Rules, out: &mut [u8]) -> serde_json::Result<()> {
        let Wire { seat, hand, trump, table, stock, points, tricks } = Wire::deserialize(view)?;
        let taken = tricks.iter().flat_map(|trick| trick.cards).collect();
        Seen { seat, hand: hand.into_iter().collect(), trump, table, taken, stock, points }.write(true, out);
        Ok(())
    }
}

impl Seen {
    #[inline(always)]
    fn write(&self, is_mover: bool, out: &mut [u8]) {
        let [hand, table, winners, taken, face_up, trump_suit, draws, own_points, their_points, to_move] =
            split(out, &PARTS);
        let led = self.table.filter(|_| is_mover);
        for card in self.hand.iter() {
            hand[card.index()] = 1;
            winners[card.index()] = led.is_some_and(|led| beats(card, led, self.trump.suit())).into();
        }
        one_hot(table, self.table.map(Card::index));
        taken.iter_mut().zip(Card::ALL).for_each(|(byte, card)| *byte = self.taken.contains(card).into());
        face_up[self.trump.index()] = 1;
        trump_suit[self.trump.suit() as usize] = 1;
        unary(draws, self.stock / 2);
        unary(own_points, self.points[self.seat].into());
        unary(their_points, self.points[!self.seat].into());
        to_move[0] = is_mover.into();
    }
}
