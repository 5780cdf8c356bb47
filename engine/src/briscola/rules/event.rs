//! What happens in a game of Briscola, and what each seat sees of it.

use serde::{Deserialize, Serialize};

use crate::cards::Card;
use crate::game::{BySeat, Seat};

/// What a deal or a card showed. A card that its receiver may not see is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The cards were dealt.
    Deal {
        /// Who leads the first trick.
        first: Seat,
        /// The face-up card.
        trump: Card,
        /// The hands.
        hands: BySeat<Option<[Card; 3]>>,
    },
    /// A trick was opened.
    Lead {
        /// Who led.
        seat: Seat,
        /// The card led.
        card: Card,
    },
    /// A trick was answered and taken.
    Trick {
        /// Who answered.
        seat: Seat,
        /// The answer.
        card: Card,
        /// The card that had been led.
        led: Card,
        /// Who took the trick.
        winner: Seat,
        /// What each seat then drew: nothing once the stock is empty.
        drawn: BySeat<Option<Card>>,
    },
}

impl Event {
    #[inline]
    pub(in crate::briscola) fn seen_by(self, viewer: Option<Seat>) -> Event {
        fn own<T: Copy>(secrets: BySeat<Option<T>>, viewer: Option<Seat>) -> BySeat<Option<T>> {
            BySeat::from_fn(|seat| secrets[seat].filter(|_| viewer == Some(seat)))
        }
        match self {
            Event::Deal { first, trump, hands } => Event::Deal { first, trump, hands: own(hands, viewer) },
            Event::Lead { .. } => self,
            Event::Trick { seat, card, led, winner, drawn } => {
                Event::Trick { seat, card, led, winner, drawn: own(drawn, viewer) }
            }
        }
    }
}
