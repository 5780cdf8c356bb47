//! A real game as a player wrote it down. The player is seat 0, and without a hand so is whoever led first.

use super::history::{DRAWS, FACE_UP, History, Whereabouts};
use crate::briscola::{Briscola, Rules};
use crate::cards::{Card, Face, Placed};
use crate::game::{BySeat, Gaps, Record, Round, Seat};

pub struct Written {
    pub trump: Card,
    /// The cards that the player was dealt and those that it drew, if they were noted.
    pub hand: Vec<Card>,
    pub drew: Vec<Card>,
    /// In the order played.
    pub tricks: Vec<Card>,
}

impl Written {
    pub fn record(self, players: BySeat<String>) -> Result<Record<Briscola>, String> {
        let Written { trump, hand, drew, tricks } = self;
        if !matches!(hand.len(), 0 | 3) {
            return Err(format!("a hand is dealt 3 cards, not {}", hand.len()));
        }
        let first = Seat::Zero.other_if(!hand.is_empty() && tricks.first().is_some_and(|led| !hand.contains(led)));
        let places = History { first, trump, played: &tricks[..tricks.len().min(40)] }.places_of(Seat::Zero);
        let mut deck = [Face::Down; 40];
        let mut placed = Placed::new();
        placed.put(trump, Whereabouts::FaceUp)?;
        deck[FACE_UP] = Face::Up(trump);
        // The last draw is checked below, since any slip in the tricks may change who gets the face-up card.
        let face_down = drew.strip_suffix(&[trump]).unwrap_or(&drew);
        for (nth, (&card, &place)) in hand.iter().chain(face_down).zip(&places).enumerate() {
            if place != FACE_UP {
                placed.put(card, nth.checked_sub(3).map_or(Whereabouts::Hand, Whereabouts::Drawn))?;
                deck[place] = Face::Up(card);
            }
        }
        let mut played = Placed::new();
        for (at, &card) in tricks.iter().enumerate() {
            played.put(card, Whereabouts::Trick(at / 2))?;
        }
        // A missing card shifts the rest, so the first trick that fails is a clue to where it belongs.
        let filled = Gaps::fill::<Briscola>(first, &deck, &tricks, &players);
        if tricks.len() % 2 == 1 {
            let unplayed = (!played.cards()).iter().next().filter(|_| tricks.len() == 39);
            let clues = unplayed.map(|card| format!("{card} is missing")).into_iter().chain(filled.err());
            let clues = String::from_iter(clues.map(|clue| format!("; {clue}")));
            return Err(format!("a trick has two cards, so a game cannot have {} cards{clues}", tricks.len()));
        }
        let (deck, gaps) = filled?;
        let draws = places.len() - 3;
        // The last draw may be left out, since it shows in the tricks.
        if !drew.is_empty() && drew.len() != draws && (face_down.len(), draws) != (DRAWS - 1, DRAWS) {
            return Err(format!("in {} tricks a player draws {draws} cards, not {}", tricks.len() / 2, drew.len()));
        }
        if let Some(&last) = drew.get(DRAWS - 1).filter(|&&last| last != deck.cards()[places[DRAWS + 2]]) {
            return Err(format!(
                "the loser of trick {DRAWS} draws the face-up {trump}, so {last} cannot be the last draw"
            ));
        }
        Ok(Record::of_rounds(&Rules {}, players, vec![Round { gaps, ..Round::new(first, deck, tricks) }]))
    }
}
