//! Cactus as a beginner plays it.

use std::hint::select_unpredictable;

use super::judgement::{Judgement, Play};
use crate::cactus::judging::facts::Outlook;
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::move_set::{MoveSet, other};
use crate::cactus::rules::{LOOK, SPY, SWAP};
use crate::cactus::{Cactus, CactusView, Move};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit};

/// Matches when sure, uses 6 and 7 on unknown cards and 8 on a known gain, and otherwise replaces its first unknown
/// card or else its highest. It calls once it knows half its cards, rounded down, and they add up to 5 or less.
///
/// It is a fixed yardstick: its play must never change.
#[derive(Clone, Copy, Default)]
pub struct Novice;

impl Judgement for Novice {
    #[inline(always)]
    fn play<F: FieldOutlook>(&self, outlook: Outlook<F>, ruled_out: MoveSet<F::Slots>) -> Play<F::Slots> {
        let Outlook { own, theirs, drawn, .. } = outlook;
        let replaceable = own.without(ruled_out.slots);
        let replaced = replaceable.unknown().or(replaceable.highest().0);
        let ((highest, high), (lowest, low)) = (own.highest(), theirs.lowest());
        let spies = (drawn == SPY) & !theirs.unknown().is_empty() & !ruled_out.has(other::SPY);
        let looks = (drawn == LOOK) & !own.unknown().is_empty() & !ruled_out.has(other::LOOK);
        let gains = !highest.is_empty() & !lowest.is_empty() & (high > low);
        let swaps = (drawn == SWAP) & gains & !ruled_out.has(other::HIGHEST_FOR_LOWEST);
        Play {
            effect: spies | looks | swaps,
            own: select_unpredictable(looks, own.unknown(), select_unpredictable(swaps, highest, replaced)),
            theirs: select_unpredictable(spies, theirs.unknown(), lowest),
        }
    }

    #[inline(always)]
    fn calls<F: FieldOutlook>(&self, Outlook { own, .. }: Outlook<F>) -> bool {
        (own.known().count() >= own.filled().count() / 2) & (own.known_total() <= 5)
    }
}

impl Bot<Cactus> for Novice {
    #[inline(always)]
    fn choose(&mut self, view: CactusView<'_>, _rng: &mut BotRng) -> Result<Move, Forfeit> {
        Ok(self.next_move(view))
    }
}
