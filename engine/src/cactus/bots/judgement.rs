//! What a script decides, in terms that fit both a view and a lane. So each script's judgement is written once.

use crate::cactus::judging::facts::Outlook;
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::{LOOK, SPY};
use crate::cactus::{CactusView, Move, Phase, Slot, Slots, value};

/// The two choices in which scripts differ. All of them peek at their first two cards, and match only when sure.
///
/// The lanes stay in vector registers only while these methods inline whole, and use no table and no loop.
pub(crate) trait Judgement {
    /// What to do with the drawn card.
    fn play<F: FieldOutlook>(&self, outlook: Outlook<F>) -> Play<F::Slots>;

    /// Whether to end the turn by calling Cactus.
    fn calls<F: FieldOutlook>(&self, outlook: Outlook<F>) -> bool;

    #[inline(always)]
    fn next_move(&self, view: CactusView<'_>) -> Move {
        match view.phase() {
            Phase::Peek => Move::Peek(Slot::FIRST_TWO[0], Slot::FIRST_TWO[1]),
            Phase::Start => view.sure_matches().first().map_or(Move::Draw, Move::Match),
            Phase::Play if let Some(drawn) = view.drawn().map(value) => self.play(Outlook::of(view)).into_move(drawn),
            Phase::Finish if self.calls(Outlook::of(view)) => Move::Cactus,
            Phase::Finish => Move::End,
            _ => Move::Draw,
        }
    }
}

/// A play of the drawn card, on the first slot of each set. Without its effect, the card replaces the own slot, or is
/// discarded if there is none.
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
