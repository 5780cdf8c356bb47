//! The built-in Briscola bots.

mod belief;
mod encoding;
mod ending;
mod heuristic;
mod novice;

use heuristic::Heuristic;
use novice::Novice;

use super::Briscola;
use crate::ai::{HasBots, Kind, Params, Script, built_in_kinds};

impl HasBots for Briscola {
    type Novice = Novice;
    type Heuristic = Heuristic;

    fn kinds() -> Vec<Kind<Briscola>> {
        let about = "Takes a trick as cheaply as it can, or plays its cheapest card";
        let novice = Kind::built_in("novice", about, &[], |_| Script::Novice(Novice).into());
        let about = "Counts cards, weighs each trick against the card it costs, and solves the last three tricks";
        let heuristic = Kind::built_in("heuristic", about, Heuristic::PARAMS, |params| {
            Script::Heuristic(Heuristic::from(params)).into()
        });
        built_in_kinds(novice, heuristic, Heuristic::from(&Params::defaults(Heuristic::PARAMS)))
    }
}
