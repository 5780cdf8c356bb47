//! A view as the bot protocol gives it.

use serde::{Deserialize, Serialize};

use crate::cards::Card;
use crate::game::{BySeat, Seat};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a view")]
pub struct Description {
    pub seat: Seat,
    pub hand: Vec<Card>,
    pub trump: Card,
    #[serde(deserialize_with = "Option::deserialize")]
    pub table: Option<Card>,
    pub stock: usize,
    pub points: BySeat<u16>,
    pub tricks: Vec<Trick>,
}

/// A finished trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trick {
    pub leader: Seat,
    /// In the order played.
    pub cards: [Card; 2],
    pub winner: Seat,
}
