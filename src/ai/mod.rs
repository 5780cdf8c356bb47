//! Naming, configuring and making bots.

mod entrant;
pub(crate) mod exec;
mod file;
mod params;
mod player;
mod roster;

pub use entrant::Entrant;
pub use params::{Param, Params};
pub use player::HasBots;
pub use roster::{BadBot, Kind, Roster};

pub(crate) use params::params;
pub(crate) use player::{Player, Random, Script};
pub(crate) use roster::LEVELS;
