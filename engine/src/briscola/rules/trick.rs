//! What cards are worth, and which takes which.

use std::hint::select_unpredictable;

use crate::cards::{Card, CardSet, Suit};

/// A card's points: asso 11, three 10, re 4, cavallo 3, fante 2 and the rest 0.
#[inline]
pub const fn points(card: Card) -> u8 {
    const BY_NUMBER: [u8; 16] = [0, 11, 0, 10, 0, 0, 0, 0, 2, 3, 4, 0, 0, 0, 0, 0];
    BY_NUMBER[card.number() as usize]
}

/// A card's rank in its suit, from 0 for the two to 9 for the asso.
#[inline]
pub const fn strength(card: Card) -> u8 {
    const BY_NUMBER: [u8; 16] = [0, 9, 0, 8, 1, 2, 3, 4, 5, 6, 7, 0, 0, 0, 0, 0];
    BY_NUMBER[card.number() as usize]
}

/// Whether `reply` takes a trick that was opened with `led`.
///
/// ```
/// use mazzo::briscola::{beats, points, strength};
/// use mazzo::cards::Suit;
///
/// let (three, re) = ("3c".parse()?, "10c".parse()?);
/// assert!(beats(three, re, Suit::Spade) && strength(three) > strength(re));
/// assert!(beats("2s".parse()?, three, Suit::Spade));
/// assert_eq!(points(three) + points(re), 14);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn beats(reply: Card, led: Card, trump: Suit) -> bool {
    takers(led, trump).contains(reply)
}

/// A card as the scripts judge it. The lanes have a coding of their own, in which none of this needs a table.
pub(in crate::briscola) trait Ranked: Copy {
    fn points(self) -> u8;
    fn strength(self) -> u8;
    fn is_trump(self, face_up: Self) -> bool;
    fn beats(self, led: Self, face_up: Self) -> bool;

    /// The ace and the three of its suit, in a set of all eight that has two bits for each suit, the ace's the higher.
    fn heavies_of_suit(self) -> u8;

    /// One of two numbers, without a branch.
    fn either(condition: bool, yes: f32, no: f32) -> f32;

    /// Those of them that are stronger than it.
    #[inline(always)]
    fn heavies_above(self) -> u8 {
        let below_ace = select_unpredictable(self.strength() == 8, 0b1010_1010, u8::MAX);
        self.heavies_of_suit() & select_unpredictable(self.strength() == 9, 0, below_ace)
    }

    /// Itself in such a set, if it is an ace or a three.
    #[inline(always)]
    fn as_heavy(self) -> u8 {
        let three = select_unpredictable(self.strength() == 8, 0b0101_0101, 0);
        self.heavies_of_suit() & select_unpredictable(self.strength() == 9, 0b1010_1010, three)
    }
}

impl Ranked for Card {
    #[inline(always)]
    fn points(self) -> u8 {
        points(self)
    }

    #[inline(always)]
    fn strength(self) -> u8 {
        strength(self)
    }

    #[inline(always)]
    fn is_trump(self, face_up: Card) -> bool {
        self.suit() == face_up.suit()
    }

    #[inline(always)]
    fn beats(self, led: Card, face_up: Card) -> bool {
        beats(self, led, face_up.suit())
    }

    #[inline(always)]
    fn heavies_of_suit(self) -> u8 {
        0b11 << (2 * self.suit() as u8)
    }

    /// Outside a vector, x86 has no select for floats.
    #[inline(always)]
    fn either(condition: bool, yes: f32, no: f32) -> f32 {
        [no, yes][usize::from(condition)]
    }
}

/// Every card that takes a trick opened with `led`.
#[inline]
pub(in crate::briscola) fn takers(led: Card, trump: Suit) -> CardSet {
    static TAKERS: [[CardSet; 64]; 4] = {
        let mut table = [[CardSet::EMPTY; 64]; 4];
        let mut case = 0;
        while case < 4 * 40 * 40 {
            let trump = case / 1600;
            let led = Card::ALL[case / 40 % 40];
            let reply = Card::ALL[case % 40];
            let follows = reply.suit() as usize == led.suit() as usize;
            if if follows { strength(reply) > strength(led) } else { reply.suit() as usize == trump } {
                table[trump][led.bit()] = table[trump][led.bit()].with(reply);
            }
            case += 1;
        }
        table
    };
    TAKERS[trump as usize][led.bit()]
}
