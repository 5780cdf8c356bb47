//! The last three tricks, solved exactly: with the stock empty, both hands are known.
//!
//! The tree is written out trick by trick, so that it has no branch and also runs in lanes. Six cards are worth at most
//! 64 points, so every margin fits a byte.

use std::hint::select_unpredictable;

use crate::briscola::BriscolaView;
use crate::briscola::rules::trick::Ranked;
use crate::cards::{Card, CardSet};

/// The card that takes the most of the remaining points against best play. The stock must be empty.
#[inline(always)]
pub(crate) fn best_card(view: BriscolaView<'_>) -> Option<Card> {
    // Passed on whole, the view would have to be kept in memory throughout a game.
    best_among(view.playable(), [view.hand(), view.unseen()], view.table(), view.trump())
}

fn best_among(playable: CardSet, [hand, theirs]: [CardSet; 2], led: Option<Card>, face_up: Card) -> Option<Card> {
    let may = |card| playable.contains(card);
    match (hand.len(), led) {
        (3, None) => Some(lead_of_three(hand.first(), theirs.first(), face_up, may).0),
        (2, None) => Some(lead_of_two(hand.first(), theirs.first(), face_up, may).0),
        (3, Some(led)) => Some(reply_of_three(hand.first(), led, theirs.first(), face_up, may).0),
        (2, Some(led)) => Some(reply_of_two(hand.first(), led, theirs.one_of_three(0), face_up, may).0),
        _ => hand.iter().next(),
    }
}

/// A card, and the margin by which its player then leads over all the tricks that are left.
type Line<C> = (C, i8);

/// Says whether a card may be played now. Later in a line, any may.
pub(in crate::briscola) trait May<C>: Fn(C) -> bool {}

impl<C, F: Fn(C) -> bool> May<C> for F {}

#[inline(always)]
fn any<C>(_: C) -> bool {
    true
}

#[inline(always)]
fn line<C: Copy>(card: C, margin: i8, may: &impl May<C>) -> Line<C> {
    (card, select_unpredictable(may(card), margin, i8::MIN))
}

/// Of two equal lines, the later card is played.
#[inline(always)]
fn better<C>(early: Line<C>, late: Line<C>) -> Line<C> {
    (select_unpredictable(late.1 >= early.1, late.0, early.0), early.1.max(late.1))
}

#[inline(always)]
pub(in crate::briscola) fn lead_of_three<C: Ranked>(
    [a, b, c]: [C; 3],
    follower: [C; 3],
    face_up: C,
    may: impl May<C>,
) -> Line<C> {
    let first = line(a, -reply_of_three(follower, a, [b, c], face_up, any).1, &may);
    let second = line(b, -reply_of_three(follower, b, [a, c], face_up, any).1, &may);
    better(better(first, second), line(c, -reply_of_three(follower, c, [a, b], face_up, any).1, &may))
}

/// `leader` is what the opponent holds after its lead.
#[inline(always)]
pub(in crate::briscola) fn reply_of_three<C: Ranked>(
    [a, b, c]: [C; 3],
    led: C,
    leader: [C; 2],
    face_up: C,
    may: impl May<C>,
) -> Line<C> {
    let first = line(a, three_tricks(a, [b, c], led, leader, face_up), &may);
    let second = line(b, three_tricks(b, [a, c], led, leader, face_up), &may);
    better(better(first, second), line(c, three_tricks(c, [a, b], led, leader, face_up), &may))
}

#[inline(always)]
pub(in crate::briscola) fn lead_of_two<C: Ranked>(
    [a, b]: [C; 2],
    follower: [C; 2],
    face_up: C,
    may: impl May<C>,
) -> Line<C> {
    let first = line(a, -reply_of_two(follower, a, b, face_up, any).1, &may);
    better(first, line(b, -reply_of_two(follower, b, a, face_up, any).1, &may))
}

#[inline(always)]
pub(in crate::briscola) fn reply_of_two<C: Ranked>(
    [a, b]: [C; 2],
    led: C,
    leader: C,
    face_up: C,
    may: impl May<C>,
) -> Line<C> {
    let first = line(a, two_tricks(a, b, led, leader, face_up), &may);
    better(first, line(b, two_tricks(b, a, led, leader, face_up), &may))
}

/// The follower's margin after this reply, given what each still holds.
#[inline(always)]
fn three_tricks<C: Ranked>(reply: C, [a, b]: [C; 2], led: C, [x, y]: [C; 2], face_up: C) -> i8 {
    let takes = reply.beats(led, face_up);
    let [a, x] = winner_first(takes, a, x);
    let [b, y] = winner_first(takes, b, y);
    trick_and_rest(takes, reply, led, lead_of_two([a, b], [x, y], face_up, any).1)
}

#[inline(always)]
fn two_tricks<C: Ranked>(reply: C, own: C, led: C, theirs: C, face_up: C) -> i8 {
    let takes = reply.beats(led, face_up);
    let [last_led, last_reply] = winner_first(takes, own, theirs);
    trick_and_rest(takes, reply, led, -trick_and_rest(last_reply.beats(last_led, face_up), last_reply, last_led, 0))
}

#[inline(always)]
fn winner_first<C: Copy>(takes: bool, follower: C, leader: C) -> [C; 2] {
    [select_unpredictable(takes, follower, leader), select_unpredictable(takes, leader, follower)]
}

/// The follower's margin, where `rest` is the margin of the trick's winner over the later tricks.
#[inline(always)]
fn trick_and_rest<C: Ranked>(takes: bool, reply: C, led: C, rest: i8) -> i8 {
    let margin = (reply.points() + led.points()) as i8 + rest;
    select_unpredictable(takes, margin, -margin)
}
