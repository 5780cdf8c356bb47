//! The shipped bots by which people choose an opponent.

use super::MAX_NAME_CHARS;
use crate::lang::Lang;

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
