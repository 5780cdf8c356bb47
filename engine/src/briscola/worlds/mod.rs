//! From a seat's view to the deals that fit it.

pub(super) mod endgame;
pub(super) mod history;
pub(super) mod recalled;
pub(super) mod written;

use arrayvec::ArrayVec;

use self::history::{DRAWS, FACE_UP, History, Whereabouts, check_open_cards};
use super::Trick;
use super::{Briscola, BriscolaView, Description};
use crate::cards::{BotRng, Card, CardSet, Placed};
use crate::game::{BySeat, Round, Seat, View};
use crate::support::json::agree;

pub(super) fn witness(view: Description) -> Result<(Seat, Vec<Round<Briscola>>), String> {
    let Description { seat, hand, trump, table, stock, points, tricks } = view;
    let played: Vec<Card> = tricks.iter().flat_map(|trick| trick.cards).chain(table).collect();
    let leader = seat.other_if(table.is_some());
    let history = History { first: tricks.first().map_or(leader, |trick| trick.leader), trump, played: &played };
    check_cards(history, &hand)?;
    check_tricks(history, &tricks)?;
    if history.leader() != leader {
        let number = tricks.len();
        let winner = history.leader();
        return Err(match table {
            Some(led) => format!("seat {winner} took trick {number}, so seat {leader} cannot have led {led}"),
            None => format!("seat {winner} took trick {number} and leads, so seat {seat} is not to move"),
        });
    }
    agree("stock", &stock, &(2 * DRAWS.saturating_sub(tricks.len())))?;
    agree("points", &points, &history.points().map(u16::from))?;
    Ok((seat, vec![round_of(history, seat, &hand)?]))
}

pub(super) fn redeal(round: &mut Round<Briscola>, view: BriscolaView<'_>, rng: &mut BotRng) {
    let history = History { first: round.first, trump: view.trump(), played: &round.moves };
    let other = !view.seat();
    let unseen = view.unseen().without(view.trump()).shuffled(rng);
    let mut places = history.places_of(other).into_iter().filter(|&place| place != FACE_UP);
    let mut held: ArrayVec<usize, 3> = places.by_ref().take(3).collect();
    let deck = round.deck.cards_mut();
    // A card that the opponent played may have been any of those that it held.
    for card in history.played_by(other).into_iter().filter(|&card| card != view.trump()) {
        deck[held.remove(rng.below(held.len()))] = card;
        held.extend(places.next());
    }
    for (place, card) in held.into_iter().chain(40 - view.stock()..FACE_UP).zip(unseen) {
        deck[place] = card;
    }
}

/// Refuses a card that is named twice, and a mover's hand of the wrong size.
pub(super) fn check_cards(history: History<'_>, hand: &[Card]) -> Result<(), String> {
    let mut placed = Placed::new();
    let (tricks, open) = history.played.as_chunks::<2>();
    for (at, &card) in tricks.as_flattened().iter().enumerate() {
        placed.put(card, Whereabouts::Trick(at / 2))?;
    }
    check_open_cards(&mut placed, tricks.len(), hand, open.first().copied(), history.trump)
}

/// A round with this history in which `seat` holds `hand`.
pub(super) fn round_of(history: History<'_>, seat: Seat, hand: &[Card]) -> Result<Round<Briscola>, String> {
    history.round(BySeat::from_fn(|of| if of == seat { hand.iter().copied().collect() } else { CardSet::EMPTY }))
}

fn check_tricks(history: History<'_>, stated: &[Trick]) -> Result<(), String> {
    for ((number, stated), Trick { leader, cards: [led, reply], winner }) in (1..).zip(stated).zip(history.tricks()) {
        if stated.leader != leader {
            return Err(format!("trick {number} is led by seat {}, but seat {leader} took the one before", !leader));
        }
        if stated.winner != winner {
            let verb = if winner == leader { "does not take" } else { "takes" };
            let why = format!("{reply} {verb} {led} with {} face up", history.trump);
            return Err(format!("the winner of trick {number} is seat {winner}, not seat {}: {why}", !winner));
        }
    }
    Ok(())
}
