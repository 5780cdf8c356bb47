//! The Italian 40-card deck: cards, sets of cards and seeded shuffling.

mod card;
mod deck;
mod placed;
mod rng;
mod set;
mod stock;

pub use card::{BadNotation, Card, Suit};
pub use card::{Face, Named};
pub use deck::{BadDeck, Deck};
pub(crate) use placed::Placed;
pub use rng::BotRng;
pub(crate) use rng::shuffle;
pub use rng::{fresh_seed, os_key};
pub use set::CardSet;
pub(crate) use stock::Stock;
