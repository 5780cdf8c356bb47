//! The built-in Cactus bots.

mod forgetful;
mod heuristic;
mod novice;

use heuristic::Heuristic;
use novice::Novice;

use super::Cactus;
use crate::ai::{HasBots, Kind, Random, Script};

impl HasBots for Cactus {
    type Novice = Novice;
    type Heuristic = Heuristic;

    fn kinds() -> Vec<Kind<Cactus>> {
        vec![
            Random::kind(),
            Kind::built_in("novice", "Learns its cards one by one, and calls on 5 known points or fewer", &[], |_| {
                Script::Novice(Novice).into()
            }),
            Kind::built_in(
                "heuristic",
                "Counts and follows cards, plays for the best expected lead, and minds the limit",
                Heuristic::PARAMS,
                |params| Heuristic::from(params).into_player(),
            ),
        ]
    }
}
