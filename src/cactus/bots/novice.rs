use crate::cactus::rules::{LOOK, SPY, SWAP};
use crate::cactus::{Cactus, CactusView, Move, Phase, Slot};
use crate::cards::{BotRng, Card};
use crate::game::{Bot, Forfeit};

/// Matches when sure, uses 6 and 7 on unknown cards and 8 on a known gain, and otherwise replaces its first unknown
/// card or else its highest. It calls once it knows half its cards, rounded down, and they add up to 5 or less.
///
/// It is a fixed yardstick: its play must never change.
#[derive(Clone)]
pub struct Novice;

impl Bot<Cactus> for Novice {
    #[inline(always)]
    fn choose(&mut self, view: CactusView<'_>, _rng: &mut BotRng) -> Result<Move, Forfeit> {
        let own = view.own();
        let ready = || own.known().len() >= own.filled().len() / 2 && own.known_total() <= 5;
        Ok(match (view.phase(), view.drawn()) {
            (_, Some(drawn)) => play(view, drawn),
            (Phase::Peek, _) => Move::Peek(Slot::FIRST_TWO[0], Slot::FIRST_TWO[1]),
            (Phase::Start, _) => view.sure_matches().first().map_or(Move::Draw, Move::Match),
            (Phase::Finish, _) if ready() => Move::Cactus,
            (Phase::Finish, _) => Move::End,
            _ => Move::Draw,
        })
    }
}

#[inline]
fn play(view: CactusView<'_>, drawn: Card) -> Move {
    let (own, theirs) = (view.own(), view.theirs());
    let effect = match drawn.number() {
        SPY => theirs.unknown().first().map(Move::Spy),
        LOOK => own.unknown().first().map(Move::Look),
        SWAP => match own.highest().zip(theirs.lowest()) {
            Some(((own, given), (theirs, taken))) if given > taken => Some(Move::Swap { own, theirs }),
            _ => None,
        },
        _ => None,
    };
    let replacement = own.unknown().first().or(own.highest().map(|(slot, _)| slot)).map(Move::Replace);
    effect.or(replacement).unwrap_or(Move::Discard)
}
