//! What the tree must know of each game.

use std::ops::Range;

use mazzo::bindings::Endgame;
use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::game::{Game, Record, Seat};

use crate::v0::Observe;

pub trait Explicit: Observe {
    /// The places of the latest shuffle, which had `size` cards, that still lie face down in the stock.
    fn face_down(&self, size: usize) -> Range<usize>;

    fn endgame(_text: &str) -> Result<Box<dyn Deals<Self>>, String> {
        Err(format!("{} has no endgames", Self::NAME))
    }
}

/// The ways in which an endgame can begin.
pub trait Deals<G: Game>: Send + Sync {
    fn count(&self) -> usize;
    fn record(&self, deal: usize) -> Record<G>;
    fn describe(&self, deal: usize) -> String;
    fn find(&self, record: &Record<G>) -> Option<usize>;
}

impl Explicit for Briscola {
    fn face_down(&self, size: usize) -> Range<usize> {
        size - self.view(Seat::Zero).stock()..size - 1
    }

    fn endgame(text: &str) -> Result<Box<dyn Deals<Briscola>>, String> {
        Ok(Box::new(text.parse::<Endgame>().map_err(|why| format!("endgame: {why}"))?))
    }
}

impl Explicit for Cactus {
    fn face_down(&self, size: usize) -> Range<usize> {
        size - self.view(Seat::Zero).stock()..size
    }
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
