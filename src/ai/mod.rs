//! Naming, configuring and making bots.

mod analysis;
mod champion;
mod entrant;
pub(crate) mod exec;
mod file;
pub(crate) mod net;
mod params;
mod player;
mod policy;
mod roster;
mod search;

pub use entrant::Entrant;
pub use params::{Param, Params};
pub use player::HasBots;
pub use roster::{BadBot, Kind, Roster};

pub(crate) use analysis::Analysis;
pub(crate) use champion::{Champion, Foresee};
pub(crate) use params::params;
pub(crate) use player::{Player, Random, Script};
pub(crate) use policy::Policy;
pub(crate) use roster::LEVELS;
pub(crate) use search::Search;
