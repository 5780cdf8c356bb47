//! Naming, configuring and making bots.

mod analysis;
mod bad_bot;
mod champion;
mod entrant;
pub(crate) mod exec;
mod file;
mod fingerprint;
mod kind;
pub(crate) mod net;
mod params;
mod player;
mod policy;
mod roster;
mod search;

pub use bad_bot::BadBot;
pub use entrant::Entrant;
pub use kind::Kind;
pub use params::{Param, Params};
pub use player::HasBots;
pub use roster::Roster;

pub(crate) use analysis::Analysis;
pub(crate) use champion::{Champion, Foresee};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use params::params;
pub(crate) use player::{Player, Random, Script, built_in_kinds};
pub(crate) use policy::Policy;
