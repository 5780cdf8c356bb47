//! The plainest play of Cactus.

use std::hint::select_unpredictable;

use super::judgement::{Judgement, Play};
use crate::cactus::judging::facts::Outlook;
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::move_set::{MoveSet, other};
use crate::cactus::rules::{LOOK, SPY};
use crate::cactus::{Cactus, CactusView, Move};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit};

/// Replaces its highest known card, or else an unknown one. It does anything else only where tips leave it no choice.
#[derive(Clone, Copy, Default)]
pub struct Plain;

impl Judgement for Plain {
    const MATCHES: bool = false;

    #[inline(always)]
    fn play<F: FieldOutlook>(&self, outlook: Outlook<F>, ruled_out: MoveSet<F::Slots>) -> Play<F::Slots> {
        let Outlook { own, theirs, drawn, .. } = outlook;
        let replaceable = own.without(ruled_out.slots);
        let replaced = replaceable.highest().0.or(replaceable.unknown());
        let effect = replaced.is_empty() & ruled_out.has(other::PASS);
        let (given, taken) = first_swap(own, theirs, ruled_out);
        let mine = select_unpredictable(drawn == LOOK, own.unknown().or(own.filled()), given);
        let yours = select_unpredictable(drawn == SPY, theirs.unknown().or(theirs.filled()), taken);
        Play { effect, own: select_unpredictable(effect, mine, replaced), theirs: yours }
    }

    #[inline(always)]
    fn calls<F: FieldOutlook>(&self, _: Outlook<F>) -> bool {
        false
    }
}

#[inline(always)]
fn first_swap<F: FieldOutlook>(own: F, theirs: F, ruled_out: MoveSet<F::Slots>) -> (F::Slots, F::Slots) {
    let open = !ruled_out.others & other::SWAPS;
    let is_among = |swaps: u8| open & open.wrapping_neg() & swaps != 0;
    let (highest, lowest) = (own.highest().0, theirs.lowest().0);
    let given =
        select_unpredictable(is_among(other::HIGHEST_FOR_LOWEST | other::HIGHEST_FOR_UNKNOWN), highest, own.unknown());
    let taken =
        select_unpredictable(is_among(other::HIGHEST_FOR_LOWEST | other::UNKNOWN_FOR_LOWEST), lowest, theirs.unknown());
    let (odd_own, odd_theirs) = (own.known() - highest, theirs.known() - lowest);
    let is_odd = is_among(other::ODD_SWAP);
    (
        select_unpredictable(is_odd, odd_own.or(own.filled()), given),
        select_unpredictable(is_odd, odd_theirs.or(theirs.filled()), taken),
    )
}

impl Bot<Cactus> for Plain {
    #[inline(always)]
    fn choose(&mut self, view: CactusView<'_>, _rng: &mut BotRng) -> Result<Move, Forfeit> {
        Ok(self.next_move(view))
    }
}
