//! The heading of an experiment's report.

use engine::sim::{Summary, rules_in_words};
use engine::support::text::{counted, printable};
use serde::Serialize;
use serde_json::Value;

/// What the runs of one experiment have in common.
#[derive(Serialize)]
pub struct Heading {
    format: u32,
    pub version: String,
    pub game: String,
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

    /// The same for an experiment that counts its games in all.
    pub fn with_games(self, games: u64) -> Heading {
        Heading { games, ..self }
    }

    /// One line, in which `work` tells what was done with the games.
    pub fn caption(&self, work: impl FnOnce(String) -> String) -> String {
        let rules = rules_in_words(&self.rules);
        let work = work(counted(self.games, "game"));
        printable(&format!("{}{rules}: {work}, seed {}", self.game, self.seed))
    }
}
