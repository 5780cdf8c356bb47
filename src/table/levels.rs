//! The shipped bots by which people choose an opponent.

pub const LEVELS: [&str; 3] = ["easy", "medium", "hard"];
pub(super) const IN_ITALIAN: [&str; 3] = ["facile", "medio", "difficile"];
/// The level that gives hints.
pub const ADVISER: &str = "hard";

/// The level that a word means in either language. No word means medium.
pub fn level(word: &str) -> Option<&'static str> {
    let word = if word.is_empty() { "medium".into() } else { word.to_lowercase() };
    let mut levels = LEVELS.into_iter().zip(IN_ITALIAN);
    levels.find(|&(english, italian)| word == english || word == italian).map(|(level, _)| level)
}
