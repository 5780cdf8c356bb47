//! A field in one lane. Scripts never match wrongly, so it has at most the four cards that it was dealt.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

use crate::cactus::bots::sight::{FieldSight, SlotSet};
use crate::lanes::Row;

/// A set of the four slots, a bit for each.
#[derive(Clone, Copy)]
pub struct Four(u8);

impl Four {
    #[inline(always)]
    pub fn first(self) -> Four {
        Four(self.0 & self.0.wrapping_neg())
    }

    /// These slots if the condition holds, and otherwise none.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Four {
        Four(select_unpredictable(condition, self.0, 0))
    }

    #[inline(always)]
    pub fn meets(self, other: Four) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn has(self, slot: usize) -> bool {
        self.0 & 1 << slot != 0
    }
}

impl BitAnd for Four {
    type Output = Four;

    #[inline(always)]
    fn bitand(self, other: Four) -> Four {
        Four(self.0 & other.0)
    }
}

impl BitOr for Four {
    type Output = Four;

    #[inline(always)]
    fn bitor(self, other: Four) -> Four {
        Four(self.0 | other.0)
    }
}

impl Sub for Four {
    type Output = Four;

    #[inline(always)]
    fn sub(self, other: Four) -> Four {
        Four(self.0 & !other.0)
    }
}

impl SlotSet for Four {
    const EMPTY: Four = Four(0);

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn count(self) -> u8 {
        (self.0 & 15).count_ones() as u8
    }

    #[inline(always)]
    fn worth_if_any(self, worth: f32) -> f32 {
        select_unpredictable(self.is_empty(), f32::NEG_INFINITY, worth)
    }
}

/// Either player's field, with the knowledge of it told from the mover's side. An empty slot has the value 0.
#[derive(Clone, Copy)]
// Any smaller, and it would be passed as one integer, whose packing the compiler then repeats in the lanes.
#[repr(align(32))]
pub struct Field {
    values: [u8; 4],
    filled: Four,
    known: Four,
    known_to_opponent: Four,
}

/// Each of these takes one slot or none.
impl Field {
    #[inline(always)]
    pub fn value(&self, slot: Four) -> u8 {
        self.over(slot, 0, |one, other| one | other)
    }

    #[inline(always)]
    pub fn put(&mut self, slot: Four, value: u8, known: bool, known_to_opponent: bool) {
        self.values[0] = select_unpredictable(slot.has(0), value, self.values[0]);
        self.values[1] = select_unpredictable(slot.has(1), value, self.values[1]);
        self.values[2] = select_unpredictable(slot.has(2), value, self.values[2]);
        self.values[3] = select_unpredictable(slot.has(3), value, self.values[3]);
        self.known = (self.known - slot) | slot.when(known);
        self.known_to_opponent = (self.known_to_opponent - slot) | slot.when(known_to_opponent);
    }

    #[inline(always)]
    pub fn clear(&mut self, slot: Four) {
        self.put(slot, 0, false, false);
        self.filled = self.filled - slot;
    }

    #[inline(always)]
    pub fn show(&mut self, slot: Four) {
        self.known = self.known | slot;
    }
}

impl Field {
    /// Combines the values in these slots, with `neutral` in place of the others.
    #[inline(always)]
    fn over(&self, slots: Four, neutral: u8, combine: impl Fn(u8, u8) -> u8) -> u8 {
        let at = |slot: usize| select_unpredictable(slots.has(slot), self.values[slot], neutral);
        combine(combine(at(0), at(1)), combine(at(2), at(3)))
    }

    #[inline(always)]
    pub fn total(self) -> u8 {
        let [a, b, c, d] = self.values;
        a + b + c + d
    }

    /// The same field, once the other player is the mover.
    #[inline(always)]
    pub fn turned(self) -> Field {
        Field { known: self.known_to_opponent, known_to_opponent: self.known, ..self }
    }
}

impl FieldSight for Field {
    type Slots = Four;

    #[inline(always)]
    fn filled(self) -> Four {
        self.filled
    }

    #[inline(always)]
    fn known(self) -> Four {
        self.known
    }

    #[inline(always)]
    fn known_to_opponent(self) -> Four {
        self.known_to_opponent
    }

    #[inline(always)]
    fn known_total(self) -> u8 {
        self.over(self.known, 0, |one, other| one + other)
    }

    #[inline(always)]
    fn holding(self, value: u8) -> Four {
        let at = |slot: usize| Four(1 << slot).when(self.values[slot] == value);
        (at(0) | at(1) | at(2) | at(3)) & self.known
    }

    #[inline(always)]
    fn highest(self) -> (Four, u8) {
        let value = self.over(self.known, 0, u8::max);
        (self.holding(value), value)
    }

    #[inline(always)]
    fn lowest(self) -> (Four, u8) {
        let value = self.over(self.known, u8::MAX, u8::min);
        (self.holding(value), value)
    }
}

/// A [`Field`] in every lane.
pub struct Fields {
    values: [Row<u8>; 4],
    filled: Row<Four>,
    known: Row<Four>,
    known_to_opponent: Row<Four>,
}

impl Fields {
    /// The mover's or the other's fields, once each player has peeked at its first two cards.
    pub fn dealt(values: [Row<u8>; 4], movers: bool) -> Fields {
        let peeked = Four(0b0011);
        let (known, known_to_opponent) = (Row::all(peeked.when(movers)), Row::all(peeked.when(!movers)));
        Fields { values, filled: Row::all(Four(0b1111)), known, known_to_opponent }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Field {
        Field {
            values: [self.values[0][lane], self.values[1][lane], self.values[2][lane], self.values[3][lane]],
            filled: self.filled[lane],
            known: self.known[lane],
            known_to_opponent: self.known_to_opponent[lane],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, field: Field) {
        [self.values[0][lane], self.values[1][lane], self.values[2][lane], self.values[3][lane]] = field.values;
        self.filled[lane] = field.filled;
        self.known[lane] = field.known;
        self.known_to_opponent[lane] = field.known_to_opponent;
    }
}
