use crate::cards::Card;
use crate::game::{BySeat, Game, Seat};
use crate::lang::Lang;

/// Telling a game in words.
pub trait Narrate: Game {
    /// The game and its rules in a few words.
    fn describe(rules: &Self::Rules, lang: Lang) -> String;

    /// An event in a sentence or two. It names only the cards that the event holds.
    fn narrate(event: Self::Event, names: &BySeat<String>, lang: Lang) -> String;

    /// The cards that a seat holds, whoever knows them.
    fn holding(&self, seat: Seat) -> Vec<Card>;
}
