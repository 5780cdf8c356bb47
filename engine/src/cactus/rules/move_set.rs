//! Sets of moves, such as those that tips have taken away from a bot.

use crate::cactus::{Knowledge, Move, Slots};

/// The moves other than matching and replacing, a bit each. Those of different phases may share one.
pub(crate) mod other {
    /// Drawing, discarding or ending the turn.
    pub(crate) const PASS: u8 = 1;
    pub(crate) const CALL: u8 = 2;
    pub(crate) const LOOK: u8 = 2;
    pub(crate) const SPY: u8 = 4;
    pub(crate) const HIGHEST_FOR_LOWEST: u8 = 8;
    pub(crate) const HIGHEST_FOR_UNKNOWN: u8 = 16;
    pub(crate) const UNKNOWN_FOR_LOWEST: u8 = 32;
    pub(crate) const UNKNOWN_FOR_UNKNOWN: u8 = 64;
    /// Any swap that is none of those four.
    pub(crate) const ODD_SWAP: u8 = 128;
    pub(crate) const SWAPS: u8 = !(PASS | LOOK | SPY);
}

#[derive(Clone, Copy, Default)]
pub struct MoveSet<S> {
    /// Those that are matched, or replaced.
    pub slots: S,
    pub others: u8,
}

impl<S> MoveSet<S> {
    /// Whether it has all of these other moves.
    #[inline(always)]
    pub(crate) fn has(&self, others: u8) -> bool {
        self.others & others == others
    }
}

impl MoveSet<Slots> {
    pub(crate) const NOTHING: MoveSet<Slots> = MoveSet { slots: Slots::EMPTY, others: 0 };

    /// `fields` gives the mover's and the opponent's, as the tips knew them.
    #[inline(always)]
    pub(super) fn contains(&self, mv: Move, fields: impl FnOnce() -> [Knowledge; 2]) -> bool {
        match mv {
            Move::Match(slot) | Move::Replace(slot) => self.slots.contains(slot),
            Move::Peek(..) => false,
            Move::Draw | Move::Discard | Move::End => self.has(other::PASS),
            Move::Cactus => self.has(other::CALL),
            Move::Look(_) => self.has(other::LOOK),
            Move::Spy(_) => self.has(other::SPY),
            Move::Swap { .. } if self.others == 0 => false,
            Move::Swap { own: given, theirs: taken } => {
                let [own, theirs] = fields();
                let given = [own.highest_slots().0, own.unknown()].map(|slots| slots.contains(given));
                let taken = [theirs.lowest_slots().0, theirs.unknown()].map(|slots| slots.contains(taken));
                self.has(match (given, taken) {
                    ([true, _], [true, _]) => other::HIGHEST_FOR_LOWEST,
                    ([true, _], [_, true]) => other::HIGHEST_FOR_UNKNOWN,
                    ([_, true], [true, _]) => other::UNKNOWN_FOR_LOWEST,
                    ([_, true], [_, true]) => other::UNKNOWN_FOR_UNKNOWN,
                    _ => other::ODD_SWAP,
                })
            }
        }
    }
}
