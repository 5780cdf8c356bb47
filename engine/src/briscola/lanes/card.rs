//! A card as the lanes hold it.

use std::hint::select_unpredictable;

use crate::briscola::rules::trick::Ranked;

/// A card in one byte, coded so that the rules need no table. From the top, it has two bits of suit, two bits that keep
/// the cards of a suit in the order of their numbers, and four of strength. So codes sort as cards do.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Code(u8);

impl Code {
    /// The card with this index in `Card::ALL`.
    #[inline(always)]
    pub(crate) fn new(index: u8) -> Code {
        let suit = u8::from(index >= 10) + u8::from(index >= 20) + u8::from(index >= 30);
        let place = index - 10 * suit;
        let strength =
            select_unpredictable(place == 0, 9, select_unpredictable(place == 2, 8, place.saturating_sub(2)));
        Code(suit << 6 | place.min(3) << 4 | strength)
    }

    #[inline(always)]
    pub(crate) fn suit(self) -> u8 {
        self.0 >> 6
    }

    /// A sorted hand, from two sorted cards and a third.
    #[inline(always)]
    pub(crate) fn joining(self, [low, high]: [Code; 2]) -> [Code; 3] {
        [Code(low.0.min(self.0)), Code(low.0.max(self.0).min(high.0)), Code(high.0.max(self.0))]
    }

    #[inline(always)]
    pub(crate) fn sorted([a, b, c]: [Code; 3]) -> [Code; 3] {
        c.joining([Code(a.0.min(b.0)), Code(a.0.max(b.0))])
    }

    #[inline(always)]
    fn follows(self, other: Code) -> bool {
        self.0 & 0xc0 == other.0 & 0xc0
    }
}

impl Ranked for Code {
    #[inline(always)]
    fn points(self) -> u8 {
        let strength = self.strength();
        select_unpredictable(strength >= 5, strength.wrapping_sub(3), 0) + select_unpredictable(strength >= 8, 5, 0)
    }

    #[inline(always)]
    fn strength(self) -> u8 {
        self.0 & 15
    }

    #[inline(always)]
    fn is_trump(self, face_up: Code) -> bool {
        self.follows(face_up)
    }

    #[inline(always)]
    fn beats(self, led: Code, face_up: Code) -> bool {
        let follows = self.follows(led);
        (follows & (self.strength() > led.strength())) | (!follows & self.is_trump(face_up))
    }

    #[inline(always)]
    fn heavies_of_suit(self) -> u8 {
        // Bytes have no shift by a number that differs from lane to lane.
        select_unpredictable(self.0 & 0x80 == 0, 0x0f, 0xf0) & select_unpredictable(self.0 & 0x40 == 0, 0x33, 0xcc)
    }

    #[inline(always)]
    fn either(condition: bool, yes: f32, no: f32) -> f32 {
        select_unpredictable(condition, yes, no)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Card;

    #[test]
    fn codes_sort_count_and_take_as_cards_do() {
        let code = |card: Card| Code::new(card.index() as u8);
        assert!(Card::ALL.map(|card| code(card).0).is_sorted_by(|a, b| a < b));
        for card in Card::ALL {
            assert_eq!((code(card).points(), code(card).strength()), (card.points(), card.strength()), "{card}");
            for (led, face_up) in Card::ALL.into_iter().flat_map(|led| Card::ALL.map(|face_up| (led, face_up))) {
                assert_eq!(code(card).beats(code(led), code(face_up)), card.beats(led, face_up), "{card} on {led}");
            }
        }
    }
}
