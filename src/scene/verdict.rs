//! Was it the cards or the player? The judge's figures in words.

use engine::ai::HasBots;
use engine::judge::Judged;

use super::Present;
use crate::lang::{Lang, tr};

/// Luck within so many percentage points is not worth a word.
const USUAL_LUCK: f64 = 10.0;

fn in_points(share: f64) -> f64 {
    (100.0 * share).round() + 0.0
}

/// Without a name, the player is spoken to.
pub fn luck_and_cost(luck: f64, cost: f64, name: Option<&str>, lang: Lang) -> String {
    let (luck, cost) = (in_points(luck), in_points(cost.max(0.0)));
    let cards = match name {
        Some(name) => {
            return tr!(
                lang,
                "{name}: luck {luck:+} pp, mistakes {cost} pp",
                "{name}: fortuna {luck:+} pp, errori {cost} pp"
            );
        }
        None if luck > USUAL_LUCK => tr!(lang, "Lucky cards", "Carte fortunate"),
        None if luck < -USUAL_LUCK => tr!(lang, "Unlucky cards", "Carte sfortunate"),
        None => tr!(lang, "Ordinary cards", "Carte nella media"),
    };
    tr!(
        lang,
        "{cards}: {luck:+} pp on your chance of winning. Your mistakes cost {cost} pp.",
        "{cards}: {luck:+} pp di probabilità di vincere. I tuoi errori: {cost} pp."
    )
}

pub fn better_move<G: HasBots + Present>(judged: &Judged<G>, lang: Lang) -> String {
    let (better, gain) = (G::move_in_words(judged.reference, lang), in_points(judged.cost));
    tr!(lang, "Better: {better} ({gain:+} pp).", "Meglio: {better} ({gain:+} pp).")
}
