//! Places in a field. A field's 16 values fit the 16 nibbles of a word, so sums and searches need no loop.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

const NIBBLE_ONES: u64 = 0x1111_1111_1111_1111;

/// A place for a card in a field, numbered from 1 to 16.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Slot(u8);

impl Slot {
    /// The two slots that the built-in scripts peek at.
    pub(in crate::cactus) const FIRST_TWO: [Slot; 2] = [Slot(0), Slot(1)];

    /// The slot with this number, or `None` unless it is 1 to 16.
    pub const fn new(number: u8) -> Option<Slot> {
        if matches!(number, 1..=16) { Some(Slot(number - 1)) } else { None }
    }

    /// The slot's number, from 1 to 16.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    #[inline]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        (self.0 & 15) as usize
    }

    #[inline]
    const fn shift(self) -> usize {
        4 * self.index()
    }
}

impl From<Slot> for u8 {
    fn from(slot: Slot) -> u8 {
        slot.number()
    }
}

impl TryFrom<u8> for Slot {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Slot, Self::Error> {
        Slot::new(number).ok_or("a slot is 1 to 16")
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.number(), f)
    }
}

impl fmt::Debug for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of slots in one field.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Slots(u64);

impl Slots {
    /// No slot.
    pub const EMPTY: Slots = Slots(0);
    pub(in crate::cactus) const ALL: Slots = Slots(NIBBLE_ONES);
    pub(in crate::cactus) const DEALT: Slots = Slots(0x1111);

    /// Whether the slot is in the set.
    #[inline]
    pub const fn contains(self, slot: Slot) -> bool {
        self.0 >> slot.shift() & 1 != 0
    }

    /// The number of slots.
    #[inline]
    pub const fn len(self) -> usize {
        // The multiplication adds up all nibbles in the top one, where a count of 16 would not fit.
        if self.0 == NIBBLE_ONES { 16 } else { (self.0.wrapping_mul(NIBBLE_ONES) >> 60) as usize }
    }

    /// Whether the set holds no slot.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lowest slot.
    #[inline]
    pub const fn first(self) -> Option<Slot> {
        if self.is_empty() { None } else { Some(Slot(self.0.trailing_zeros() as u8 / 4)) }
    }

    /// The lowest slot, or slot 16 if there is none.
    #[inline]
    pub(in crate::cactus) const fn first_or_last(self) -> Slot {
        Slot((self.0 | 1 << 60).trailing_zeros() as u8 / 4)
    }

    /// The slots in rising order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Slot> + Clone {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }

    #[inline]
    pub(in crate::cactus) fn set(&mut self, slot: Slot, member: bool) {
        self.0 = self.0 & !(1 << slot.shift()) | u64::from(member) << slot.shift();
    }

    /// These slots, or the others if there are none.
    #[inline]
    fn or(self, others: Slots) -> Slots {
        std::hint::select_unpredictable(self.is_empty(), others, self)
    }
}

impl BitAnd for Slots {
    type Output = Slots;

    #[inline]
    fn bitand(self, other: Slots) -> Slots {
        Slots(self.0 & other.0)
    }
}

impl BitOr for Slots {
    type Output = Slots;

    #[inline]
    fn bitor(self, other: Slots) -> Slots {
        Slots(self.0 | other.0)
    }
}

impl Sub for Slots {
    type Output = Slots;

    #[inline]
    fn sub(self, other: Slots) -> Slots {
        Slots(self.0 & !other.0)
    }
}

impl fmt::Debug for Slots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A value from 0 to 9 for each slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::cactus) struct Values(u64);

impl Values {
    /// The values of the first slots.
    #[inline]
    pub(crate) fn of(values: [u8; 4]) -> Values {
        Values(values.iter().rev().fold(0, |word, &value| word << 4 | u64::from(value)))
    }

    #[inline]
    pub(crate) fn get(self, slot: Slot) -> u8 {
        (self.0 >> slot.shift() & 15) as u8
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: Slot, value: u8) {
        self.0 = self.0 & !(15 << slot.shift()) | u64::from(value) << slot.shift();
    }

    /// The same values in `slots`, and 0 elsewhere.
    #[inline]
    pub(crate) fn within(self, slots: Slots) -> Values {
        Values(self.0 & (slots.0 * 15))
    }

    #[inline]
    pub(crate) fn sum(self) -> u8 {
        const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let bytes = (self.0 & LOW_NIBBLES) + (self.0 >> 4 & LOW_NIBBLES);
        (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }

    #[inline]
    pub(crate) fn equal_to(self, value: u8) -> Slots {
        let differs = self.0 ^ (u64::from(value & 15) * NIBBLE_ONES);
        let differs = differs | differs >> 2;
        Slots::ALL - Slots(differs | differs >> 1)
    }

    /// Those of `slots` that hold their highest value: narrowed bit by bit, from the top.
    #[inline]
    pub(crate) fn highest(self, slots: Slots) -> Slots {
        [3, 2, 1, 0].into_iter().fold(slots, |best, bit| (best & Slots(self.0 >> bit)).or(best))
    }

    #[inline]
    pub(crate) fn lowest(self, slots: Slots) -> Slots {
        Values(!self.0).highest(slots)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::BotRng;

    #[test]
    fn word_arithmetic_agrees_with_plain_loops() {
        let mut rng = BotRng::new(1);
        for case in 0..5000 {
            let plain = [(); 16].map(|()| if case == 0 { 9 } else { rng.below(10) as u8 });
            let slots = if case < 10 { Slots::ALL } else { Slots(rng.next_u64() & rng.next_u64()) & Slots::ALL };
            let mut values = Values(rng.next_u64());
            for slot in Slots::ALL.iter() {
                values.set(slot, plain[slot.index()]);
            }
            let chosen = slots.iter().map(|slot| plain[slot.index()]);
            let holding = |value| slots.iter().filter(move |slot| Some(plain[slot.index()]) == value);

            assert_eq!(slots.len(), chosen.clone().count());
            assert_eq!(values.within(slots).sum(), chosen.clone().sum::<u8>());
            assert!(values.highest(slots).iter().eq(holding(chosen.clone().max())));
            assert!(values.lowest(slots).iter().eq(holding(chosen.clone().min())));
            assert!((0..10).all(|value| (values.equal_to(value) & slots).iter().eq(holding(Some(value)))));
        }
    }
}
