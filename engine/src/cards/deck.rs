//! The 40 cards in an order.

use rand::Rng;

use super::{BotRng, Card, CardSet, shuffle};

/// All 40 cards in some order: seat 0's cards, then seat 1's, then the stock in drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck([Card; 40]);

impl Deck {
    /// The cards by suit and then by number.
    pub(crate) const SORTED: Deck = Deck(Card::ALL);

    #[inline]
    pub(crate) fn shuffled(rng: &mut impl Rng) -> Deck {
        let mut cards = Card::ALL;
        shuffle(&mut cards, || rng.next_u32());
        Deck(cards)
    }

    /// The order, folded into a number.
    #[doc(hidden)]
    pub fn digest(&self) -> u64 {
        self.0.iter().fold(0, |digest, card| BotRng::new(digest ^ card.index() as u64).next_u64())
    }

    /// The cards in order.
    #[inline]
    pub fn cards(&self) -> &[Card; 40] {
        &self.0
    }

    /// The cards, to be put in another order.
    pub(crate) fn cards_mut(&mut self) -> &mut [Card; 40] {
        &mut self.0
    }
}

impl TryFrom<&[Card]> for Deck {
    type Error = BadDeck;

    fn try_from(cards: &[Card]) -> Result<Deck, BadDeck> {
        let cards: [Card; 40] = cards.try_into().map_err(|_| BadDeck::Size(cards.len()))?;
        let mut seen = CardSet::EMPTY;
        for card in cards {
            if seen.contains(card) {
                return Err(BadDeck::Repeated(card));
            }
            seen = seen.with(card);
        }
        Ok(Deck(cards))
    }
}

/// Why a list of cards is not a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadDeck {
    /// It has this many cards.
    #[error("the deck has {0} cards, not 40")]
    Size(usize),
    /// It holds this card more than once.
    #[error("the deck holds {0} twice")]
    Repeated(Card),
}
