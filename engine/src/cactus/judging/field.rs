//! What a script sees of a field, in terms that fit both a view and a lane.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

use crate::cactus::{Knowledge, Slots};

/// The part of [`Slots`] that scripts use.
pub trait SlotSet: Copy + Default + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self> {
    const EMPTY: Self;
    const ALL: Self;

    fn is_empty(self) -> bool;
    fn count(self) -> u8;

    /// `worth`, or minus infinity if there is no slot. The cards decide that, so a branch would often be mispredicted.
    fn worth_if_any(self, worth: f32) -> f32;

    /// These slots if the condition holds, and otherwise none.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        select_unpredictable(condition, self, Self::EMPTY)
    }

    /// These slots, or the others if there are none.
    #[inline(always)]
    fn or(self, others: Self) -> Self {
        select_unpredictable(self.is_empty(), others, self)
    }
}

impl SlotSet for Slots {
    const EMPTY: Slots = Slots::EMPTY;
    const ALL: Slots = Slots::ALL;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.is_empty()
    }

    #[inline(always)]
    fn count(self) -> u8 {
        self.len() as u8
    }

    #[inline(always)]
    fn worth_if_any(self, worth: f32) -> f32 {
        // From a constant, the compiler would make a branch again.
        static PENALTY: [f32; 2] = [0.0, f32::NEG_INFINITY];
        worth + PENALTY[usize::from(self.is_empty())]
    }
}

/// The part of [`Knowledge`] that scripts use.
pub(crate) trait FieldOutlook: Copy {
    type Slots: SlotSet;

    fn filled(self) -> Self::Slots;
    fn known(self) -> Self::Slots;
    fn known_to_opponent(self) -> Self::Slots;
    fn known_total(self) -> u8;
    fn holding(self, value: u8) -> Self::Slots;
    /// The slots of the highest known cards, and their value if there are any.
    fn highest(self) -> (Self::Slots, u8);
    fn lowest(self) -> (Self::Slots, u8);
    /// The field as if these slots were empty.
    fn without(self, slots: Self::Slots) -> Self;

    #[inline(always)]
    fn unknown(self) -> Self::Slots {
        self.filled() - self.known()
    }
}

impl FieldOutlook for Knowledge {
    type Slots = Slots;

    #[inline(always)]
    fn filled(self) -> Slots {
        Knowledge::filled(&self)
    }

    #[inline(always)]
    fn known(self) -> Slots {
        Knowledge::known(&self)
    }

    #[inline(always)]
    fn known_to_opponent(self) -> Slots {
        Knowledge::known_to_opponent(&self)
    }

    #[inline(always)]
    fn known_total(self) -> u8 {
        Knowledge::known_total(&self)
    }

    #[inline(always)]
    fn holding(self, value: u8) -> Slots {
        Knowledge::holding(&self, value)
    }

    #[inline(always)]
    fn highest(self) -> (Slots, u8) {
        self.highest_slots()
    }

    #[inline(always)]
    fn lowest(self) -> (Slots, u8) {
        self.lowest_slots()
    }

    #[inline(always)]
    fn without(self, slots: Slots) -> Knowledge {
        Knowledge::without(self, slots)
    }
}
