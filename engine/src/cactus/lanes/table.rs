//! The rules of a turn, in one lane.

use std::hint::select_unpredictable;

use super::field::{Field, Four, Held};
use crate::cactus::bots::judgement::Play;
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::{LOOK, SPY, SWAP, mean_of_rest};

/// The top of an empty pile, which no card matches.
pub(crate) const NO_CARD: u8 = u8::MAX;

/// The cards as the mover has them. Those outside the fields are values.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub own: Field,
    pub theirs: Field,
    pub drawn: Option<u8>,
    pub top: u8,
    pub pile_size: u8,
    pub pile_total: u8,
}

impl Table {
    /// Puts the first of these slots on the pile, whose top it must match.
    #[inline(always)]
    pub(crate) fn discard_match(&mut self, slots: Four) {
        let matched = slots.first();
        self.own.clear(matched);
        self.pile_total += select_unpredictable(matched.is_empty(), 0, self.top);
        self.pile_size += u8::from(!matched.is_empty());
    }

    /// Plays the drawn card, and says whether that was a swap.
    #[inline(always)]
    pub(crate) fn play(&mut self, play: Play<Four>, slips: impl Fn(usize, usize) -> bool) -> bool {
        let Table { own, theirs, .. } = self;
        let drawn = self.drawn.take().unwrap_or(0);
        let mine = play.own.first();
        let yours = play.theirs.first();
        let swaps = play.effect & (drawn == SWAP);
        let given = own.held(mine);
        let taken = theirs.held(yours).slipping(slips(0, 0), slips(1, 0));
        own.put(mine.when(swaps | !play.effect), Held::either(swaps, taken, Held::drawn(drawn)));
        theirs.put(yours.when(swaps), given.slipping(slips(0, 1), slips(1, 1)));
        own.show(mine.when(play.effect & (drawn == LOOK)));
        theirs.show(yours.when(play.effect & (drawn == SPY)));
        self.top = select_unpredictable(play.effect | mine.is_empty(), drawn, given.value);
        self.pile_size += 1;
        self.pile_total += self.top;
        swaps
    }

    #[inline(always)]
    pub(crate) fn unseen_mean(self) -> f32 {
        let Table { own, theirs, drawn, .. } = self;
        let count = self.pile_size + u8::from(drawn.is_some()) + own.known().count() + theirs.known().count();
        mean_of_rest(count, self.pile_total + drawn.unwrap_or(0) + own.known_total() + theirs.known_total())
    }
}
