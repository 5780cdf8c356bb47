//! The names that people give cards, in English and Italian.

use engine::cards::{Card, Named, Suit};

use super::input::words;

pub const FILLERS: [&str; 11] = ["play", "lead", "the", "of", "gioca", "gioco", "il", "l", "la", "di", "carta"];
const RANKS: [&[&str]; 10] = [
    &["1", "a", "ace", "asso", "one", "uno"],
    &["2", "two", "due"],
    &["3", "three", "tre"],
    &["4", "four", "quattro"],
    &["5", "five", "cinque"],
    &["6", "six", "sei"],
    &["7", "seven", "sette"],
    &["8", "knave", "jack", "fante", "donna"],
    &["9", "knight", "horse", "cavallo"],
    &["10", "king", "re"],
];
const SUITS: [&[&str]; 4] = [
    &["c", "cups", "cup", "coppe", "coppa"],
    &["d", "coins", "coin", "denari", "denaro", "ori"],
    &["b", "batons", "baton", "clubs", "bastoni", "bastone"],
    &["s", "swords", "sword", "spade", "spada"],
];

pub fn number_of(word: &str) -> Option<u8> {
    (1..).zip(RANKS).find(|(_, names)| names.contains(&word)).map(|(number, _)| number)
}

pub fn suit_of(word: &str) -> Option<Suit> {
    Suit::ALL.into_iter().zip(SUITS).find(|(_, names)| names.contains(&word)).map(|(suit, _)| suit)
}

/// The cards in a text such as `1d, tre di coppe ? 7`.
pub fn read_list(text: &str) -> Result<Vec<Named>, String> {
    let mut list = Vec::new();
    for word in words(&text.replace('?', " ? ")).iter().filter(|word| !FILLERS.contains(&word.as_str())) {
        match (number_of(word), suit_of(word), list.last()) {
            _ if word == "?" => list.push(Named::Unknown),
            (Some(number), ..) => list.push(Named::Number(number)),
            (_, Some(suit), Some(&Named::Number(number))) => {
                list.pop();
                list.extend(Card::new(number, suit).map(Named::Card));
            }
            (_, Some(_), _) => return Err(format!("the suit {word:?} has no rank before it")),
            _ => {
                return Err(format!(
                    "{:?} is no rank or suit; write cards as 1d, 10s or \"ace of coins\"",
                    format!("{word:.40}")
                ));
            }
        }
    }
    Ok(list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_alike_however_it_is_typed() {
        let [ace, king] = ["1d", "10s"].map(|card| Named::Card(card.parse().unwrap()));
        for text in [
            "1d 10s ? 7",
            "1D,10S,?,7",
            "1d10s?7",
            "l'asso di denari, re di spade, ?, sette",
            "ace of coins King of swords ? 7",
        ] {
            assert_eq!(read_list(text), Ok(vec![ace, king, Named::Unknown, Named::Number(7)]), "{text}");
        }
        assert!(["11d", "d", "1d d", "0", "7x"].iter().all(|text| read_list(text).is_err()));
    }
}
