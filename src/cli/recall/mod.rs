//! A position typed from memory, for `advise`.

mod briscola;
mod cactus;

pub use briscola::BriscolaRecall;
pub use cactus::CactusRecall;
use engine::cards::Named;

use crate::terminal::card_names::read_list;

/// The cards in the values of a flag.
fn named(flag: &str, values: &[String]) -> Result<Vec<Named>, String> {
    read_list(&values.join(" ")).map_err(|why| format!("--{flag}: {why}"))
}

fn at_most_one<T>(flag: &str, mut cards: Vec<T>) -> Result<Option<T>, String> {
    if cards.len() > 1 { Err(format!("--{flag} takes one card, not {}", cards.len())) } else { Ok(cards.pop()) }
}

/// Your number and then the opponent's, written as `23 14`, `23-14` or `23,14`.
fn pair<T: std::str::FromStr>(flag: &str, values: &[String]) -> Result<Option<[T; 2]>, String> {
    let text = values.join(" ");
    let numbers = text.split([' ', '-', ',', ':']).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    match numbers.collect::<Option<Vec<T>>>().and_then(|numbers| numbers.try_into().ok()) {
        None if !values.is_empty() => Err(format!("--{flag} takes your points and then the opponent's, such as 23 14")),
        pair => Ok(pair),
    }
}
