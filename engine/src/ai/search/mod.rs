//! The worlds that fit what a seat knows, and the bots that think with them or with a network.

mod belief;
mod champion;
mod critic;
mod determinized;
mod policy;
mod rollout;
mod searchable;
mod trial;
mod worlds;

pub use belief::{Belief, shares};
pub use champion::Champion;
pub use critic::{Appraisal, Critic, OPINION_INPUTS};
pub use determinized::{SEARCH_PARAMS, Search};
pub use policy::{POLICY_PARAMS, Policy};
pub use rollout::Rollout;
pub use searchable::Searchable;
pub(crate) use searchable::{leaks, shipped_weights};
pub use trial::{Leaf, Trial, World, try_moves};
pub use worlds::{BadView, Worlds};
