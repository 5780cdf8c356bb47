//! The cards left to draw.

use std::fmt;

use super::{Card, Deck};

/// The face-down cards left to draw. Cards that were drawn cannot be read back.
#[derive(Clone, Copy)]
pub(crate) struct Stock {
    cards: [Card; 40],
    next: u8,
}

impl Stock {
    pub(crate) const EMPTY: Stock = Stock { cards: Card::ALL, next: 40 };

    /// What is left of a deck once its first `dealt` cards are dealt.
    #[inline]
    pub(crate) fn after(dealt: u8, deck: &Deck) -> Stock {
        Stock { cards: *deck.cards(), next: dealt }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        40 - usize::from(self.next)
    }

    /// The cards in drawing order.
    #[inline]
    pub(crate) fn cards(&self) -> &[Card] {
        &self.cards[usize::from(self.next)..]
    }

    pub(crate) fn cards_mut(&mut self) -> &mut [Card] {
        &mut self.cards[usize::from(self.next)..]
    }

    /// Draws `N` cards, or none if fewer are left.
    #[inline]
    pub(crate) fn draw<const N: usize>(&mut self) -> Option<[Card; N]> {
        let cards = *self.cards.get(usize::from(self.next)..)?.first_chunk()?;
        self.next += N as u8;
        Some(cards)
    }

    pub(crate) fn refill(&mut self, cards: &[Card]) {
        self.next = (40 - cards.len()) as u8;
        self.cards_mut().copy_from_slice(cards);
    }
}

impl fmt::Debug for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
    }
}
