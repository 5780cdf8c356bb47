//! A Briscola table as a person sees it.

use serde::{Deserialize, Serialize};

use super::{Briscola, points};
use crate::cards::Card;
use crate::game::{BySeat, Record, Seat};
use crate::scene::{Face, Present, Sight};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub hands: BySeat<Vec<Face>>,
    /// The card that was turned face up. It lies under the stock until the stock is empty.
    pub trump: Card,
    pub stock: usize,
    pub table: Option<Card>,
    pub last_trick: Option<Trick>,
    pub points: BySeat<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trick {
    /// In the order played.
    pub cards: [Card; 2],
    pub winner: Seat,
    pub points: u8,
}

impl Present for Briscola {
    type Board = Board;

    fn board(record: &Record<Briscola>, sight: Sight) -> Board {
        let game = record.game();
        let played = record.rounds().first().map_or(&[][..], |round| &round.moves);
        let last_trick = played.as_chunks::<2>().0.last().map(|&cards| Trick {
            cards,
            winner: game.leader(),
            points: points(cards[0]) + points(cards[1]),
        });
        Board {
            hands: BySeat::from_fn(|seat| {
                game.hand(seat).iter().map(|card| Face::of(card, sight.sees_hand_of(seat))).collect()
            }),
            trump: game.trump(),
            stock: game.stock_len(),
            table: game.led(),
            last_trick,
            points: game.points(),
        }
    }
}
