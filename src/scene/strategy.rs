//! The strategy card: the tips of the bot `basic`, as a player reads them.

use engine::ai::{HasBots, Roster};
use engine::tips::Action;
use serde::Serialize;

use super::Present;
use crate::lang::{Lang, tr};

#[derive(Serialize)]
pub struct StrategyCard {
    /// How to read it.
    pub note: String,
    pub moments: Vec<Moment>,
}

#[derive(Serialize)]
pub struct Moment {
    pub heading: &'static str,
    pub tips: Vec<String>,
}

impl StrategyCard {
    pub fn of<G: Present + HasBots>(lang: Lang) -> StrategyCard {
        let basic = Roster::<G>::default().resolve("basic").expect("every game ships it");
        let moment = |(moment, heading): (usize, &[&'static str; 2])| {
            let tips = basic.tips().iter().filter(|tip| tip.action.moment() == moment);
            Moment {
                heading: heading[lang as usize],
                tips: tips.map(|tip| basic.says(tip)[lang as usize].clone()).collect(),
            }
        };
        let (plain, words) = (G::PLAIN[lang as usize], G::WORDS_OF_TIPS[lang as usize]);
        StrategyCard {
            note: tr!(
                lang,
                "Follow the first tip that fits. If none does, {plain} {words}",
                "Segui il primo consiglio che si applica. Se non ce n'è uno, {plain} {words}"
            ),
            moments: G::Action::MOMENTS
                .iter()
                .enumerate()
                .map(moment)
                .filter(|moment| !moment.tips.is_empty())
                .collect(),
        }
    }
}
