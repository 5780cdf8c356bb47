//! A set of cards in one word.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not, Sub};

use arrayvec::ArrayVec;

use super::{BotRng, Card, Suit};

/// A set of cards in one machine word. It iterates by suit and then by number.
///
/// ```
/// use mazzo::cards::{CardSet, Suit};
///
/// let hand = CardSet::EMPTY.with("1d".parse()?).with("7c".parse()?);
/// assert_eq!((hand & CardSet::of_suit(Suit::Denari)).len(), 1);
/// assert_eq!(hand.iter().next(), Some("7c".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// A bit for the number of each of its cards in a suit.
    #[inline]
    pub(crate) const fn numbers(self, suit: Suit) -> u16 {
        (self.0 >> (16 * suit as u32)) as u16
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
        std::iter::from_fn(move || {
            let card = (rest != 0).then(|| Card::from_bit(rest.trailing_zeros() as u8))?;
            rest &= rest - 1;
            Some(card)
        })
    }

    /// The cards in a random order.
    pub(crate) fn shuffled(self, rng: &mut BotRng) -> ArrayVec<Card, 40> {
        let mut cards: ArrayVec<Card, 40> = self.iter().collect();
        rng.shuffle(&mut cards);
        cards
    }

    /// Every set of `size` of these cards.
    pub(crate) fn subsets(self, size: usize) -> Vec<CardSet> {
        if size == 0 {
            return vec![CardSet::EMPTY];
        }
        let mut later = self;
        let beginning_with = |card: Card| {
            later = later.without(card);
            later.subsets(size - 1).into_iter().map(move |rest| rest.with(card))
        };
        self.iter().flat_map(beginning_with).collect()
    }

    /// The first `N` cards, up to three. The set must hold that many.
    #[inline(always)]
    pub(crate) fn first<const N: usize>(self) -> [Card; N] {
        std::array::from_fn(|place| self.one_of_three(place))
    }

    /// The first, second or third card, without a branch. The set must hold that many.
    #[inline]
    pub(crate) fn one_of_three(self, place: usize) -> Card {
        debug_assert!(place < self.len().min(3));
        let rest = self.0 & (self.0 - u64::from(place > 0));
        Card::from_bit((rest & (rest - u64::from(place > 1))).trailing_zeros() as u8)
    }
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
    fn one_of_three_follows_the_order_of_the_set() {
        let cards = [Card::ALL[3], Card::ALL[20], Card::ALL[39]];
        assert_eq!([0, 1, 2].map(|place| CardSet::from_iter(cards).one_of_three(place)), cards);
    }
}
