use std::fmt;
use std::ops::{BitAnd, BitOr, Not, Sub};

use super::{Card, Suit};

/// A set of cards in one machine word. It iterates by suit and then by number.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

impl CardSet {
    /// No card.
    pub const EMPTY: CardSet = CardSet(0);
    /// All 40 cards.
    pub const ALL: CardSet = CardSet(0x07fe_07fe_07fe_07fe);

    /// The ten cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> CardSet {
        CardSet(0x07fe << (16 * suit as u32))
    }

    /// The four cards with a number from 1 to 10.
    #[inline]
    pub(crate) const fn of_number(number: u8) -> CardSet {
        CardSet(0x0001_0001_0001_0001 << number)
    }

    /// This set and one more card.
    #[inline]
    #[must_use]
    pub const fn with(self, card: Card) -> CardSet {
        CardSet(self.0 | 1 << card.bit())
    }

    /// This set less one card.
    #[inline]
    #[must_use]
    pub const fn without(self, card: Card) -> CardSet {
        CardSet(self.0 & !(1 << card.bit()))
    }

    /// Whether the card is in the set.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.bit() & 1 != 0
    }

    /// The number of cards.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cards, by suit and then by number.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || (rest != 0).then(|| pop_lowest(&mut rest)))
    }

    /// The first `N` cards, without a branch. Places beyond the set's length hold an arbitrary card.
    #[inline]
    pub(crate) fn first_cards<const N: usize>(self) -> [Card; N] {
        let mut rest = self.0;
        std::array::from_fn(|_| {
            rest |= 1 << Card::ALL[39].bit();
            pop_lowest(&mut rest)
        })
    }
}

#[inline]
fn pop_lowest(bits: &mut u64) -> Card {
    let card = Card::from_bit(bits.trailing_zeros() as u8);
    *bits &= *bits - 1;
    card
}

impl BitOr for CardSet {
    type Output = CardSet;

    #[inline]
    fn bitor(self, other: CardSet) -> CardSet {
        CardSet(self.0 | other.0)
    }
}

impl BitAnd for CardSet {
    type Output = CardSet;

    #[inline]
    fn bitand(self, other: CardSet) -> CardSet {
        CardSet(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = CardSet;

    #[inline]
    fn sub(self, other: CardSet) -> CardSet {
        CardSet(self.0 & !other.0)
    }
}

impl Not for CardSet {
    type Output = CardSet;

    #[inline]
    fn not(self) -> CardSet {
        CardSet::ALL - self
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::EMPTY, CardSet::with)
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_full_set_is_the_deck_in_order() {
        assert!(CardSet::ALL.iter().eq(Card::ALL));
        assert_eq!(!CardSet::ALL, CardSet::EMPTY);
        for suit in Suit::ALL {
            assert!(CardSet::of_suit(suit).iter().eq(Card::ALL.into_iter().filter(|card| card.suit() == suit)));
        }
    }

    #[test]
    fn first_cards_pads_a_short_set_with_real_cards() {
        let (low, last) = (Card::ALL[3], Card::ALL[39]);
        assert_eq!(CardSet::EMPTY.with(last).with(low).first_cards(), [low, last, last]);
    }
}
