//! Version 0 of Briscola's observations and actions.

use std::ops::Range;

use engine::briscola::{Briscola, BriscolaView, Description, Endgame, Trick, beats};
use engine::cards::{Card, CardSet};
use engine::game::{Game, Record, Seat, View};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};

use super::{Deals, Observe, Part, Words, dict, one_hot, size, split, unary};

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

const HIDDEN_PARTS: [Part; 1] = [("stock", 34 * 40)];
const RECALL_PARTS: [Part; 5] =
    [("seat", 2), ("starts", 1), ("face_up", 40), ("received", 18 * 40), ("played", 40 * 40)];

impl Observe for Briscola {
    const PARTS: &[Part] = &PARTS;
    const SIZE: usize = size(&PARTS);
    const ACTIONS: usize = 40;
    const HIDDEN_PARTS: &[Part] = &HIDDEN_PARTS;
    const RECALL_PARTS: &[Part] = &RECALL_PARTS;

    fn moves() -> Vec<Card> {
        Card::ALL.into()
    }

    #[inline]
    fn action(card: Card) -> usize {
        card.index()
    }

    #[inline]
    fn observe(view: BriscolaView<'_>, is_mover: bool, out: &mut [u8]) {
        let [hand, table, winners, taken, face_up, trump_suit, draws, own_points, their_points, to_move] =
            split(out, &PARTS);
        let led = view.table().filter(|_| is_mover);
        let trump = view.trump();
        let gone = view.taken();
        for card in view.hand().iter() {
            hand[card.index()] = 1;
            winners[card.index()] = led.is_some_and(|led| beats(card, led, trump.suit())).into();
        }
        one_hot(table, view.table().map(Card::index));
        for (byte, card) in taken.iter_mut().zip(Card::ALL) {
            *byte = gone.contains(card).into();
        }
        face_up[trump.index()] = 1;
        trump_suit[trump.suit() as usize] = 1;
        unary(draws, view.stock() / 2);
        unary(own_points, view.points()[view.seat()].into());
        unary(their_points, view.points()[!view.seat()].into());
        to_move[0] = is_mover.into();
    }

    fn reveal(&self, out: &mut [u8]) {
        for (place, card) in out.chunks_exact_mut(40).zip(self.stock()) {
            place[card.index()] = 1;
        }
    }

    fn recall(record: &Record<Briscola>, seat: Seat, out: &mut [u8]) {
        let [own_seat, starts, face_up, received, played] = split(out, &RECALL_PARTS);
        own_seat[seat.index()] = 1;
        let mut held = CardSet::EMPTY;
        record.replay(|game, mv, _| {
            let view = game.view(seat);
            starts[0] = (game.first() == seat).into();
            face_up[view.trump().index()] = 1;
            for card in (view.hand() - held).iter() {
                received[40 * (view.taken().len() / 2) + card.index()] = 1;
            }
            held = view.hand();
            one_hot(played, mv.map(|card| 40 * (game.turns() as usize - 1) + card.index()));
        });
    }

    fn word(py: Python<'_>, card: Card) -> &Bound<'_, PyString> {
        static WORDS: Words = Words(PyOnceLock::new());
        WORDS.get::<Briscola>(py, card)
    }

    fn to_dict<'py>(py: Python<'py>, view: &Description) -> PyResult<Bound<'py, PyDict>> {
        // Copying a dict is quicker than filling one.
        static BLANKS: PyOnceLock<Vec<Py<PyDict>>> = PyOnceLock::new();
        let blanks = BLANKS.get_or_try_init(py, || {
            let blank =
                |seats: usize| Ok(dict!(py, "leader": seats / 2, "cards": py.None(), "winner": seats % 2)?.unbind());
            (0..4).map(blank).collect::<PyResult<_>>()
        })?;
        let trick = |Trick { leader, cards, winner }: &Trick| {
            let trick = blanks[2 * leader.index() + winner.index()].bind(py).copy()?;
            trick.set_item(pyo3::intern!(py, "cards"), card_list(py, cards)?)?;
            Ok(trick)
        };
        let Description { seat, hand, trump, table, stock, points, tricks } = view;
        dict!(py,
            "seat": seat.index(),
            "hand": card_list(py, hand)?,
            "trump": card_word(py, *trump),
            "table": table.map(|card| card_word(py, card)),
            "stock": stock,
            "points": points.0,
            "tricks": tricks.iter().map(trick).collect::<PyResult<Vec<_>>>()?,
        )
    }

    fn face_down(&self, size: usize) -> Range<usize> {
        size - self.stock().len()..size - 1
    }

    fn endgame(text: &str) -> Result<Box<dyn Deals<Briscola>>, String> {
        Ok(Box::new(text.parse::<Endgame>().map_err(|why| format!("endgame: {why}"))?))
    }
}

pub(super) fn card_word(py: Python<'_>, card: Card) -> &Bound<'_, PyString> {
    Briscola::word(py, card)
}

pub(super) fn card_list<'py>(py: Python<'py>, cards: &[Card]) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, cards.iter().map(|&card| card_word(py, card)))
}

impl Deals<Briscola> for Endgame {
    fn count(&self) -> usize {
        self.deals.len()
    }

    fn record(&self, deal: usize) -> Record<Briscola> {
        self.record(self.deals[deal])
    }

    fn describe(&self, deal: usize) -> String {
        format!("hands {:?}", self.deals[deal].0)
    }

    fn find(&self, record: &Record<Briscola>) -> Option<usize> {
        self.deal_in(record)
    }
}
