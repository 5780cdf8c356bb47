use crate::ai::params;
use crate::cactus::rules::{LOOK, SPY, SWAP};
use crate::cactus::{Cactus, CactusView, Knowledge, Move, Phase, Slot, Slots, value};
use crate::cards::{BotRng, Card};
use crate::game::{Bot, Forfeit, View};

params! {
    /// Plays each drawn card for the best expected lead, and calls once that lead is enough. Weights are in points.
    pub struct Heuristic {
        /// It calls when it expects to lead by this much
        call_lead = 6.0, -20.0..=40.0;
        /// How much less of a lead it needs with each turn of the round
        impatience = 0.5, 0.0..=3.0;
        /// What each of its own unknown cards adds to the lead that it needs
        call_doubt = 0.0, -5.0..=5.0;
        /// What it is worth to know one more of its own cards
        own_knowledge = 1.0, -3.0..=6.0;
        /// What it is worth to know one more of the opponent's cards
        spy_knowledge = 0.3, -3.0..=6.0;
        /// The value of a card that the opponent has seen and kept, as a share of the mean unseen card
        kept_share = 0.7, 0.0..=1.5;
        /// How much a point handed to the opponent by a swap counts beside a point shed
        swap_harm = 0.8, 0.0..=2.0;
        /// How much it avoids a discard that the opponent is known to match, per point of that card
        gift_fear = 0.5, 0.0..=2.0;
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
    fn or_better(self, other: Option<Choice>) -> Choice {
        other.filter(|other| other.gain > self.gain).unwrap_or(self)
    }
}

impl Heuristic {
    #[inline]
    fn play(&self, view: CactusView<'_>, drawn: Card) -> Move {
        let (own, theirs, mean) = (view.own(), view.theirs(), view.unseen_mean());
        if let Some(mv) = landing_on_limit(view, drawn) {
            return mv;
        }
        // Knowledge and the pile matter only while there are turns to come.
        let future = f32::from(view.caller().is_none());
        let gift = |value: u8| future * self.gift_fear * f32::from(value) * f32::from(opponent_matches(theirs, value));
        let (kept, thrown) = (f32::from(value(drawn)), -gift(value(drawn)));

        let may_discard = view.rules().free_discard || own.filled().is_empty();
        let discard = Choice { mv: Move::Discard, gain: if may_discard { thrown } else { f32::NEG_INFINITY } };
        let known = own
            .highest()
            .map(|(slot, high)| Choice { mv: Move::Replace(slot), gain: f32::from(high) - kept - gift(high) });
        let learnt = future * self.own_knowledge;
        let unknown = own.unknown().first().map(|slot| Choice { mv: Move::Replace(slot), gain: mean - kept + learnt });

        let peer = |field: Knowledge, mv: fn(Slot) -> Move, worth: f32| {
            let gain = thrown + worth * f32::from(!field.unknown().is_empty());
            field.unknown().or(field.filled()).first().map(|slot| Choice { mv: mv(slot), gain })
        };
        let effect = match drawn.number() {
            SPY => peer(theirs, Move::Spy, future * self.spy_knowledge),
            LOOK => peer(own, Move::Look, learnt),
            SWAP => self.swap(own, theirs, mean).map(|swap| Choice { gain: swap.gain + thrown, ..swap }),
            _ => None,
        };
        discard.or_better(known).or_better(unknown).or_better(effect).mv
    }

    /// The own card that is likely the highest, for the opponent's that is likely the lowest.
    fn swap(&self, own: Knowledge, theirs: Knowledge, mean: f32) -> Option<Choice> {
        let sure = |(slot, value): (Slot, u8)| (slot, f32::from(value));
        let guess = |slots: Slots, value: f32| slots.first().map(|slot| (slot, value));
        let by_value = |a: &(Slot, f32), b: &(Slot, f32)| a.1.total_cmp(&b.1);
        let chosen = theirs.unknown() & theirs.known_to_opponent();
        let givable = [own.highest().map(sure), guess(own.unknown(), mean)];
        let takable =
            [theirs.lowest().map(sure), guess(chosen, self.kept_share * mean), guess(theirs.unknown() - chosen, mean)];
        let (own, given) = givable.into_iter().flatten().max_by(by_value)?;
        let (theirs, taken) = takable.into_iter().flatten().min_by(by_value)?;
        Some(Choice { mv: Move::Swap { own, theirs }, gain: (given - taken) * (1.0 + self.swap_harm) })
    }

    #[inline]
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
    #[inline]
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
