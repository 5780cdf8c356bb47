//! What happens in a game of Cactus, and what each seat sees of it.

use serde::{Deserialize, Serialize};

use crate::cactus::Slot;
use crate::cards::Card;
use crate::game::Seat;

/// What a deal or a move showed. A card that its receiver may not see is `None`.
///
/// `seat` is always the mover, `discarded` is the card that went face up on the pile, and `reshuffled` tells that the
/// pile first became a new stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are explained once, above")]
pub enum Event {
    /// A round was dealt, which `first` starts.
    Deal { first: Seat },
    /// The mover looked at two own cards.
    Peek { seat: Seat, slots: [Slot; 2], cards: Option<[Card; 2]> },
    /// The card in `slot` matched the pile, and left a gap.
    Match { seat: Seat, slot: Slot, discarded: Card },
    /// The `card` in `slot` did not match. A new card fills the `penalty` slot, unless the field was full.
    Mismatch { seat: Seat, slot: Slot, card: Card, penalty: Option<Slot>, reshuffled: bool },
    /// The mover drew a card.
    Draw { seat: Seat, card: Option<Card>, reshuffled: bool },
    /// The drawn card took the place of the one in `slot`.
    Replace { seat: Seat, slot: Slot, discarded: Card },
    /// The mover looked at the opponent's `slot`.
    Spy { seat: Seat, slot: Slot, discarded: Card, seen: Option<Card> },
    /// The mover looked at an own `slot`.
    Look { seat: Seat, slot: Slot, discarded: Card, seen: Option<Card> },
    /// The mover's card in `own` changed places with the opponent's in `theirs`.
    Swap { seat: Seat, own: Slot, theirs: Slot, discarded: Card },
    /// The drawn card was thrown away.
    Discard { seat: Seat, discarded: Card },
    /// The turn ended.
    End { seat: Seat },
    /// The turn ended with a call.
    Cactus { seat: Seat },
}

impl Event {
    #[inline]
    pub(in crate::cactus) fn seen_by(mut self, viewer: Option<Seat>) -> Event {
        match &mut self {
            Event::Peek { seat, cards, .. } if viewer != Some(*seat) => *cards = None,
            Event::Draw { seat, card: secret, .. }
            | Event::Spy { seat, seen: secret, .. }
            | Event::Look { seat, seen: secret, .. }
                if viewer != Some(*seat) =>
            {
                *secret = None;
            }
            _ => {}
        }
        self
    }
}
