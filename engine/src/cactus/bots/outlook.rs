//! What a script sees and decides, in terms that fit both a view and a lane. So each script's judgement is written once.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, Sub};

use crate::cactus::rules::{LOOK, SPY};
use crate::cactus::{CactusView, Knowledge, Limit, Move, Phase, Slot, Slots, value};
use crate::game::View;

/// The two choices in which scripts differ. All of them peek at their first two cards, and match only when sure.
///
/// The lanes stay in vector registers only while these methods inline whole, and use no table and no loop.
pub trait Judgement {
    /// What to do with a drawn card of this value.
    fn play<F: FieldOutlook>(&self, outlook: Outlook<F>, drawn: u8) -> Play<F::Slots>;

    /// Whether to end the turn by calling Cactus.
    fn calls<F: FieldOutlook>(&self, outlook: Outlook<F>) -> bool;

    #[inline(always)]
    fn next_move(&self, view: CactusView<'_>) -> Move {
        match view.phase() {
            Phase::Peek => Move::Peek(Slot::FIRST_TWO[0], Slot::FIRST_TWO[1]),
            Phase::Start => view.sure_matches().first().map_or(Move::Draw, Move::Match),
            Phase::Play if let Some(drawn) = view.drawn().map(value) => {
                self.play(Outlook::of(view), drawn).into_move(drawn)
            }
            Phase::Finish if self.calls(Outlook::of(view)) => Move::Cactus,
            Phase::Finish => Move::End,
            _ => Move::Draw,
        }
    }
}

/// What the mover knows.
#[derive(Clone, Copy)]
pub struct Outlook<F> {
    pub own: F,
    pub theirs: F,
    pub unseen_mean: f32,
    /// Whether the opponent has called, which makes this the last turn.
    pub called: bool,
    pub turns: u8,
    pub free_discard: bool,
    /// Only in a match.
    pub room: Option<Headroom>,
}

/// How far each total lies below a match's limit. No field is worth 255, so more room than that makes no difference.
#[derive(Clone, Copy)]
pub struct Headroom {
    pub own: u8,
    pub theirs: u8,
    /// Whether halving on the limit would leave the own total no higher than it is now.
    pub halving_pays: bool,
}

impl Headroom {
    #[inline(always)]
    pub fn new(limit: Limit, own_total: u16, their_total: u16) -> Headroom {
        let below = |total: u16| limit.get().saturating_sub(total).min(u8::MAX.into()) as u8;
        Headroom { own: below(own_total), theirs: below(their_total), halving_pays: limit.get() / 2 <= own_total }
    }
}

impl Outlook<Knowledge> {
    #[inline(always)]
    fn of(view: CactusView<'_>) -> Outlook<Knowledge> {
        Outlook {
            own: view.own(),
            theirs: view.theirs(),
            unseen_mean: view.unseen_mean(),
            called: view.caller().is_some(),
            turns: view.turns() as u8,
            free_discard: view.rules().free_discard,
            room: view
                .rules()
                .limit
                .map(|limit| Headroom::new(limit, view.totals()[view.seat()], view.totals()[!view.seat()])),
        }
    }
}

/// A play of the drawn card, on the first slot of each set. Without its effect, the card replaces the own slot, or is
/// discarded if there is none.
pub struct Play<S> {
    pub effect: bool,
    pub own: S,
    pub theirs: S,
}

impl<S: SlotSet> Play<S> {
    #[inline(always)]
    pub fn replace(own: S) -> Play<S> {
        Play { effect: false, own, theirs: S::EMPTY }
    }
}

impl Play<Slots> {
    #[inline(always)]
    fn into_move(self, drawn: u8) -> Move {
        let own = self.own.first_or_last();
        let theirs = self.theirs.first_or_last();
        match (self.effect, drawn) {
            (false, _) if self.own.is_empty() => Move::Discard,
            (false, _) => Move::Replace(own),
            (true, SPY) => Move::Spy(theirs),
            (true, LOOK) => Move::Look(own),
            (true, _) => Move::Swap { own, theirs },
        }
    }
}

/// The part of [`Slots`] that scripts use.
pub trait SlotSet: Copy + BitAnd<Output = Self> + Sub<Output = Self> {
    const EMPTY: Self;

    fn is_empty(self) -> bool;
    fn count(self) -> u8;

    /// `worth`, or minus infinity if there is no slot. The cards decide that, so a branch would often be mispredicted.
    fn worth_if_any(self, worth: f32) -> f32;

    /// These slots, or the others if there are none.
    #[inline(always)]
    fn or(self, others: Self) -> Self {
        select_unpredictable(self.is_empty(), others, self)
    }
}

impl SlotSet for Slots {
    const EMPTY: Slots = Slots::EMPTY;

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
pub trait FieldOutlook: Copy {
    type Slots: SlotSet;

    fn filled(self) -> Self::Slots;
    fn known(self) -> Self::Slots;
    fn known_to_opponent(self) -> Self::Slots;
    fn known_total(self) -> u8;
    fn holding(self, value: u8) -> Self::Slots;
    /// The slots of the highest known cards, and their value if there are any.
    fn highest(self) -> (Self::Slots, u8);
    fn lowest(self) -> (Self::Slots, u8);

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
}
