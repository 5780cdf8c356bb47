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

pub(crate) use belief::Belief;
pub(crate) use belief::shares;
pub(crate) use champion::Champion;
pub(crate) use critic::OPINION_INPUTS;
pub use critic::{Appraisal, Critic};
pub(crate) use determinized::SEARCH_PARAMS;
pub(crate) use determinized::Search;
pub(crate) use policy::POLICY_PARAMS;
pub(crate) use policy::Policy;
pub(crate) use rollout::Rollout;
pub use searchable::Searchable;
pub(crate) use searchable::{leaks, shipped_weights};
pub(crate) use trial::{Leaf, Trial, World, try_moves};
pub use worlds::{BadView, Worlds};
