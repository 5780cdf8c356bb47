//! A finished game against a bot, whose cards a friend may play against the same level.

use engine::cards::{Card, Deck};
use engine::support::text::hex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::scene::Ending;

/// It is stored with its table.
#[derive(Serialize, Deserialize)]
pub struct Challenge {
    pub name: String,
    pub result: Ending,
    /// The deck of each round. A match that lasts longer gets fresh ones.
    pub decks: Vec<Vec<Card>>,
    /// That game's number in the history.
    #[serde(default)]
    pub of: Option<i64>,
    /// How often the player has had these cards before.
    #[serde(default)]
    pub earlier_tries: u32,
}

impl Challenge {
    pub fn deck(&self, round: usize) -> Option<Deck> {
        Deck::try_from(&self.decks.get(round)?[..]).ok()
    }
}

/// What a challenge's link holds: the game's row, and proof that its record was known. The record's ID would give the
/// cards away, and cannot be had from this.
pub fn key(number: i64, id: &str) -> String {
    format!("{number}-{}", hex(&Sha256::digest(format!("challenge {id}"))[..16]))
}

pub fn number_in(key: &str) -> Option<i64> {
    key.split_once('-')?.0.parse().ok()
}
