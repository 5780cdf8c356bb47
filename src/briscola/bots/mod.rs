//! The built-in Briscola bots.

mod belief;
mod encoding;
mod ending;
mod heuristic;
mod novice;

use heuristic::Heuristic;
use novice::Novice;

use super::Briscola;
use crate::ai::{Champion, HasBots, Kind, Params, Policy, Random, Script, Search};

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
            Search::kind(Heuristic::from(&Params::defaults(Heuristic::PARAMS))),
            Policy::kind(),
            Champion::kind(),
        ]
    }
}
