//! The sets of cards in a hand that tips choose from. Each has a bit for each of the three places.

use std::hint::select_unpredictable;

use crate::briscola::bots::Novice;
use crate::briscola::judging::facts::Outlook;
use crate::briscola::rules::trick::Ranked;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Set {
    Hand,
    Plain,
    Trump,
    Safe,
    Blank,
    Court,
    Three,
    Ace,
    Heavy,
    Taking,
    Ducking,
    /// The first of three sets each, which have the cards below or above the one in each place.
    Below,
    Above = Set::Below as isize + 3,
}

pub(in crate::briscola) const SETS: usize = Set::Above as usize + 3;

#[inline(always)]
fn places(holds: impl Fn(usize) -> bool) -> u8 {
    let bit = |place: usize| select_unpredictable(holds(place), 1_u8 << place, 0);
    bit(0) | bit(1) | bit(2)
}

/// In the order of [`Set`]. Only the hand itself leaves out the places that the last two tricks lack.
#[inline(always)]
pub(in crate::briscola) fn of<C: Ranked>(
    outlook @ Outlook { hand, led, face_up, tricks, .. }: Outlook<C>,
) -> [u8; SETS] {
    let trump = places(|place| hand[place].is_trump(face_up));
    let taking = places(|place| led.is_some_and(|led| hand[place].beats(led, face_up)));
    let from = |strength| places(|place| hand[place].strength() >= strength);
    let (scoring, heavy, ace) = (from(5), from(8), from(9));
    let unseen = outlook.heavies_unseen();
    let safe = places(
        #[inline(always)]
        |place| unseen & hand[place].heavies_above() == 0,
    );
    let ranks = [
        Novice::cost(hand[0], None, face_up),
        Novice::cost(hand[1], None, face_up),
        Novice::cost(hand[2], None, face_up),
    ];
    let below = |own: usize| places(|other| ranks[other] < ranks[own]);
    let above = |own: usize| places(|other| ranks[other] > ranks[own]);
    [
        places(|place| tricks + (place as u8) < 20),
        !trump,
        trump,
        safe & !trump,
        !scoring,
        scoring ^ heavy,
        heavy ^ ace,
        ace,
        heavy,
        taking,
        !taking,
        below(0),
        below(1),
        below(2),
        above(0),
        above(1),
        above(2),
    ]
}
