//! Cactus's hand-written strategy.

use std::hint::select_unpredictable;

use super::judgement::{Judgement, Play};
use crate::ai::params;
use crate::cactus::judging::facts::{Headroom, Outlook};
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::move_set::{MoveSet, other};
use crate::cactus::rules::{LOOK, SPY, SWAP};
use crate::cactus::{Cactus, CactusView, Move};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit};

params! {
    /// Plays each drawn card for the best expected lead, and calls once that lead is enough.
    pub struct Heuristic {
        /// It calls when it expects to lead by this much
        call_lead = 0.7, -20.0..=40.0;
        /// How much less of a lead it needs with each turn of the round
        impatience = 0.2, 0.0..=3.0;
        /// What each of its own unknown cards adds to the lead that it needs
        call_doubt = 0.0, -5.0..=5.0;
        /// What it is worth to know one more of its own cards
        own_knowledge = 4.5, -3.0..=10.0;
        /// What it is worth to know one more of the opponent's cards
        spy_knowledge = 0.3, -3.0..=6.0;
        /// The value of a card that the opponent has seen and kept, as a share of the mean unseen card
        kept_share = 0.5, 0.0..=1.5;
        /// How much a point handed to the opponent by a swap counts beside a point shed
        swap_harm = 0.8, 0.0..=2.0;
        /// How much it avoids a discard that the opponent is known to match, per point of that card
        gift_fear = 0.5, 0.0..=2.0;
        /// The chance that it still remembers one of its cards a turn later; squared for the opponent's cards
        memory = 1.0, 0.0..=1.0, held;
    }
}

/// The first of some slots and what it is worth, which is minus infinity if there is none.
#[inline(always)]
fn first_of<S: SlotSet>(slots: S, worth: f32) -> (S, f32) {
    (slots, slots.worth_if_any(worth))
}

#[inline(always)]
fn greater<S: SlotSet>(one: (S, f32), other: (S, f32)) -> (S, f32) {
    (select_unpredictable(other.1 > one.1, other.0, one.0), if other.1 > one.1 { other.1 } else { one.1 })
}

impl Heuristic {
    /// The own card that is likely the highest, the opponent's that is likely the lowest, and the gain of swapping them.
    /// Under tips it gives the best card that it may, and then takes the best that it may take for that one.
    #[inline(always)]
    fn swap<F: FieldOutlook>(&self, outlook: Outlook<F>, ruled_out: MoveSet<F::Slots>) -> (F::Slots, F::Slots, f32) {
        use other::{HIGHEST_FOR_LOWEST, HIGHEST_FOR_UNKNOWN, UNKNOWN_FOR_LOWEST, UNKNOWN_FOR_UNKNOWN};
        let Outlook { own, theirs, unseen_mean: mean, .. } = outlook;
        let ((highest, high), (lowest, low)) = (own.highest(), theirs.lowest());
        let highest = highest.when(!ruled_out.has(HIGHEST_FOR_LOWEST | HIGHEST_FOR_UNKNOWN));
        let blind = own.unknown().when(!ruled_out.has(UNKNOWN_FOR_LOWEST | UNKNOWN_FOR_UNKNOWN));
        let (own, given) = greater(first_of(highest, high.into()), first_of(blind, mean));

        let is_blind = !(own & blind).is_empty();
        let may = |if_known, if_blind| ruled_out.others & select_unpredictable(is_blind, if_blind, if_known) == 0;
        let lowest = lowest.when(may(HIGHEST_FOR_LOWEST, UNKNOWN_FOR_LOWEST));
        let unknown = theirs.unknown().when(may(HIGHEST_FOR_UNKNOWN, UNKNOWN_FOR_UNKNOWN));
        let kept = unknown & theirs.known_to_opponent();
        let guessed = greater(first_of(kept, -self.kept_share * mean), first_of(unknown - kept, -mean));
        let (theirs, taken) = greater(first_of(lowest, -f32::from(low)), guessed);
        (own, theirs, (given + taken) * (1.0 + self.swap_harm))
    }
}

