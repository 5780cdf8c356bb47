//! A review as `review --json` prints it. Figures are shares of a win for one game, and intervals are 95 %.

use std::sync::Arc;

use serde::Serialize;

use crate::ai::{Decision, HasBots};

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Review<G: HasBots> {
    pub(super) format: u32,
    pub(super) game: &'static str,
    pub games: u64,
    /// Games that were skipped.
    pub unfinished: u64,
    /// What a folder's files held besides records of this game.
    pub foreign: u64,
    pub reference: String,
    pub seed: u64,
    pub hidden_cards: HiddenCards,
    /// In the order in which they first appear.
    pub players: Vec<Player<G>>,
}

/// Which cards the opponent holds where a move is judged.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HiddenCards {
    /// Those that it had, which makes the mean over many games exact.
    AsDealt,
    /// Any that the mover could not rule out, so that no move is blamed for what nobody could know.
    Guessed,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Player<G: HasBots> {
    /// If the games have different rules, it ends in these.
    pub name: String,
    pub rules: G::Rules,
    pub games: u64,
    pub score: f64,
    pub score_ci: [f64; 2],
    pub luck: f64,
    pub luck_ci: [f64; 2],
    /// The score less the luck.
    pub adjusted: f64,
    pub adjusted_ci: [f64; 2],
    pub cost: f64,
    pub cost_ci: [f64; 2],
    /// The costliest comes first.
    pub leaks: Vec<Leak<G>>,
    /// From the first games to the latest. It is empty for the games of a simulation, which have no order in time.
    pub trend: Vec<Period>,
}

/// The part of a player's cost that comes from one kind of decision.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Leak<G: HasBots> {
    pub kind: &'static str,
    #[serde(skip)]
    pub kind_in_italian: &'static str,
    pub times: u64,
    pub cost: f64,
    pub cost_ci: [f64; 2],
    /// The worst comes first.
    pub examples: Vec<Example<G>>,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Example<G: HasBots> {
    /// `None` for a record that came from no file.
    pub file: Option<Arc<str>>,
    pub index: u64,
    /// As `advise --move` takes it.
    #[serde(rename = "move")]
    pub place: String,
    pub played: G::Move,
    pub reference: G::Move,
    /// What this one move cost.
    pub cost: f64,
    #[serde(skip)]
    pub decision: Decision<G>,
}

/// Some consecutive games of a player's.
#[derive(Serialize)]
pub struct Period {
    pub games: u64,
    pub adjusted: f64,
    pub adjusted_ci: [f64; 2],
    pub cost: f64,
    pub cost_ci: [f64; 2],
}
