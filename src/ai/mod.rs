//! Naming, configuring and making bots.

mod analysis;
mod bad_bot;
mod built_in;
mod champion;
mod entrant;
mod file;
mod fingerprint;
mod kind;
mod params;
mod policy;
mod roster;
mod script;
mod search;
mod searchable;

pub use bad_bot::BadBot;
pub use entrant::Entrant;
pub use kind::{HasBots, Kind};
pub use params::{Param, Params};
pub use roster::Roster;

pub(crate) use analysis::Analysis;
pub(crate) use built_in::{built_in_kinds, shipped_weights};
pub(crate) use champion::Champion;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use params::params;
pub(crate) use policy::Policy;
pub(crate) use script::{Player, Random, Script, Scripted};
pub(crate) use searchable::Searchable;
