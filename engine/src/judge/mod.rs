//! The one judge of moves, behind hints, advice, analyses and reviews.
//!
//! It tries a position's moves, which gives [`Advice`]. It does so through a record, which gives a row for each choice.
//! An [`Analysis`] shows one game's rows, and its [`Verdict`] sums them up for the players. A [`Review`] adds up many games.
//!
//! In one game, a move's cost is what it loses beside the best move, as in a hint. Over many games, that would charge a
//! perfect player for noise. There the cost is what a move loses beside a reference bot's, when that bot plays both on. Such
//! costs add up along a game, so in the mean a player's lead over 50 % is the opponent's costs less its own.

mod account;
mod advice;
mod analysis;
mod decision;
mod luck;
mod panel;
mod review;
mod reviewer;
mod rows;
mod verdict;

pub use account::{Figures, Leak, Period, Split};
pub use advice::{Advice, Assumption, Prospect, Rated};
pub use analysis::{Analysis, Judged, Worth};
pub use decision::{Decision, MAX_SAMPLES};
pub use luck::{Luck, Stroke};
pub use review::{Example, Player, Review};
pub use reviewer::{Entry, Reviewer, Settings};
pub use verdict::{Cause, Mistake, Verdict};
