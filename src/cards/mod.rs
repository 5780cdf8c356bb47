//! The Italian 40-card deck: cards, sets of cards and seeded shuffling.

mod card;
mod deck;
mod placed;
mod rng;
mod set;
mod stock;

pub use card::{BadNotation, Card, Suit};
pub use deck::{BadDeck, Deck};
pub use rng::BotRng;
pub use set::CardSet;

pub(crate) use card::{Named, serde_as_text};
pub(crate) use placed::Placed;
pub(crate) use rng::{fresh_seed, os_key, shuffle};
pub(crate) use stock::Stock;
