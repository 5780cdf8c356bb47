//! The sets of moves that tips choose from.

use std::hint::select_unpredictable;

use crate::cactus::judging::facts::Outlook;
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::move_set::{MoveSet, other};
use crate::cactus::rules::{LOOK, SPY, SWAP};

/// The three choices of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    Start,
    Play,
    Finish,
}

impl Moment {
    pub(super) const ALL: [Moment; 3] = [Moment::Start, Moment::Play, Moment::Finish];
}

/// The sets after the first, which has every legal move. Each matches or replaces some slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Set {
    Nothing = 1,
    Filled,
    Unknown,
    /// Those that surely match at the start of a turn, and the highest once a card is drawn.
    Best,
    ToLimit,
}

pub(crate) const SETS: usize = Set::ToLimit as usize + 1;

/// In the order of [`Set`]. At the start of a turn, the pile must have a card.
#[inline(always)]
pub(crate) fn of<F: FieldOutlook>(outlook: Outlook<F>, moment: Moment) -> [MoveSet<F::Slots>; SETS] {
    let (own, none) = (outlook.own, F::Slots::EMPTY);
    let (filled, others, best, to_limit) = match moment {
        Moment::Start => (own.filled(), other::PASS, own.holding(outlook.top), none),
        Moment::Play => (own.filled(), other_plays(outlook), own.highest().0, to_limit(outlook)),
        Moment::Finish => (none, other::PASS | other::CALL, none, none),
    };
    let on = |slots| MoveSet { slots, others: 0 };
    [MoveSet { slots: filled, others }, on(none), on(filled), on(own.unknown()), on(best), on(to_limit)]
}

/// What can be done with the drawn card, besides replacing.
#[inline(always)]
fn other_plays<F: FieldOutlook>(Outlook { own, theirs, drawn, rules, .. }: Outlook<F>) -> u8 {
    let only_if = |condition, moves| select_unpredictable(condition, moves, 0);
    let pair = |given: F::Slots, taken: F::Slots, swap| only_if(!given.is_empty() & !taken.is_empty(), swap);
    let swaps = pair(own.known(), theirs.known(), other::HIGHEST_FOR_LOWEST)
        | pair(own.known(), theirs.unknown(), other::HIGHEST_FOR_UNKNOWN)
        | pair(own.unknown(), theirs.known(), other::UNKNOWN_FOR_LOWEST)
        | pair(own.unknown(), theirs.unknown(), other::UNKNOWN_FOR_UNKNOWN)
        | pair(own.known() - own.highest().0, theirs.filled(), other::ODD_SWAP)
        | pair(own.filled(), theirs.known() - theirs.lowest().0, other::ODD_SWAP);
    only_if(rules.free_discard | own.filled().is_empty(), other::PASS)
        | only_if((drawn == LOOK) & !own.filled().is_empty(), other::LOOK)
        | only_if((drawn == SPY) & !theirs.filled().is_empty(), other::SPY)
        | only_if(drawn == SWAP, swaps)
}

/// The slots where the drawn card would leave a field that is known to put the total exactly on the limit.
#[inline(always)]
fn to_limit<F: FieldOutlook>(outlook: Outlook<F>) -> F::Slots {
    let Outlook { own, drawn, room, .. } = outlook;
    let Some(room) = room else { return F::Slots::EMPTY };
    let with_drawn = own.known_total() + drawn;
    let known =
        own.holding(with_drawn.wrapping_sub(room.own)).when(own.unknown().is_empty() & (with_drawn >= room.own));
    known | own.unknown().when((own.unknown().count() == 1) & (with_drawn == room.own))
}
