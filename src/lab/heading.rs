use serde::Serialize;
use serde_json::Value;

use crate::sim::{Summary, rules_in_words};
use crate::text::{counted, printable};

/// What the runs of one experiment have in common.
#[derive(Serialize)]
pub struct Heading {
    format: u32,
    version: String,
    game: String,
    rules: Value,
    seed: u64,
    /// The games of each run.
    games: u64,
}

impl Heading {
    pub fn of(run: &Summary) -> Heading {
        let Summary { version, game, rules, seed, games, .. } = run.clone();
        Heading { format: 1, version, game, rules, seed, games }
    }

    /// One line that says `who` played, and how much in each `run`.
    pub fn caption(&self, who: &str, run: &str) -> String {
        let (game, rules, games) = (&self.game, rules_in_words(&self.rules), counted(self.games, "game"));
        printable(&format!("{game}{rules}: {who}, {games} a {run}, seed {}", self.seed))
    }
}
