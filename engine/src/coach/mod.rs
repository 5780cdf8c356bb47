//! Finding the tips that lift a bot, and pricing them.
//!
//! Each step of the search does this:
//!
//! 1. It plays the bot, and then the same games again with each other move at each choice. Where a bot is too slow for
//!    the lanes, `heuristic` plays on in its place.
//! 2. For each move, it finds up to three conditions, and a place in the list, where that move would have gained most.
//! 3. The best proposals race on fresh deals, with the real bot. The winner is kept if it gains three standard errors on
//!    others again.
//! 4. It tunes every number again, and drops a tip that is worth under 0.05 pp, or a condition worth under 0.03 pp. No two
//!    new tips may tell the same move in the same position.

mod duel;
mod edits;
mod lesson;
mod proposals;
mod referee;
mod session;
mod study;

pub use lesson::{Lesson, Priced};
pub use session::{Aim, Coach, Progress};
