//! From a bot's name to a bot. The [`Roster`] turns a name into an [`Entrant`], which is a [`Kind`] of bot with its
//! parameters settled, and the entrant makes bots.

mod built_in;
mod entrant;
mod file;
mod first_games;
mod kind;
mod lookup;
mod script;
mod tipping;

pub use built_in::policy;
pub use entrant::Entrant;
pub(crate) use first_games::{SAMPLED_PAIRS, StoredGame};
pub use kind::Kind;
pub(crate) use kind::Origin;
pub use lookup::Roster;
pub use script::{HasBots, Random};
pub(crate) use script::{Player, Script, Scripted, Strategy};
