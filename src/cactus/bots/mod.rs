//! The built-in Cactus bots.

mod encoding;
mod forgetful;
mod heuristic;
mod novice;
mod trail;

use heuristic::Heuristic;
use novice::Novice;

use super::Cactus;
use crate::ai::{Champion, Foresee, HasBots, Kind, Params, Policy, Random, Script, Search};

impl Foresee for Cactus {
    const SAMPLES: f64 = 0.0;
}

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
            Search::kind(Heuristic::from(&Params::defaults(Heuristic::PARAMS))),
            Policy::kind(),
            Champion::kind(),
        ]
    }
}
