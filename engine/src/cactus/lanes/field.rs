//! A field in one lane. A wrong match takes a game out of the lanes, so it has at most the four cards that it was dealt.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::lanes::{Row, row};

/// A set of the four slots, a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Four(u8);

impl Four {
    /// The slots for which `holds` is true.
    #[inline(always)]
    pub(crate) fn those(holds: impl Fn(usize) -> bool) -> Four {
        Four(1).when(holds(0)) | Four(2).when(holds(1)) | Four(4).when(holds(2)) | Four(8).when(holds(3))
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Four {
        Four(self.0 & self.0.wrapping_neg())
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Four) -> bool {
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
    const ALL: Four = Four(u8::MAX);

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

/// What a player knows of a field, or of one card. Only a forgetful one recalls less than it has seen.
#[derive(Clone, Copy)]
struct Known<T> {
    seen: T,
    recalled: T,
}

impl Known<Four> {
    #[inline(always)]
    fn of(self, slot: Four) -> Known<bool> {
        Known { seen: self.seen.meets(slot), recalled: self.recalled.meets(slot) }
    }

    #[inline(always)]
    fn set(&mut self, slot: Four, card: Known<bool>) {
        self.seen = (self.seen - slot) | slot.when(card.seen);
        self.recalled = (self.recalled - slot) | slot.when(card.recalled);
    }
}

impl Known<bool> {
    const YES: Known<bool> = Known { seen: true, recalled: true };
    const NO: Known<bool> = Known { seen: false, recalled: false };

    #[inline(always)]
    fn either(condition: bool, yes: Known<bool>, no: Known<bool>) -> Known<bool> {
        let pick = |yes: bool, no: bool| (condition & yes) | (!condition & no);
        Known { seen: pick(yes.seen, no.seen), recalled: pick(yes.recalled, no.recalled) }
    }
}

/// A card's value, with who knows it.
#[derive(Clone, Copy)]
// As for `Field`.
#[repr(align(32))]
pub(crate) struct Held {
    pub value: u8,
    mover: Known<bool>,
    waiter: Known<bool>,
}

impl Held {
    #[inline(always)]
    pub(crate) fn drawn(value: u8) -> Held {
        Held { value, mover: Known::YES, waiter: Known::NO }
    }

    #[inline(always)]
    pub(crate) fn either(condition: bool, yes: Held, no: Held) -> Held {
        Held {
            value: select_unpredictable(condition, yes.value, no.value),
            mover: Known::either(condition, yes.mover, no.mover),
            waiter: Known::either(condition, yes.waiter, no.waiter),
        }
    }

    /// The same card, once the mover or the waiter has lost track of it.
    #[inline(always)]
    pub(crate) fn slipping(mut self, mover: bool, waiter: bool) -> Held {
        self.mover.recalled &= !mover;
        self.waiter.recalled &= !waiter;
        self
    }
}

/// Either player's field. An empty slot has the value 0.
#[derive(Clone, Copy)]
// Any smaller, and it would be passed as one integer, whose packing the compiler then repeats in the lanes.
#[repr(align(32))]
pub(crate) struct Field {
    values: [u8; 4],
    filled: Four,
    mover: Known<Four>,
    waiter: Known<Four>,
}

/// Each of these takes one slot or none.
impl Field {
    #[inline(always)]
    pub(crate) fn held(&self, slot: Four) -> Held {
        let value = self.over(slot, 0, |one, other| one | other);
        Held { value, mover: self.mover.of(slot), waiter: self.waiter.of(slot) }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, slot: Four, card: Held) {
        self.values[0] = select_unpredictable(slot.has(0), card.value, self.values[0]);
        self.values[1] = select_unpredictable(slot.has(1), card.value, self.values[1]);
        self.values[2] = select_unpredictable(slot.has(2), card.value, self.values[2]);
        self.values[3] = select_unpredictable(slot.has(3), card.value, self.values[3]);
        self.mover.set(slot, card.mover);
        self.waiter.set(slot, card.waiter);
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self, slot: Four) {
        self.put(slot, Held { value: 0, mover: Known::NO, waiter: Known::NO });
        self.filled = self.filled - slot;
    }

    #[inline(always)]
    pub(crate) fn show(&mut self, slot: Four) {
        self.mover.set(slot, Known::YES);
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
    pub(crate) fn total(self) -> u8 {
        let [a, b, c, d] = self.values;
        a + b + c + d
    }

    /// The same field, once the other player is the mover.
    #[inline(always)]
    pub(crate) fn turned(self) -> Field {
        Field { mover: self.waiter, waiter: self.mover, ..self }
    }
}

impl FieldOutlook for Field {
    type Slots = Four;

    #[inline(always)]
    fn filled(self) -> Four {
        self.filled
    }

    #[inline(always)]
    fn known(self) -> Four {
        self.mover.recalled
    }

    #[inline(always)]
    fn known_to_opponent(self) -> Four {
        self.waiter.seen
    }

    #[inline(always)]
    fn known_total(self) -> u8 {
        self.over(self.known(), 0, |one, other| one + other)
    }

    #[inline(always)]
    fn holding(self, value: u8) -> Four {
        Four::those(|slot| self.values[slot] == value) & self.known()
    }

    #[inline(always)]
    fn highest(self) -> (Four, u8) {
        let value = self.over(self.known(), 0, u8::max);
        (self.holding(value), value)
    }

    #[inline(always)]
    fn lowest(self) -> (Four, u8) {
        let value = self.over(self.known(), u8::MAX, u8::min);
        (self.holding(value), value)
    }

    #[inline(always)]
    fn without(self, slots: Four) -> Field {
        let mover = Known { recalled: self.known() - slots, ..self.mover };
        Field { filled: self.filled - slots, mover, ..self }
    }
}

/// A [`Field`] in every lane. Unless somebody `FORGETS`, what is recalled is what was seen, and is not kept apart.
pub(crate) struct Fields {
    values: [Row<u8>; 4],
    filled: Row<Four>,
    mover: Known<Row<Four>>,
    waiter: Known<Row<Four>>,
}

impl Fields {
    /// The mover's or the other's fields, once each player has peeked at its first two cards.
    pub(crate) fn dealt(values: [Row<u8>; 4], movers: bool) -> Fields {
        let peeked = |owner: bool| Row::all(Four(0b0011).when(owner));
        let known = |owner: bool| Known { seen: peeked(owner), recalled: peeked(owner) };
        Fields { values, filled: Row::all(Four(0b1111)), mover: known(movers), waiter: known(!movers) }
    }

    #[inline(always)]
    pub(crate) fn get<const FORGETS: bool>(&self, lane: usize) -> Field {
        let known = |Known { seen, recalled }: &Known<Row<Four>>| Known {
            seen: seen[lane],
            recalled: if FORGETS { recalled[lane] } else { seen[lane] },
        };
        Field {
            values: [self.values[0][lane], self.values[1][lane], self.values[2][lane], self.values[3][lane]],
            filled: self.filled[lane],
            mover: known(&self.mover),
            waiter: known(&self.waiter),
        }
    }

    #[inline(always)]
    pub(crate) fn set<const FORGETS: bool>(&mut self, lane: usize, field: Field) {
        [self.values[0][lane], self.values[1][lane], self.values[2][lane], self.values[3][lane]] = field.values;
        self.filled[lane] = field.filled;
        self.mover.seen[lane] = field.mover.seen;
        self.waiter.seen[lane] = field.waiter.seen;
        if FORGETS {
            self.mover.recalled[lane] = field.mover.recalled;
            self.waiter.recalled[lane] = field.waiter.recalled;
        }
    }

    /// Brings up to date what is recalled, where nobody forgets.
    #[inline(always)]
    pub(crate) fn recall_all(&mut self) {
        (self.mover.recalled, self.waiter.recalled) = (self.mover.seen, self.waiter.seen);
    }

    /// The mover forgets these slots.
    #[inline(always)]
    pub(crate) fn forget(&mut self, slots: &Row<Four>) {
        self.mover.recalled = row!(|lane| self.mover.recalled[lane] - slots[lane]);
    }
}
