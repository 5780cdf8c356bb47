//! A deck of which only some cards are named, and the others show as they are played.

use super::trick::beats;
use crate::cards::{Card, CardSet, Face};
use crate::game::{BySeat, Seat};

/// As [`Game::fill_deck`](crate::game::Game::fill_deck).
pub(super) fn fill(
    first: Seat,
    faces: &[Face],
    moves: &[Card],
    names: &BySeat<String>,
) -> Result<(Vec<Card>, BySeat<bool>), String> {
    let mut deck = Vec::from_iter(faces.iter().map(|face| face.card()));
    let trump = match deck[..] {
        _ if deck.len() != 40 => return Err(format!("a deck has 40 cards, not {}", deck.len())),
        [.., Some(trump)] => trump,
        _ => return Err("the deck's last card lies face up, so it must be named".into()),
    };
    // These are places in the deck: those that each seat has been given, and those that it still holds.
    let mut given = BySeat::from_fn(|seat| Vec::from_iter(3 * seat.index()..3 * seat.index() + 3));
    let mut held = given.clone();
    let mut mover = first;
    for (at, &card) in moves.iter().enumerate().take(40) {
        let slip = |why: String| format!("in trick {}, {:.40} plays {card}, but {why}", at / 2 + 1, names[mover]);
        if let Some(earlier) = moves[..at].iter().position(|&played| played == card) {
            return Err(slip(format!("it was played in trick {}", earlier / 2 + 1)));
        }
        let place = match deck.iter().position(|&named| named == Some(card)) {
            Some(place) if held[mover].contains(&place) => place,
            Some(place) if held[!mover].contains(&place) => {
                return Err(slip(format!(
                    "{:.40} holds it; check the order of the cards, and the trump",
                    names[!mover]
                )));
            }
            Some(place) => return Err(slip(format!("it is drawn only after trick {}", place / 2 - 2))),
            None => held[mover].iter().copied().find(|&place| deck[place].is_none()).ok_or_else(|| {
                let hand = held[mover].iter().filter_map(|&place| deck[place]).map(|card| card.to_string());
                slip(format!("holds {}", Vec::from_iter(hand).join(" ")))
            })?,
        };
        deck[place] = Some(card);
        held[mover].retain(|&other| other != place);
        mover = mover.other_if(at % 2 == 0 || !beats(card, moves[at - 1], trump.suit()));
        if at % 2 == 1 && at + 6 < deck.len() {
            for (seat, place) in [(mover, at + 5), (!mover, at + 6)] {
                given[seat].push(place);
                held[seat].push(place);
            }
        }
    }
    // One unnamed card is known once it is played.
    let is_guessed =
        |places: Vec<usize>| match Vec::from_iter(places.into_iter().filter(|&at| faces[at] == Face::Down))[..] {
            [] => false,
            [only] => deck[only].is_none(),
            _ => true,
        };
    let guessed = given.map(is_guessed);
    let mut others = (!deck.iter().flatten().copied().collect::<CardSet>()).iter();
    Ok((deck.into_iter().filter_map(|card| card.or_else(|| others.next())).collect(), guessed))
}
