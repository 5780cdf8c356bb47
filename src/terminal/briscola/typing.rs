//! Naming a card of the hand.

use engine::cards::Card;

use crate::lang::{Lang, tr};
use crate::terminal::card_names::{FILLERS, number_of, suit_of};

/// A card by its position, by its name, or by as much of the name as tells it from the others.
pub fn read_card(words: &[String], places: &[Option<Card>], lang: Lang) -> Result<Card, String> {
    let words: Vec<&str> = words.iter().map(String::as_str).filter(|word| !FILLERS.contains(word)).collect();
    // A greater number can only be that of a card.
    if let [word] = words[..]
        && let Ok(place @ ..=3) = word.parse::<usize>()
    {
        let card = places.get(place.wrapping_sub(1)).copied().flatten();
        return card
            .ok_or_else(|| tr!(lang, "You have no card in place {place}.", "Non hai una carta al posto {place}."));
    }
    let hand: Vec<Card> = places.iter().flatten().copied().collect();
    let fits = |card: Card, word: &str| number_of(word) == Some(card.number()) || suit_of(word) == Some(card.suit());
    let named = |&card: &Card| !words.is_empty() && words.iter().all(|word| fits(card, word));
    let among = |cards: &[Card]| cards.iter().copied().filter(named).collect::<Vec<_>>();
    match (&among(&hand)[..], &among(&Card::ALL)[..]) {
        (&[card], _) => Ok(card),
        ([], []) => Err(tr!(
            lang,
            "That is not a card. Try its place, or a name such as \"ace of cups\".",
            "Non è una carta. Prova il suo posto, o un nome come \"asso di coppe\"."
        )),
        ([], _) => Err(tr!(lang, "You hold no such card.", "Non hai questa carta in mano.")),
        _ => Err(tr!(lang, "That fits more than one of your cards.", "Corrisponde a più di una delle tue carte.")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terminal::input::words;

    fn read(line: &str) -> Result<String, String> {
        let hand = ["1c", "3c", "10s"].map(|card| card.parse().ok());
        read_card(&words(line), &hand, Lang::En).map(|card| card.to_string())
    }

    #[test]
    fn a_card_has_many_names() {
        for line in ["1", "1c", "1 C", "asso di coppe", "L'Asso", "play the ace of cups", "ace"] {
            assert_eq!(read(line).as_deref(), Ok("1c"), "{line}");
        }
        assert_eq!(read("3").as_deref(), Ok("10s"));
        assert_eq!(read("10").as_deref(), Ok("10s"));
        assert_eq!(read("spade").as_deref(), Ok("10s"));
    }

    #[test]
    fn each_mistake_has_its_own_reason() {
        for (line, reason) in
            [("0", "place"), ("4", "no such"), ("coppe", "more than one"), ("2d", "no such"), ("the", "not a card")]
        {
            assert!(read(line).unwrap_err().contains(reason), "{line}");
        }
    }
}
