//! A set of Cactus moves, as tips narrow it.

use std::ops::{BitAnd, BitOr, Not};

use crate::cactus::judging::field::SlotSet;
use crate::cactus::rules::move_set::MoveSet;
use crate::tips::Moves;

impl<S: SlotSet> Moves for MoveSet<S> {
    #[inline(always)]
    fn is_none(self) -> bool {
        self.slots.is_empty() & self.others.is_none()
    }

    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        MoveSet { slots: self.slots.when(condition), others: self.others.only_if(condition) }
    }
}

impl<S: SlotSet> From<u8> for MoveSet<S> {
    #[inline(always)]
    fn from(others: u8) -> Self {
        MoveSet { slots: S::EMPTY, others }
    }
}

impl<S: SlotSet> BitAnd for MoveSet<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        MoveSet { slots: self.slots & other.slots, others: self.others & other.others }
    }
}

impl<S: SlotSet> BitOr for MoveSet<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        MoveSet { slots: self.slots | other.slots, others: self.others | other.others }
    }
}

impl<S: SlotSet> Not for MoveSet<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        MoveSet { slots: S::ALL - self.slots, others: !self.others }
    }
}
