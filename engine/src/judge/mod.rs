//! The one judge of moves, behind hints, advice, analyses and reviews.
//!
//! It tries a position's moves, which gives [`Advice`]. It does so through a record, which gives a row for each choice.
//! An [`Analysis`] shows one game's rows, and an [`Account`] adds up a player's.
//!
//! A move's cost is what it loses beside a reference bot's, when that bot plays both on. Costs add up along a game, so in
//! the mean a player's lead over 50 % is the opponent's costs less its own.

mod account;
mod advice;
mod analysis;
mod decision;
mod luck;
mod review;
mod reviewer;
mod rows;

pub use account::{Account, Figures, Leak, Period, Played, Slip, Split};
pub use advice::{Advice, Assumption, Prospect};
pub use analysis::{Analysis, Judged, Place};
pub use decision::{Decision, MAX_SAMPLES};
pub use luck::Luck;
pub use review::{Example, Player, Review};
pub use reviewer::{Entry, Reviewer, Settings};
