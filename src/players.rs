//! Who sits at a table: people by their names, bots by their levels, and the games that each has won.

use std::path::PathBuf;

use anyhow::{Context, Result};
use engine::game::{BySeat, Game, Record, Seat};
use engine::support::text::{is_steering, printable};
use serde::{Deserialize, Serialize};

use crate::lang::Lang;

pub const MAX_NAME_CHARS: usize = 24;

/// A name in any script with its spaces tidied, unless it is empty, invisible, too long or could steer a terminal.
pub fn clean_name(text: &str) -> Option<String> {
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fits = name.chars().count() <= MAX_NAME_CHARS && console::measure_text_width(&name.replace(' ', "")) > 0;
    (fits && !name.contains(is_steering)).then_some(name)
}

/// Any two names, safe to print and told apart.
pub fn distinct(players: &BySeat<String>) -> BySeat<String> {
    let names =
        BySeat::from_fn(|seat| console::truncate_str(&printable(&players[seat]), MAX_NAME_CHARS, "…").into_owned());
    if names[Seat::Zero] == names[Seat::One] {
        BySeat::from_fn(|seat| format!("{} ({})", names[seat], seat.index() + 1))
    } else {
        names
    }
}

pub fn names<G: Game>(record: &Record<G>) -> BySeat<String> {
    distinct(&record.players)
}

/// The shipped bots by which people choose an opponent.
pub const LEVELS: [&str; 3] = ["easy", "medium", "hard"];
const IN_ITALIAN: [&str; 3] = ["facile", "medio", "difficile"];

/// The level that a word means in either language. No word means medium.
pub fn level(word: &str) -> Option<&'static str> {
    let word = if word.is_empty() { "medium".into() } else { word.to_lowercase() };
    let mut levels = LEVELS.into_iter().zip(IN_ITALIAN);
    levels.find(|&(english, italian)| word == english || word == italian).map(|(level, _)| level)
}

/// How a bot is called at the table.
pub fn bot_name(bot: &str, lang: Lang) -> String {
    match LEVELS.iter().position(|&level| level == bot) {
        Some(level) if lang == Lang::It => format!("Bot {}", IN_ITALIAN[level]),
        Some(level) => format!("{} bot", ["Easy", "Medium", "Hard"][level]),
        None => bot.chars().take(MAX_NAME_CHARS).collect(),
    }
}

/// The games won over a sitting of rematches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GamesWon {
    pub wins: BySeat<u32>,
    pub draws: u32,
}

impl GamesWon {
    #[must_use]
    pub fn after(mut self, winner: Option<Seat>) -> GamesWon {
        let count = winner.map_or(&mut self.draws, |seat| &mut self.wins[seat]);
        *count = count.saturating_add(1);
        self
    }
}

/// Where players' games are kept: `mazzo` in the platform's data folder.
pub fn data_folder() -> Result<PathBuf> {
    let folders = directories::BaseDirs::new().context("cannot find the home folder")?;
    Ok(folders.data_dir().join("mazzo"))
}
