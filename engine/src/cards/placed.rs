//! Refusing a position that names a card twice.

use super::{Card, CardSet};

/// Where each card of a described position is said to be, so that one that is named twice can be refused.
pub(crate) struct Placed<P>([Option<P>; 40]);

impl<P: Copy + std::fmt::Display> Placed<P> {
    pub(crate) fn new() -> Placed<P> {
        Placed([None; 40])
    }

    pub(crate) fn put(&mut self, card: Card, place: P) -> Result<(), String> {
        match self.0[card.index()].replace(place) {
            Some(earlier) => Err(format!("{card} appears twice: {earlier} and {place}")),
            None => Ok(()),
        }
    }

    pub(crate) fn cards(&self) -> CardSet {
        Card::ALL.into_iter().filter(|card| self.0[card.index()].is_some()).collect()
    }
}
