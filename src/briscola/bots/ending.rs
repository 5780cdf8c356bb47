//! The last three tricks, solved exactly: with the stock empty, both hands are known.

use crate::briscola::{BriscolaView, beats, points};
use crate::cards::{Card, CardSet, Suit};

/// The card that takes the most of the remaining points against best play. The stock must be empty.
pub fn best_card(view: BriscolaView<'_>) -> Option<Card> {
    let (hand, other, trump) = (view.hand(), view.unseen(), view.trump().suit());
    hand.iter().max_by_key(|&card| match view.table() {
        Some(led) => -trick(led, other, card, hand.without(card), trump),
        None => lead(card, hand.without(card), other, trump),
    })
}

/// The leader's margin over this trick and the rest, given what each still holds after it.
#[inline]
fn trick(led: Card, leader: CardSet, reply: Card, follower: CardSet, trump: Suit) -> i32 {
    let stake = i32::from(points(led) + points(reply));
    let (sign, winner, loser) = if beats(reply, led, trump) { (-1, follower, leader) } else { (1, leader, follower) };
    sign * (stake + margin(winner, loser, trump))
}

#[inline]
fn lead(led: Card, leader: CardSet, follower: CardSet, trump: Suit) -> i32 {
    follower.iter().map(|reply| trick(led, leader, reply, follower.without(reply), trump)).min().unwrap_or(0)
}

fn margin(leader: CardSet, follower: CardSet, trump: Suit) -> i32 {
    leader.iter().map(|led| lead(led, leader.without(led), follower, trump)).max().unwrap_or(0)
}
