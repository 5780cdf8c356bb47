//! A review of many games, as JSON gives it.

use std::sync::Arc;

use serde::Serialize;

use super::Figures;
use super::rows::Choice;
use crate::ai::HasBots;

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Review<G: HasBots> {
    pub(super) format: u32,
    pub(super) game: &'static str,
    pub games: u64,
    /// Games that were skipped.
    pub unfinished: u64,
    pub repeated: u64,
    /// What a folder's files held besides records of this game.
    pub foreign: u64,
    pub reference: String,
    pub seed: u64,
    /// It is `None` before the first game.
    pub(super) hidden_cards: Option<HiddenCards>,
    /// The name of the fact by which the costs are split.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<&'static str>,
    pub players: Vec<Player<G>>,
}

/// Which cards the opponent held where moves were tried.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum HiddenCards {
    AsDealt,
    Guessed,
    /// It differed from game to game.
    Mixed,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Player<G: HasBots> {
    /// If the games have different rules, it ends in these.
    pub name: String,
    pub rules: G::Rules,
    #[serde(flatten)]
    pub figures: Figures<Example<G>>,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Example<G: HasBots> {
    /// `None` for a record that came from no file.
    pub file: Option<Arc<str>>,
    pub index: u64,
    /// The round and the move's number in it, with a full stop between them.
    #[serde(rename = "move")]
    pub place: String,
    pub played: G::Move,
    pub reference: G::Move,
    /// What this one move cost.
    pub cost: f64,
    #[serde(skip)]
    pub(super) choice: Choice<G>,
}

impl<G: HasBots> Example<G> {
    /// What the mover knew.
    pub fn view(&self) -> G::View<'_> {
        self.choice.view()
    }
}
