//! Naming, configuring and making bots, the worlds that fit what a seat knows, and advice.

mod advice;
mod params;
mod roster;
mod search;

pub(crate) use advice::Unseen;
pub use advice::{Advice, Analysis, Assumption, Decision, Luck, MAX_SAMPLES, Prospect};
pub(crate) use params::params;
pub use params::{BadBot, Param, Params};
pub use roster::{Entrant, HasBots, Kind, Random, Roster, policy};
pub(crate) use roster::{Origin, Player, SAMPLED_PAIRS, Script, StoredGame};
pub use search::{Appraisal, BadView, Critic, OPINION_INPUTS, Searchable, Worlds};
pub(crate) use search::{Belief, Rollout, leaks, shares, shipped_weights};
