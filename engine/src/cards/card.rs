//! A card, its suit and its notation.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

/// One of the four Italian suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// Cups, written `c`.
    Coppe,
    /// Coins, written `d`.
    Denari,
    /// Batons, written `b`.
    Bastoni,
    /// Swords, written `s`.
    Spade,
}

impl Suit {
    /// Every suit, in the order in which cards sort.
    pub const ALL: [Suit; 4] = [Suit::Coppe, Suit::Denari, Suit::Bastoni, Suit::Spade];

    /// The suit's letter in card notation.
    pub const fn letter(self) -> char {
        ['c', 'd', 'b', 's'][self as usize]
    }
}

/// A card, written as its number and suit letter: `1d`, `7c`, `10s`.
///
/// The asso is 1, the fante 8, the cavallo 9 and the re 10.
///
/// ```
/// use mazzo::cards::{Card, Suit};
///
/// let re: Card = "10s".parse()?;
/// assert_eq!((re.number(), re.suit()), (10, Suit::Spade));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(NonZeroU8);

impl Card {
    /// Keeps the code above zero, so that `Option<Card>` is one byte.
    const TAG: NonZeroU8 = NonZeroU8::new(64).unwrap();

    /// Every card, by suit and then by number.
    pub const ALL: [Card; 40] = {
        let mut cards = [Card(Card::TAG); 40];
        let mut index = 0;
        while index < 40 {
            cards[index as usize] = Card::from_bit(index / 10 * 16 + index % 10 + 1);
            index += 1;
        }
        cards
    };

    /// The card with this number, or `None` unless the number is 1 to 10.
    pub const fn new(number: u8, suit: Suit) -> Option<Card> {
        if matches!(number, 1..=10) { Some(Card::from_bit(suit as u8 * 16 + number)) } else { None }
    }

    /// The number, from 1 to 10.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0.get() & 15
    }

    /// The suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        match self.bit() >> 4 {
            0 => Suit::Coppe,
            1 => Suit::Denari,
            2 => Suit::Bastoni,
            _ => Suit::Spade,
        }
    }

    /// The card's place in [`Card::ALL`], from 0 to 39.
    #[inline]
    pub const fn index(self) -> usize {
        self.suit() as usize * 10 + self.number() as usize - 1
    }

    /// The other of two cards if this is one of them, and else this one.
    pub(crate) fn exchanging(self, one: Card, other: Card) -> Card {
        match self {
            card if card == one => other,
            card if card == other => one,
            card => card,
        }
    }

    /// The card's place in a 64-bit set or table: 16 places a suit, so that suit and number are a shift and a mask.
    #[inline]
    pub(crate) const fn bit(self) -> usize {
        (self.0.get() & 63) as usize
    }

    #[inline]
    pub(super) const fn from_bit(bit: u8) -> Card {
        Card(NonZeroU8::new(Card::TAG.get() | bit).unwrap())
    }
}

impl AsRef<str> for Card {
    /// The card's notation.
    #[inline]
    fn as_ref(&self) -> &str {
        const NAMES: [&str; 40] = [
            "1c", "2c", "3c", "4c", "5c", "6c", "7c", "8c", "9c", "10c", "1d", "2d", "3d", "4d", "5d", "6d", "7d",
            "8d", "9d", "10d", "1b", "2b", "3b", "4b", "5b", "6b", "7b", "8b", "9b", "10b", "1s", "2s", "3s", "4s",
            "5s", "6s", "7s", "8s", "9s", "10s",
        ];
        NAMES[self.index()]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_ref())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = BadNotation;

    #[inline]
    fn from_str(text: &str) -> Result<Card, BadNotation> {
        let read = |text: &str| {
            let (number, letter) = match *text.as_bytes() {
                [digit, letter] => (digit.wrapping_sub(b'0'), letter),
                [.., letter] => (text.get(..text.len() - 1)?.parse().ok()?, letter),
                [] => return None,
            };
            let suit = Suit::ALL.into_iter().find(|suit| suit.letter() as u8 == letter.to_ascii_lowercase())?;
            Card::new(number, suit).filter(|_| text.len() > 2 || number < 10)
        };
        let card = read(text).or_else(|| read(text.trim()));
        card.ok_or_else(|| BadNotation::new(text, "a card (1 to 10 and a suit letter c, d, b or s, such as 7c)"))
    }
}

/// A card as it lies: written `?` if face down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Down,
    Up(Card),
}

impl Face {
    pub fn of(card: Card, visible: bool) -> Face {
        if visible { Face::Up(card) } else { Face::Down }
    }

    pub fn card(self) -> Option<Card> {
        if let Face::Up(card) = self { Some(card) } else { None }
    }
}

impl AsRef<str> for Face {
    fn as_ref(&self) -> &str {
        if let Face::Up(card) = self { card.as_ref() } else { "?" }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_ref())
    }
}

impl FromStr for Face {
    type Err = BadNotation;

    #[inline]
    fn from_str(text: &str) -> Result<Face, BadNotation> {
        text.parse().map(Face::Up).or_else(|bad| if text.trim() == "?" { Ok(Face::Down) } else { Err(bad) })
    }
}

/// A card as far as someone can name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Card(Card),
    /// Its number, without the suit.
    Number(u8),
    Unknown,
}

/// Text that is not the card or the move that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct BadNotation {
    text: String,
    expected: &'static str,
}

impl BadNotation {
    pub(crate) fn new(text: &str, expected: &'static str) -> BadNotation {
        BadNotation { text: text.chars().take(40).collect(), expected }
    }
}

/// Makes a type travel through serde as its notation.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Text;
                impl serde::de::Visitor<'_> for Text {
                    type Value = $type;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("a string")
                    }

                    #[inline]
                    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<$type, E> {
                        text.parse().map_err(E::custom)
                    }
                }
                deserializer.deserialize_str(Text)
            }
        }
    };
}

serde_as_text!(Card);
serde_as_text!(Face);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back_from_its_notation() {
        for (index, card) in Card::ALL.into_iter().enumerate() {
            assert_eq!(card.to_string().parse(), Ok(card));
            assert_eq!(card.index(), index);
        }
        assert_eq!(" 10S ".parse(), Ok(Card::new(10, Suit::Spade).unwrap()));
    }

    #[test]
    fn other_text_is_not_a_card() {
        for text in ["", "c", "0c", "11d", "7x", "7", "è", "7è", "-1c", ":c"] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