impl Judgement for Heuristic {
    #[inline(always)]
    fn play<F: FieldOutlook>(&self, outlook: Outlook<F>, ruled_out: MoveSet<F::Slots>) -> Play<F::Slots> {
        let Outlook { own, theirs, drawn, unseen_mean: mean, .. } = outlook;
        let landing = landing_on_limit(outlook) - ruled_out.slots;
        if !landing.is_empty() {
            return Play::replace(landing);
        }
        // Knowledge and the pile matter only while there are turns to come.
        let future = f32::from(!outlook.called);
        let gift = |value: u8, matched: bool| future * self.gift_fear * f32::from(value * u8::from(matched));
        let thrown = -gift(drawn, opponent_matches(theirs, drawn));
        let learnt = future * self.own_knowledge;

        let replaceable = own.without(ruled_out.slots);
        let (highest, high) = replaceable.highest();
        let shed_highest = f32::from(high) - gift(high, opponent_matches(theirs, high));
        let (replaced, shed) = greater(first_of(highest, shed_highest), first_of(replaceable.unknown(), mean + learnt));
        let mut best = (replaced, shed - f32::from(drawn));
        if (outlook.rules.free_discard | own.filled().is_empty()) & !ruled_out.has(other::PASS) {
            best = greater(best, (F::Slots::EMPTY, thrown));
        }

        let (mine, yours, gain) = match drawn {
            SPY => {
                let (slots, gain) = peer(theirs, future * self.spy_knowledge);
                (F::Slots::EMPTY, slots, gain)
            }
            LOOK => {
                let (slots, gain) = peer(own, learnt);
                (slots, F::Slots::EMPTY, gain)
            }
            SWAP => self.swap(outlook, ruled_out),
            _ => return Play::replace(best.0),
        };
        let is_ruled_out =
            ((drawn == SPY) & ruled_out.has(other::SPY)) | ((drawn == LOOK) & ruled_out.has(other::LOOK));
        let effect = (gain + thrown > best.1) & !is_ruled_out;
        Play { effect, own: select_unpredictable(effect, mine, best.0), theirs: yours }
    }

    #[inline(always)]
    fn calls<F: FieldOutlook>(&self, outlook: Outlook<F>) -> bool {
        let Outlook { own, theirs, unseen_mean: mean, .. } = outlook;
        let doubts = f32::from(own.unknown().count());
        let hidden = f32::from(theirs.unknown().count());
        let kept = f32::from((theirs.unknown() & theirs.known_to_opponent()).count());
        let mine = f32::from(own.known_total()) + doubts * mean;
        let rival = f32::from(theirs.known_total()) + (hidden - kept * (1.0 - self.kept_share)) * mean;
        let needed = self.call_lead + self.call_doubt * doubts - self.impatience * f32::from(outlook.turns);
        let leads = rival - mine >= needed;
        let Some(room) = outlook.room else { return leads };

        let my_room = f32::from(room.own);
        let their_room = f32::from(room.theirs);
        if (mine > my_room) & (rival <= their_room) {
            // Showing the cards now would lose the match, so it plays on while a better field may come.
            return outlook.turns >= 40;
        }
        let lands = aims_at_limit(own, room) & (own.known_total() == room.own);
        lands | (rival - their_room >= (mine - my_room).max(0.0) + needed.max(0.0)) | leads
    }
}

/// The card to look at in a field: an unknown one, unless knowing it is worth less than nothing.
#[inline(always)]
fn peer<F: FieldOutlook>(field: F, worth: f32) -> (F::Slots, f32) {
    greater(first_of(field.known(), 0.0), first_of(field.unknown(), worth))
}

#[inline(always)]
fn opponent_matches<F: FieldOutlook>(theirs: F, value: u8) -> bool {
    !(theirs.holding(value) & theirs.known_to_opponent()).is_empty()
}

#[inline(always)]
fn aims_at_limit<F: FieldOutlook>(own: F, room: Headroom) -> bool {
    own.unknown().is_empty() & room.halving_pays
}

/// The slots where the drawn card would put the total exactly on the limit, so that it is halved.
#[inline(always)]
fn landing_on_limit<F: FieldOutlook>(Outlook { own, drawn, room, .. }: Outlook<F>) -> F::Slots {
    let Some(room) = room else { return F::Slots::EMPTY };
    let with_drawn = own.known_total() + drawn;
    if aims_at_limit(own, room) & (with_drawn >= room.own) {
        own.holding(with_drawn - room.own)
    } else {
        F::Slots::EMPTY
    }
}

impl Bot<Cactus> for Heuristic {
    #[inline(always)]
    fn choose(&mut self, view: CactusView<'_>, _rng: &mut BotRng) -> Result<Move, Forfeit> {
        Ok(self.next_move(view))
    }
}
