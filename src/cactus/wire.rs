//! The view as external bots receive it.

use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cactus, CactusView, Event, Move, Rules, Slot};
use crate::cards::Card;
use crate::exec::Wire;
use crate::game::{BySeat, Seat, View};

#[derive(Serialize)]
struct WireView<'a> {
    seat: Seat,
    fields: BySeat<Vec<Option<Face>>>,
    drawn: Option<Card>,
    pile: &'a [Card],
    stock: usize,
    caller: Option<Seat>,
    totals: BySeat<u16>,
    events: Vec<Shown>,
}

/// A card in a field, which is `"?"` unless it is known.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Face(pub Option<Card>);

impl Serialize for Face {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(card) => card.serialize(serializer),
            None => serializer.serialize_str("?"),
        }
    }
}

impl<'de> Deserialize<'de> for Face {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Face, D::Error> {
        match String::deserialize(deserializer)?.trim() {
            "?" => Ok(Face(None)),
            card => card.parse().map(|card| Face(Some(card))).map_err(de::Error::custom),
        }
    }
}

/// A move, and the cards that it showed to one seat.
#[derive(Serialize, Deserialize)]
pub(super) struct Shown {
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
pub(super) fn latest_round(events: &[Event]) -> Vec<Shown> {
    let round = events.rsplit(|event| matches!(event, Event::Deal { .. })).next().unwrap_or_default();
    round.iter().copied().filter_map(shown).collect()
}

/// A field by slot, up to its last card, with `None` for a gap.
pub(super) fn field(view: CactusView<'_>, owner: Seat) -> Vec<Option<Face>> {
    let filled = view.field(owner).filled();
    let slots = (1..=filled.iter().last().map_or(0, Slot::number)).filter_map(Slot::new);
    slots.map(|slot| filled.contains(slot).then(|| Face(view.card(owner, slot)))).collect()
}

impl Wire for Cactus {
    fn rules_in(view: CactusView<'_>) -> Rules {
        view.rules()
    }

    fn wire_view(view: Self::View<'_>, events: &[Event]) -> impl Serialize {
        WireView {
            seat: view.seat(),
            fields: BySeat::from_fn(|owner| field(view, owner)),
            drawn: view.drawn(),
            pile: view.pile(),
            stock: view.stock(),
            caller: view.caller(),
            totals: view.totals(),
            events: latest_round(events),
        }
    }
}
