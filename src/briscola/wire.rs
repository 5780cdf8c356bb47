//! The view as external bots receive it.

use serde::{Deserialize, Serialize};

use super::{Briscola, BriscolaView, Event, Rules};
use crate::cards::Card;
use crate::exec::Wire;
use crate::game::{BySeat, Seat, View};

#[derive(Serialize)]
struct WireView {
    seat: Seat,
    hand: Vec<Card>,
    trump: Card,
    table: Option<Card>,
    stock: usize,
    points: BySeat<u8>,
    tricks: Vec<Trick>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Trick {
    pub leader: Seat,
    pub cards: [Card; 2],
    pub winner: Seat,
}

impl Wire for Briscola {
    fn rules_in(_: BriscolaView<'_>) -> Rules {
        Rules::default()
    }

    fn wire_view(view: Self::View<'_>, events: &[Event]) -> impl Serialize {
        let trick = |event: &Event| match *event {
            Event::Trick { seat, card, led, winner, .. } => Some(Trick { leader: !seat, cards: [led, card], winner }),
            Event::Deal { .. } | Event::Lead { .. } => None,
        };
        WireView {
            seat: view.seat(),
            hand: view.hand().iter().collect(),
            trump: view.trump(),
            table: view.table(),
            stock: view.stock(),
            points: view.points(),
            tricks: events.iter().filter_map(trick).collect(),
        }
    }
}
