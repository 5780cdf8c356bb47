//! Briscola in words.

use super::{Briscola, Event, Rules, points};
use crate::cards::Card;
use crate::game::{BySeat, Seat};
use crate::lang::{Lang, tr};
use crate::scene::Narrate;

impl Narrate for Briscola {
    fn describe(_rules: &Rules, _lang: Lang) -> String {
        "Briscola".into()
    }

    fn narrate(event: Event, names: &BySeat<String>, lang: Lang) -> String {
        match event {
            Event::Deal { first, trump, .. } => tr!(
                lang,
                "Trumps are {}: {} lies face up. {} leads.",
                "La briscola è {}: in tavola c'è {}. Apre {}.",
                lang.suit(trump.suit()),
                lang.the_card(trump),
                names[first],
            ),
            Event::Lead { seat, card } => {
                tr!(lang, "{} leads {}.", "{} apre con {}.", names[seat], lang.the_card(card))
            }
            Event::Trick { seat, card, led, winner, .. } => tr!(
                lang,
                "{} plays {}. {} takes {} points.",
                "{} gioca {}. {} prende {} punti.",
                names[seat],
                lang.the_card(card),
                names[winner],
                points(led) + points(card),
            ),
        }
    }

    fn holding(&self, seat: Seat) -> Vec<Card> {
        self.hand(seat).iter().collect()
    }
}
