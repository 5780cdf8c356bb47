//! The last tricks of a game as a game of their own, which is small enough to be solved.

use std::str::FromStr;

use crate::briscola::worlds::history::{DRAWS, History, Whereabouts};
use crate::briscola::{Briscola, Rules};
use crate::cards::{Card, CardSet, Placed};
use crate::game::{BySeat, Record, Seat};

/// Before fewer finished tricks there are too many deals to list.
const LEAST_TRICKS: usize = 14;

/// What both seats know at the start of a late trick, with every pair of hands that fits it.
///
/// It is written as the face-up card and then the cards played, in order, with `-` or spaces between them. Seat 0 led the
/// first trick.
#[derive(Clone, Debug)]
pub struct Endgame {
    trump: Card,
    played: Vec<Card>,
    /// The pairs of hands, all equally likely.
    pub deals: Vec<BySeat<CardSet>>,
}

impl Endgame {
    /// The game up to here, with these hands.
    pub fn record(&self, hands: BySeat<CardSet>) -> Record<Briscola> {
        let round = History { first: Seat::Zero, trump: self.trump, played: &self.played }.round(hands);
        Record::of_rounds(&Rules {}, BySeat::unnamed(), vec![round.expect("the hands are of unplayed cards")])
    }

    /// The place in `deals` of the hands that a game had here, if it came this way.
    pub fn deal_in(&self, record: &Record<Briscola>) -> Option<usize> {
        let round = record.rounds().first()?;
        let so_far = record.first_moves(self.played.len());
        let hands = BySeat::from_fn(|seat| so_far.game().hand(seat));
        let came_this_way =
            round.first == Seat::Zero && record.game().trump() == self.trump && round.moves.starts_with(&self.played);
        self.deals.iter().position(|&deal| came_this_way && deal == hands)
    }
}

impl FromStr for Endgame {
    type Err = String;

    fn from_str(text: &str) -> Result<Endgame, String> {
        let cards = text.split(['-', ' ']).filter(|word| !word.is_empty()).map(Card::from_str);
        let mut played: Vec<Card> = cards.collect::<Result<_, _>>().map_err(|cause| cause.to_string())?;
        if played.len().is_multiple_of(2) || !(LEAST_TRICKS..DRAWS).contains(&(played.len() / 2)) {
            let count = played.len();
            return Err(format!(
                "an endgame is the face-up card and the cards of 14, 15 or 16 tricks, not {count} cards"
            ));
        }
        let trump = played.remove(0);
        let mut placed = Placed::new();
        for (at, &card) in played.iter().enumerate() {
            placed.put(card, Whereabouts::Trick(at / 2))?;
        }
        placed.put(trump, Whereabouts::FaceUp)?;
        let hidden = !placed.cards();
        let with = |zero: CardSet| (hidden - zero).subsets(3).into_iter().map(move |one| BySeat([zero, one]));
        Ok(Endgame { trump, played, deals: hidden.subsets(3).into_iter().flat_map(with).collect() })
    }
}
