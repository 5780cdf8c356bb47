//! What a move is worth, in words. A hint, a verdict, a review and a retry all say it so.

use engine::game::Record;
use engine::judge::{Mistake, Rated};

use super::Present;
use crate::lang::{Lang, tr};

/// A game after each of its steps.
pub struct Positions<G>(Vec<Vec<G>>);

impl<G: Present> Positions<G> {
    pub fn of(record: &Record<G>) -> Positions<G> {
        let mut rounds = vec![Vec::new(); record.rounds().len()];
        record.replay(|game, _, _| rounds[usize::from(game.rounds()) - 1].push(game.clone()));
        Positions(rounds)
    }

    /// Rounds count from 1, and step 0 is the deal.
    pub fn after(&self, round: usize, step: usize) -> &G {
        &self.0[round - 1][step]
    }

    pub fn before(&self, mistake: &Mistake<G>) -> &G {
        self.after(mistake.round, mistake.ply - 1)
    }

    /// The move that was played, and the better one.
    pub fn mistake_in_words(&self, mistake: &Mistake<G>, lang: Lang) -> String {
        played_and_better(mistake, lang, |rated| self.rated_in_words(mistake, rated, lang))
    }

    /// The same for the other player, to whom the mover's chances would mean nothing.
    pub fn others_mistake_in_words(&self, mistake: &Mistake<G>, lang: Lang) -> String {
        played_and_better(mistake, lang, |rated| {
            G::move_in_view(self.before(mistake).view(mistake.seat), rated.mv, lang)
        })
    }

    /// One of the moves that could be made where a mistake was.
    pub fn rated_in_words(&self, mistake: &Mistake<G>, rated: &Rated<G>, lang: Lang) -> String {
        let words = G::move_in_view(self.before(mistake).view(mistake.seat), rated.mv, lang);
        format!("{words} ({})", chance_in_words(rated.chance, rated.certain, lang))
    }
}

fn played_and_better<G: Present>(mistake: &Mistake<G>, lang: Lang, words: impl Fn(&Rated<G>) -> String) -> String {
    let [played, best] = [&mistake.played, &mistake.best].map(words);
    tr!(lang, "Played: {played}. Better: {best}.", "Mossa fatta: {played}. Meglio: {best}.")
}

/// Only what is certain is 0 or 100.
pub fn chance_in_percent(chance: f64, is_certain: bool) -> f64 {
    let percent = (100.0 * chance).round();
    if is_certain { percent } else { percent.clamp(1.0, 99.0) }
}

pub fn chance_in_words(chance: f64, is_certain: bool, lang: Lang) -> String {
    match chance_in_percent(chance, is_certain) {
        percent if !is_certain => tr!(lang, "{percent} % to win", "vittoria al {percent} %"),
        100.0 => tr!(lang, "a sure win", "vittoria sicura"),
        0.0 => tr!(lang, "a sure loss", "sconfitta sicura"),
        _ => tr!(lang, "a sure draw", "pareggio sicuro"),
    }
}

pub fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
