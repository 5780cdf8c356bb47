//! Cactus as a beginner plays it.

use std::hint::select_unpredictable;

use super::judgement::{Judgement, Play};
use crate::cactus::judging::facts::Outlook;
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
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
    fn play<F: FieldOutlook>(&self, Outlook { own, theirs, drawn, .. }: Outlook<F>) -> Play<F::Slots> {
        let (highest, high) = own.highest();
        let replaced = own.unknown().or(highest);
        match drawn {
            SPY => Play { effect: !theirs.unknown().is_empty(), own: replaced, theirs: theirs.unknown() },
            LOOK => Play { effect: !own.unknown().is_empty(), own: replaced, theirs: F::Slots::EMPTY },
            SWAP => {
                let (lowest, low) = theirs.lowest();
                let effect = !highest.is_empty() & !lowest.is_empty() & (high > low);
                Play { effect, own: select_unpredictable(effect, highest, replaced), theirs: lowest }
            }
            _ => Play::replace(replaced),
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
