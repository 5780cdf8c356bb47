//! Who sits at a table: people by their names, and bots by their levels.

mod games_won;
mod levels;
mod names;

use std::path::PathBuf;

use anyhow::{Context, Result};
pub use games_won::GamesWon;
pub use levels::{LEVELS, bot_name, level};
pub use names::{MAX_NAME_CHARS, clean_name, distinct, names};

/// Where players' games are kept: `mazzo` in the platform's data folder.
pub fn data_folder() -> Result<PathBuf> {
    let folders = directories::BaseDirs::new().context("cannot find the home folder")?;
    Ok(folders.data_dir().join("mazzo"))
}
