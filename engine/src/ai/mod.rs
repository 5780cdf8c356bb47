//! Naming, configuring and making bots, and the worlds that fit what a seat knows.

mod params;
mod roster;
mod search;

pub(crate) use params::params;
pub use params::{BadBot, Param, Params};
pub use roster::{Entrant, HasBots, Kind, Random, Roster, policy};
pub(crate) use roster::{Origin, Player, SAMPLED_PAIRS, Script, Scripted, StoredGame, Strategy};
pub(crate) use search::OPINION_INPUTS;
pub use search::{Appraisal, BadView, Critic, Searchable, Worlds};
pub(crate) use search::{Belief, Leaf, Rollout, Trial, World, leaks, shares, shipped_weights, try_moves};
