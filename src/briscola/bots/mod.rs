//! The built-in Briscola bots.

mod ending;
mod heuristic;
mod novice;

use heuristic::Heuristic;
use novice::Novice;

use super::Briscola;
use crate::ai::{HasBots, Kind, Random, Script};

impl HasBots for Briscola {
    type Novice = Novice;
    type Heuristic = Heuristic;

    fn kinds() -> Vec<Kind<Briscola>> {
        vec![
            Random::kind(),
            Kind::built_in("novice", "Takes a trick as cheaply as it can, or plays its cheapest card", &[], |_| {
                Script::Novice(Novice).into()
            }),
            Kind::built_in(
                "heuristic",
                "Counts cards, weighs each trick against the card it costs, and solves the last three tricks",
                Heuristic::PARAMS,
                |params| Script::Heuristic(Heuristic::from(params)).into(),
            ),
        ]
    }
}
