//! What a script decides, in terms that fit both a view and a lane. So each script's judgement is written once.

use std::hint::select_unpredictable;

use crate::cactus::judging::facts::Outlook;
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::move_set::{MoveSet, other};
use crate::cactus::rules::{LOOK, SPY};
use crate::cactus::{CactusView, Move, Phase, Slot, Slots, value};

/// The choices in which scripts differ. All of them peek at their first two cards.
///
/// The lanes stay in vector registers only while these methods inline whole, and use no table and no loop.
pub(crate) trait Judgement {
    /// Whether it matches when it is sure. No script matches at any other time, unless tips tell it to.
    const MATCHES: bool = true;

    /// What to do with the drawn card. It discards, even against the rules, if it sees nothing else that it may do.
    fn play<F: FieldOutlook>(&self, outlook: Outlook<F>, ruled_out: MoveSet<F::Slots>) -> Play<F::Slots>;

    /// Whether to end the turn by calling Cactus.
    fn calls<F: FieldOutlook>(&self, outlook: Outlook<F>) -> bool;

    #[inline(always)]
    fn next_move(&self, view: CactusView<'_>) -> Move {
        let ruled_out = view.ruled_out;
        match view.phase() {
            Phase::Peek => Move::Peek(Slot::FIRST_TWO[0], Slot::FIRST_TWO[1]),
            Phase::Start => {
                let sure = if Self::MATCHES { view.sure_matches() } else { Slots::EMPTY };
                ruled_out.matches(sure, view.own().filled()).first().map_or(Move::Draw, Move::Match)
            }
            Phase::Play if let Some(drawn) = view.drawn().map(value) => {
                self.play(Outlook::of(view), ruled_out).into_move(drawn)
            }
            Phase::Finish if ruled_out.calls(self.calls(Outlook::of(view))) => Move::Cactus,
            Phase::Finish => Move::End,
            _ => Move::Draw,
        }
    }
}

/// What becomes of a script's wishes under tips.
impl<S: SlotSet> MoveSet<S> {
    /// The first of these slots is matched.
    #[inline(always)]
    pub(crate) fn matches(self, wanted: S, filled: S) -> S {
        select_unpredictable(self.has(other::PASS), filled, wanted) - self.slots
    }

    #[inline(always)]
    pub(crate) fn calls(self, is_wanted: bool) -> bool {
        (is_wanted | self.has(other::PASS)) & !self.has(other::CALL)
    }
}

/// A play of the drawn card, on the first slot of each set. Without its effect, the card replaces the own slot, or is
/// discarded if there is none.
#[derive(Clone, Copy)]
pub(crate) struct Play<S> {
    pub effect: bool,
    pub own: S,
    pub theirs: S,
}

impl<S: SlotSet> Play<S> {
    #[inline(always)]
    pub(crate) fn replace(own: S) -> Play<S> {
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
