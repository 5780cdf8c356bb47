//! Who sits at a table: people by their names, and bots by their levels.

mod games_won;
mod levels;
mod names;

pub use games_won::GamesWon;
pub use levels::{LEVELS, bot_name, level};
pub use names::{MAX_NAME_CHARS, clean_name, distinct, names};
