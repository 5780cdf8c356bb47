//! Why players lose: their scores over recorded games, split into the luck of the cards and the cost of their moves.
//!
//! A move's cost is what it loses beside a reference bot's, when that bot plays both on. Costs add up along a game, so in
//! the mean a player's lead over 50 % is the opponent's costs less its own.

mod account;
mod judge;
mod report;
mod reviewer;

pub use report::{Example, HiddenCards, Leak, Period, Player, Review};
pub use reviewer::{Entry, Reviewer, Settings, game_in, record_files};
