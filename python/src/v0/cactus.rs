//! Version 0 of Cactus's observations and actions.

use std::ops::Range;

use engine::cactus::{Cactus, CactusView, Description, Move, Phase, Shown, Slot, value};
use engine::cards::Face;
use engine::game::{Seat, View};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};

use super::briscola::{card_list, card_word};
use super::{Observe, Part, Words, dict, one_hot, size, split, unary};

const SLOTS: usize = 16;
/// A slot has a byte for each value, and then these two.
const UNKNOWN: usize = 10;
const SEEN_BY_OPPONENT: usize = 11;
const SLOT_SIZE: usize = 12;

const PARTS: [Part; 14] = [
    ("own_field", SLOTS * SLOT_SIZE),
    ("their_field", SLOTS * SLOT_SIZE),
    ("drawn", 10),
    ("top", 10),
    ("pile", 10 * 4),
    ("stock", 40),
    ("turns", 32),
    ("phase", 5),
    ("caller", 2),
    ("limit", 64),
    ("own_room", 64),
    ("their_room", 64),
    ("free_discard", 1),
    ("to_move", 1),
];
const HIDDEN_PARTS: [Part; 3] = [("field_0", SLOTS * 10), ("field_1", SLOTS * 10), ("stock", 40 * 10)];
const PHASES: [Phase; 5] = [Phase::Peek, Phase::Start, Phase::Draw, Phase::Play, Phase::Finish];

/// The first action of each verb.
mod first {
    use super::SLOTS;

    pub const MATCH: usize = 6;
    pub const DRAW: usize = MATCH + SLOTS;
    pub const REPLACE: usize = DRAW + 1;
    pub const SPY: usize = REPLACE + SLOTS;
    pub const LOOK: usize = SPY + SLOTS;
    pub const SWAP: usize = LOOK + SLOTS;
    pub const DISCARD: usize = SWAP + SLOTS * SLOTS;
}

#[inline]
fn index(slot: Slot) -> usize {
    usize::from(slot.number() - 1)
}

fn slots() -> impl Iterator<Item = Slot> {
    (1..).map_while(Slot::new)
}

impl Observe for Cactus {
    const PARTS: &[Part] = &PARTS;
    const SIZE: usize = size(&PARTS);
    const ACTIONS: usize = first::DISCARD + 3;
    const HIDDEN_PARTS: &[Part] = &HIDDEN_PARTS;

    fn moves() -> Vec<Move> {
        let pairs = || slots().flat_map(|one| slots().map(move |other| (one, other)));
        let peeks = pairs().filter(|(a, b)| a < b && b.number() <= 4).map(|(a, b)| Move::Peek(a, b));
        let plays = [Move::Replace, Move::Spy, Move::Look].into_iter().flat_map(|verb| slots().map(verb));
        let swaps = pairs().map(|(own, theirs)| Move::Swap { own, theirs });
        let before = peeks.chain(slots().map(Move::Match)).chain([Move::Draw]);
        before.chain(plays).chain(swaps).chain([Move::Discard, Move::End, Move::Cactus]).collect()
    }

    #[inline(always)]
    fn action(mv: Move) -> usize {
        match mv {
            Move::Peek(a, b) => [0, 2, 3][index(a)] + index(b) - 1,
            Move::Match(slot) => first::MATCH + index(slot),
            Move::Draw => first::DRAW,
            Move::Replace(slot) => first::REPLACE + index(slot),
            Move::Spy(slot) => first::SPY + index(slot),
            Move::Look(slot) => first::LOOK + index(slot),
            Move::Swap { own, theirs } => first::SWAP + SLOTS * index(own) + index(theirs),
            Move::Discard => first::DISCARD,
            Move::End => first::DISCARD + 1,
            Move::Cactus => first::DISCARD + 2,
            _ => unreachable!("version 0 has no rules with other moves"),
        }
    }

    #[inline(always)]
    fn observe(view: CactusView<'_>, is_mover: bool, out: &mut [u8]) {
        let [own, theirs, drawn, top, pile, stock, turns, phase, caller, limit, own_room, their_room, house, to_move] =
            split(out, &PARTS);
        for (part, field) in [(own, view.own()), (theirs, view.theirs())] {
            for slot in field.filled().iter() {
                let bytes = &mut part.as_chunks_mut::<SLOT_SIZE>().0[index(slot)];
                bytes[field.value(slot).map_or(UNKNOWN, usize::from)] = 1;
                bytes[SEEN_BY_OPPONENT] = field.known_to_opponent().contains(slot).into();
            }
        }
        one_hot(drawn, view.drawn().map(|card| value(card).into()));
        one_hot(top, view.pile().last().map(|&card| value(card).into()));
        for &card in view.pile() {
            let count = &mut pile.as_chunks_mut::<4>().0[usize::from(value(card))];
            *count = [1, count[0], count[1], count[2]];
        }
        unary(stock, view.stock());
        unary(turns, view.turns() as usize);
        one_hot(phase, PHASES.iter().position(|&phase| phase == view.phase()));
        one_hot(caller, view.caller().map(|caller| usize::from(caller != view.seat())));
        if let Some(points) = view.rules().limit.map(u16::from) {
            unary(limit, points.into());
            unary(own_room, points.saturating_sub(view.totals()[view.seat()]).into());
            unary(their_room, points.saturating_sub(view.totals()[!view.seat()]).into());
        }
        house[0] = view.rules().free_discard.into();
        to_move[0] = is_mover.into();
    }

    fn reveal(&self, out: &mut [u8]) {
        let [zero, one, stock] = split(out, &HIDDEN_PARTS);
        for (owner, field) in Seat::ALL.into_iter().zip([zero, one]) {
            for (slot, place) in slots().zip(field.chunks_exact_mut(10)) {
                one_hot(place, self.card(owner, slot).map(|card| value(card).into()));
            }
        }
        for (place, &card) in stock.chunks_exact_mut(10).zip(self.stock()) {
            place[usize::from(value(card))] = 1;
        }
    }

    fn word(py: Python<'_>, mv: Move) -> &Bound<'_, PyString> {
        static WORDS: Words = Words(PyOnceLock::new());
        WORDS.get::<Cactus>(py, mv)
    }

    fn to_dict<'py>(py: Python<'py>, view: &Description) -> PyResult<Bound<'py, PyDict>> {
        let face = |face: Face| face.card().map_or(intern!(py, "?"), |card| card_word(py, card));
        let field = |slots: &Vec<Option<Face>>| PyList::new(py, slots.iter().map(|slot| slot.map(face)));
        let event = |Shown { seat, mv, cards }: &Shown| dict!(py, "seat": seat.index(), "move": Cactus::word(py, *mv), "cards": card_list(py, cards)?);
        let Description { seat, fields, drawn, pile, stock, caller, totals, events } = view;
        dict!(py,
            "seat": seat.index(),
            "fields": [field(&fields[Seat::Zero])?, field(&fields[Seat::One])?],
            "drawn": drawn.map(|card| card_word(py, card)),
            "pile": card_list(py, pile)?,
            "stock": stock,
            "caller": caller.map(Seat::index),
            "totals": totals.0,
            "events": events.iter().map(event).collect::<PyResult<Vec<_>>>()?,
        )
    }

    fn face_down(&self, size: usize) -> Range<usize> {
        size - self.stock().len()..size
    }
}
