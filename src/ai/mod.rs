//! Naming, configuring and making bots, and the worlds that fit what a seat knows.

mod advice;
mod analysis;
mod bad_bot;
mod belief;
mod built_in;
mod champion;
mod decision;
mod entrant;
mod file;
mod fingerprint;
mod kind;
mod params;
mod policy;
mod rollout;
mod roster;
mod script;
mod search;
mod searchable;
mod signature;
mod worlds;

pub use advice::{Advice, Prospect};
pub use bad_bot::BadBot;
pub use entrant::Entrant;
pub use kind::{HasBots, Kind};
pub use params::{Param, Params};
pub use roster::Roster;
pub use worlds::{BadView, Worlds};

pub(crate) use advice::Assumption;
pub(crate) use analysis::Analysis;
pub(crate) use belief::{Belief, shares};
pub(crate) use built_in::{built_in_kinds, shipped_weights};
pub(crate) use decision::{Decision, MAX_SAMPLES};
pub(crate) use fingerprint::{Fingerprint, FirstFormat};
pub(crate) use params::params;
pub(crate) use policy::Policy;
#[cfg(feature = "app")]
pub(crate) use rollout::Rollout;
pub(crate) use script::{Player, Random, Script, Scripted};
pub(crate) use searchable::Searchable;
pub(crate) use worlds::Redeal;
