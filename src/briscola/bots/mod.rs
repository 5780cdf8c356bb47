//! The built-in Briscola bots.

mod belief;
mod encoding;
pub(super) mod ending;
mod heuristic;
mod novice;

pub(super) use heuristic::{Heuristic, Threats};
pub(super) use novice::Novice;

use super::{Briscola, Rules, lanes};
use crate::ai::{HasBots, Kind, Params, Script, Scripted, built_in_kinds, shipped_weights};
use crate::lanes::Batch;

impl Scripted for Briscola {
    type Novice = Novice;
    type Heuristic = Heuristic;

    const RANDOM_IN_LANES: bool = true;

    fn play_in_lanes(scripts: &[Script<Briscola>; 2], _: Rules, batch: Batch<'_>) {
        lanes::play(scripts, batch);
    }
}

impl HasBots for Briscola {
    fn kinds() -> Vec<Kind<Briscola>> {
        let about = "Takes a trick as cheaply as it can, or plays its cheapest card";
        let novice = Kind::script("novice", about, &[], |_| Script::Novice(Novice));
        let about = "Counts cards, weighs each trick against the card it costs, and solves the last three tricks";
        let heuristic = Kind::script("heuristic", about, Heuristic::PARAMS, |params| Script::Heuristic(params.into()));
        built_in_kinds(novice, heuristic, Heuristic::from(&Params::defaults(Heuristic::PARAMS)))
    }

    shipped_weights!("briscola/policy.weights");
}
