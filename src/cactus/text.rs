//! Cactus in words.

use super::{Cactus, Event, Rules, Slots, value};
use crate::cards::Card;
use crate::game::{BySeat, Seat};
use crate::lang::{Lang, tr};
use crate::scene::Narrate;

/// A card in a sentence, with its value where the name does not tell it.
pub fn valued(card: Card, lang: Lang) -> String {
    let name = lang.the_card(card);
    if (2..=7).contains(&card.number()) { name } else { format!("{name} ({})", value(card)) }
}

impl Narrate for Cactus {
    fn describe(rules: &Rules, lang: Lang) -> String {
        let house = if rules.free_discard { tr!(lang, ", free discard", ", scarto libero") } else { String::new() };
        match rules.limit {
            Some(limit) => tr!(lang, "Cactus, match to {}{house}", "Cactus, partita a {}{house}", limit.get()),
            None => tr!(lang, "Cactus, single round{house}", "Cactus, mano singola{house}"),
        }
    }

    fn narrate(event: Event, names: &BySeat<String>, lang: Lang) -> String {
        let the = |card| valued(card, lang);
        let seeing = |card: Option<Card>| card.map_or(String::new(), |card| format!(": {}", the(card)));
        let reshuffle = |happened| match happened {
            true => {
                tr!(lang, " The pile was shuffled into a new stock.", " Gli scarti, rimescolati, sono il nuovo mazzo.")
            }
            false => String::new(),
        };
        let (seat, deed) = match event {
            Event::Deal { first } => (first, tr!(lang, "starts the round.", "comincia la mano.")),
            Event::Peek { seat, slots: [a, b], cards } => {
                let seen = cards.map_or(String::new(), |[a, b]| tr!(lang, ": {} and {}", ": {} e {}", the(a), the(b)));
                (seat, tr!(lang, "peeks at cards {a} and {b}{seen}.", "sbircia le carte {a} e {b}{seen}."))
            }
            Event::Match { seat, slot, discarded } => {
                (seat, tr!(lang, "matches card {slot}, {}.", "abbina la carta {slot}, {}.", the(discarded)))
            }
            Event::Mismatch { seat, slot, card, penalty, reshuffled } => {
                let penalty = penalty
                    .map_or(String::new(), |slot| tr!(lang, " Penalty: card {slot}.", " Penalità: la carta {slot}."));
                let after = reshuffle(reshuffled) + &penalty;
                (
                    seat,
                    tr!(
                        lang,
                        "fails to match card {slot}, {}.{after}",
                        "sbaglia ad abbinare la carta {slot}, {}.{after}",
                        the(card)
                    ),
                )
            }
            Event::Draw { seat, card, reshuffled } => {
                let card = card.map_or_else(|| tr!(lang, "a card", "una carta"), the);
                (seat, tr!(lang, "draws {card}.{}", "pesca {card}.{}", reshuffle(reshuffled)))
            }
            Event::Replace { seat, slot, discarded } => (
                seat,
                tr!(
                    lang,
                    "replaces card {slot} and discards {}.",
                    "sostituisce la carta {slot} e scarta {}.",
                    the(discarded)
                ),
            ),
            Event::Spy { seat, slot, seen, .. } => {
                let (owner, seen) = (&names[!seat], seeing(seen));
                (
                    seat,
                    tr!(
                        lang,
                        "uses a 6 to spy on {owner}'s card {slot}{seen}.",
                        "usa un 6 e spia la carta {slot} di {owner}{seen}."
                    ),
                )
            }
            Event::Look { seat, slot, seen, .. } => (
                seat,
                tr!(
                    lang,
                    "uses a 7 to look at their own card {slot}{}.",
                    "usa un 7 e guarda la propria carta {slot}{}.",
                    seeing(seen)
                ),
            ),
            Event::Swap { seat, own, theirs, .. } => (
                seat,
                tr!(
                    lang,
                    "uses an 8 to swap their card {own} with {}'s card {theirs}.",
                    "usa un 8 e scambia la propria carta {own} con la {theirs} di {}.",
                    names[!seat]
                ),
            ),
            Event::Discard { seat, discarded } => (seat, tr!(lang, "discards {}.", "scarta {}.", the(discarded))),
            Event::End { seat } => (seat, tr!(lang, "ends the turn.", "passa il turno.")),
            Event::Cactus { seat } => (seat, tr!(lang, "calls Cactus!", "chiama Cactus!")),
        };
        format!("{} {deed}", names[seat])
    }

    fn holding(&self, seat: Seat) -> Vec<Card> {
        Slots::ALL.iter().filter_map(|slot| self.card(seat, slot)).collect()
    }
}
