//! A view as the bot protocol gives it.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::cactus::{Event, Move};
use crate::cards::{Card, Face};
use crate::game::{BySeat, Seat};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a view")]
pub struct Description {
    pub seat: Seat,
    /// By slot, up to the last card, with `None` for a gap.
    pub fields: BySeat<Vec<Option<Face>>>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub drawn: Option<Card>,
    pub pile: Vec<Card>,
    pub stock: usize,
    #[serde(deserialize_with = "Option::deserialize")]
    pub caller: Option<Seat>,
    pub totals: BySeat<u16>,
    /// Of the latest round.
    pub events: Vec<Shown>,
}

/// A move, and the cards that it showed to one seat.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shown {
    pub seat: Seat,
    #[serde(rename = "move")]
    pub mv: Move,
    pub cards: ArrayVec<Card, 2>,
}

/// What a move showed. A deal is no move.
fn shown(event: Event) -> Option<Shown> {
    let one = |card| [Some(card), None];
    let (seat, mv, cards) = match event {
        Event::Deal { .. } => return None,
        Event::Peek { seat, slots: [a, b], cards } => {
            (seat, Move::Peek(a, b), cards.map_or([None; 2], |cards| cards.map(Some)))
        }
        Event::Match { seat, slot, discarded: card } | Event::Mismatch { seat, slot, card, .. } => {
            (seat, Move::Match(slot), one(card))
        }
        Event::Draw { seat, card, .. } => (seat, Move::Draw, [card, None]),
        Event::Replace { seat, slot, discarded } => (seat, Move::Replace(slot), one(discarded)),
        Event::Spy { seat, slot, discarded, seen } => (seat, Move::Spy(slot), [Some(discarded), seen]),
        Event::Look { seat, slot, discarded, seen } => (seat, Move::Look(slot), [Some(discarded), seen]),
        Event::Swap { seat, own, theirs, discarded } => (seat, Move::Swap { own, theirs }, one(discarded)),
        Event::Discard { seat, discarded } => (seat, Move::Discard, one(discarded)),
        Event::End { seat } => (seat, Move::End, [None; 2]),
        Event::Cactus { seat } => (seat, Move::Cactus, [None; 2]),
    };
    Some(Shown { seat, mv, cards: cards.into_iter().flatten().collect() })
}

/// What the moves of the latest round showed.
pub(in crate::cactus) fn latest_round(events: &[Event]) -> Vec<Shown> {
    let round = events.rsplit(|event| matches!(event, Event::Deal { .. })).next().unwrap_or_default();
    round.iter().copied().filter_map(shown).collect()
}
