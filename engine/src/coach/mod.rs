//! Finding the tips that lift a bot, and pricing them.
//!
//! Each step studies what other moves would have gained in the bot's games, and proposes the tips that would have gained
//! most. Those race on fresh deals, and the winner must prove itself on others again. Then every tip is tuned and pruned.

mod duel;
mod edits;
mod lesson;
mod proposals;
mod referee;
mod session;
mod study;

pub use lesson::{Lesson, Priced};
pub use session::{Aim, Coach, Progress};
