//! The last three tricks, solved exactly: with the stock empty, both hands are known.
//!
//! Hands are arrays whose length the compiler knows, so the whole tree unrolls without a branch.

use std::hint::select_unpredictable;

use crate::briscola::{BriscolaView, beats, points};
use crate::cards::{Card, CardSet, Suit};

/// The card that takes the most of the remaining points against best play. The stock must be empty.
pub fn best_card(view: BriscolaView<'_>) -> Option<Card> {
    match view.hand().len() {
        3 => best_of::<3, _>(view),
        2 => best_of::<2, _>(view),
        _ => view.hand().iter().next(),
    }
}

fn best_of<const N: usize, Rest: Hand>(view: BriscolaView<'_>) -> Option<Card>
where
    [Card; N]: Hand<Rest = Rest>,
{
    let trump = view.trump().suit();
    let choices = <[Card; N]>::of(view.hand()).choices();
    let best = match view.table() {
        Some(led) => choices.max_by_key(|&(card, rest)| -trick(led, Rest::of(view.unseen()), card, rest, trump)),
        None => choices.max_by_key(|&(card, rest)| lead(card, rest, <[Card; N]>::of(view.unseen()), trump)),
    };
    best.map(|(card, _)| card)
}

trait Hand: Copy {
    type Rest: Hand;

    fn of(cards: CardSet) -> Self;

    /// Each card, with what is left after it.
    fn choices(self) -> impl Iterator<Item = (Card, Self::Rest)>;

    /// The leader's margin over all remaining tricks.
    #[inline]
    fn margin(self, follower: Self, trump: Suit) -> i32 {
        self.choices().map(|(led, rest)| lead(led, rest, follower, trump)).fold(i32::MIN, i32::max)
    }
}

macro_rules! hand_of {
    ($size:literal) => {
        impl Hand for [Card; $size] {
            type Rest = [Card; $size - 1];

            #[inline]
            fn of(cards: CardSet) -> Self {
                std::array::from_fn(|place| cards.one_of_three(place))
            }

            #[inline]
            fn choices(self) -> impl Iterator<Item = (Card, Self::Rest)> {
                (0..$size).map(move |at| (self[at], std::array::from_fn(|next| self[next + usize::from(next >= at)])))
            }
        }
    };
}
hand_of!(1);
hand_of!(2);
hand_of!(3);

impl Hand for [Card; 0] {
    type Rest = Self;

    fn of(_: CardSet) -> Self {
        []
    }

    fn choices(self) -> impl Iterator<Item = (Card, Self)> {
        std::iter::empty()
    }

    #[inline]
    fn margin(self, _: Self, _: Suit) -> i32 {
        0
    }
}

/// The leader's margin after this lead and the best reply.
#[inline]
fn lead<H: Hand>(led: Card, leader: H::Rest, follower: H, trump: Suit) -> i32 {
    follower.choices().map(|(reply, rest)| trick(led, leader, reply, rest, trump)).fold(i32::MAX, i32::min)
}

/// The leader's margin over this trick and the rest, given what each still holds after it.
#[inline]
fn trick<H: Hand>(led: Card, leader: H, reply: Card, follower: H, trump: Suit) -> i32 {
    let lost = beats(reply, led, trump);
    let (winner, loser) = select_unpredictable(lost, (follower, leader), (leader, follower));
    let margin = i32::from(points(led) + points(reply)) + winner.margin(loser, trump);
    select_unpredictable(lost, -margin, margin)
}
