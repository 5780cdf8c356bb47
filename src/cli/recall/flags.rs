//! What every game's flags for a position have in common.

use engine::ai::HasBots;
use engine::cards::Named;
use engine::game::Record;
use engine::judge::Decision;

use crate::lang::Lang;
use crate::terminal::card_names::read_list;

/// The flags that describe a position from memory. Their group is named `recall`.
pub trait Recall<G: HasBots>: clap::Args {
    /// The end of the help of `advise`.
    const EXAMPLES: &str;

    /// The position, or why there is no such position.
    fn decision(&self, rules: G::Rules) -> Result<Decision<G>, String>;

    /// A position in words, so that a slip in typing it can be seen.
    fn describe(view: G::View<'_>, lang: Lang) -> String;
}

/// The cards in the values of a flag.
pub fn named(flag: &str, values: &[String]) -> Result<Vec<Named>, String> {
    read_list(&values.join(" ")).map_err(|why| format!("--{flag}: {why}"))
}

pub fn at_most_one<T>(flag: &str, mut cards: Vec<T>) -> Result<Option<T>, String> {
    if cards.len() > 1 { Err(format!("--{flag} takes one card, not {}", cards.len())) } else { Ok(cards.pop()) }
}

/// Your number and then the opponent's, written as `23 14`, `23-14` or `23,14`.
pub fn pair<T: std::str::FromStr>(flag: &str, values: &[String]) -> Result<Option<[T; 2]>, String> {
    let text = values.join(" ");
    let numbers = text.split([' ', '-', ',', ':']).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    match numbers.collect::<Option<Vec<T>>>().and_then(|numbers| numbers.try_into().ok()) {
        None if !values.is_empty() => Err(format!("--{flag} takes your points and then the opponent's, such as 23 14")),
        pair => Ok(pair),
    }
}

/// The flags that give a whole game as a player wrote it down. Their group is named `written`.
pub trait Write<G: HasBots>: clap::Args {
    /// The game, if any of the flags is given.
    fn record(&self, _lang: Lang) -> Result<Option<Record<G>>, String> {
        Ok(None)
    }
}
