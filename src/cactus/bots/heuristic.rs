use std::hint::select_unpredictable;

use super::forgetful::Forgetful;
use crate::ai::{Player, Script, params};
use crate::cactus::rules::{LOOK, SPY, SWAP};
use crate::cactus::{Cactus, CactusView, Knowledge, Move, Phase, Slot, Slots, value};
use crate::cards::{BotRng, Card};
use crate::game::{Bot, Forfeit, View};

params! {
    /// Plays each drawn card for the best expected lead, and calls once that lead is enough. Weights are in points.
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
        memory = 1.0, 0.0..=1.0;
    }
}

/// A move, and the lead that it is expected to gain.
#[derive(Clone, Copy)]
struct Choice {
    mv: Move,
    gain: f32,
}

impl Choice {
    #[inline]
    fn or_better(self, other: Choice) -> Choice {
        select_unpredictable(other.gain > self.gain, other, self)
    }
}

/// The first of some slots and what it is worth, or a worth of minus infinity if there is none. The cards decide
/// which options exist, so a branch on that would often be mispredicted.
#[inline]
fn first_of(slots: Slots, worth: f32) -> (Slot, f32) {
    // From a constant, the compiler would make a branch again.
    static PENALTY: [f32; 2] = [0.0, f32::NEG_INFINITY];
    (slots.first_or_last(), worth + PENALTY[usize::from(slots.is_empty())])
}

#[inline]
fn greater(one: (Slot, f32), other: (Slot, f32)) -> (Slot, f32) {
    select_unpredictable(other.1 > one.1, other, one)
}

impl Heuristic {
    pub(super) fn into_player(self) -> Player<Cactus> {
        match self.memory {
            1.0 => Script::Heuristic(self).into(),
            memory => Player::Boxed(Box::new(Forgetful::new(self, memory))),
        }
    }

    #[inline(always)]
    fn play(&self, view: CactusView<'_>, drawn: Card) -> Move {
        let (own, theirs, mean) = (view.own(), view.theirs(), view.unseen_mean());
        if let Some(mv) = landing_on_limit(view, drawn) {
            return mv;
        }
        // Knowledge and the pile matter only while there are turns to come.
        let future = f32::from(view.caller().is_none());
        let gift = |value: u8| future * self.gift_fear * f32::from(value * u8::from(opponent_matches(theirs, value)));
        let (thrown, learnt) = (-gift(value(drawn)), future * self.own_knowledge);

        let (highest, high) = own.highest_slots();
        let (slot, shed) =
            greater(first_of(highest, f32::from(high) - gift(high)), first_of(own.unknown(), mean + learnt));
        let mut best = Choice { mv: Move::Replace(slot), gain: shed - f32::from(value(drawn)) };
        if view.rules().free_discard || own.filled().is_empty() {
            best = best.or_better(Choice { mv: Move::Discard, gain: thrown });
        }

        let peer = |field: Knowledge, mv: fn(Slot) -> Move, worth: f32| {
            let (slot, gain) = greater(first_of(field.known(), 0.0), first_of(field.unknown(), worth));
            Choice { mv: mv(slot), gain }
        };
        let effect = match drawn.number() {
            SPY => peer(theirs, Move::Spy, future * self.spy_knowledge),
            LOOK => peer(own, Move::Look, learnt),
            SWAP => self.swap(own, theirs, mean),
            _ => return best.mv,
        };
        best.or_better(Choice { gain: effect.gain + thrown, ..effect }).mv
    }

    /// The own card that is likely the highest, for the opponent's that is likely the lowest.
    #[inline]
    fn swap(&self, own: Knowledge, theirs: Knowledge, mean: f32) -> Choice {
        let ((highest, high), (lowest, low)) = (own.highest_slots(), theirs.lowest_slots());
        let kept = theirs.unknown() & theirs.known_to_opponent();
        let guessed = greater(first_of(kept, -self.kept_share * mean), first_of(theirs.unknown() - kept, -mean));
        let (own, given) = greater(first_of(highest, high.into()), first_of(own.unknown(), mean));
        let (theirs, taken) = greater(first_of(lowest, -f32::from(low)), guessed);
        Choice { mv: Move::Swap { own, theirs }, gain: (given + taken) * (1.0 + self.swap_harm) }
    }

    #[inline(always)]
    fn calls(&self, view: CactusView<'_>) -> bool {
        let (own, theirs, mean) = (view.own(), view.theirs(), view.unseen_mean());
        let doubts = own.unknown().len() as f32;
        let kept = (theirs.unknown() & theirs.known_to_opponent()).len() as f32;
        let mine = f32::from(own.known_total()) + doubts * mean;
        let other =
            f32::from(theirs.known_total()) + (theirs.unknown().len() as f32 - kept * (1.0 - self.kept_share)) * mean;
        let needed = self.call_lead + self.call_doubt * doubts - self.impatience * view.turns() as f32;
        let Some(limit) = view.rules().limit else { return other - mine >= needed };

        let room = view.totals().map(|total| f32::from(limit.get() - total));
        let (my_room, their_room) = (room[view.seat()], room[!view.seat()]);
        if mine > my_room && other <= their_room {
            // Showing the cards now would lose the match, so it plays on while a better field may come.
            return view.turns() >= 40;
        }
        on_limit(view) || other - their_room >= (mine - my_room).max(0.0) + needed.max(0.0) || other - mine >= needed
    }
}

#[inline]
fn opponent_matches(theirs: Knowledge, value: u8) -> bool {
    !(theirs.holding(value) & theirs.known_to_opponent()).is_empty()
}

/// How many points the own field lacks to put the total exactly on the limit, if every card of it is known.
#[inline]
fn short_of_limit(view: CactusView<'_>) -> Option<i32> {
    let (limit, own) = (view.rules().limit?, view.own());
    let total = view.totals()[view.seat()];
    // Halving pays only if it ends below where the total stands now.
    let pays = own.unknown().is_empty() && limit.get() / 2 <= total;
    pays.then(|| i32::from(limit.get() - total) - i32::from(own.known_total()))
}

#[inline]
fn on_limit(view: CactusView<'_>) -> bool {
    short_of_limit(view) == Some(0)
}

/// The replacement that puts the total exactly on the limit, where it is halved.
#[inline]
fn landing_on_limit(view: CactusView<'_>, drawn: Card) -> Option<Move> {
    let replaced = u8::try_from(i32::from(value(drawn)) - short_of_limit(view)?).ok()?;
    view.own().holding(replaced).first().map(Move::Replace)
}

impl Bot<Cactus> for Heuristic {
    #[inline(always)]
    fn choose(&mut self, view: CactusView<'_>, _rng: &mut BotRng) -> Result<Move, Forfeit> {
        Ok(match (view.phase(), view.drawn()) {
            (_, Some(drawn)) => self.play(view, drawn),
            (Phase::Peek, _) => Move::Peek(Slot::FIRST_TWO[0], Slot::FIRST_TWO[1]),
            (Phase::Start, _) => view.sure_matches().first().map_or(Move::Draw, Move::Match),
            (Phase::Finish, _) if self.calls(view) => Move::Cactus,
            (Phase::Finish, _) => Move::End,
            _ => Move::Draw,
        })
    }
}
