//! Telling whether a bot is still the one that played some stored games.
//!
//! A bot is known by its [`Fingerprint`]: its settings and its files. A [`Lineup`] takes those of a run's bots, compares
//! them with earlier ones, and replays a few stored games to catch a change in anything else.

mod digests;
mod fingerprint;
mod lineup;
mod program_files;
mod replay;

pub use fingerprint::{Fingerprint, FirstFormat};
pub use lineup::{Interrupted, Lineup, Recognition};
