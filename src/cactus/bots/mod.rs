//! The built-in Cactus bots.

mod belief;
mod encoding;
mod forgetful;
mod heuristic;
mod imagined;
mod novice;
pub(super) mod outlook;
mod trail;

use forgetful::Forgetful;
pub(super) use forgetful::Memory;
use heuristic::Heuristic;
use novice::Novice;

use super::{Cactus, Rules, lanes};
use crate::ai::{HasBots, Kind, Params, Player, Script, Scripted, built_in_kinds, shipped_weights};
use crate::lanes::Batch;

impl Scripted for Cactus {
    type Novice = Novice;
    type Heuristic = Heuristic;

    fn player(script: Script<Cactus>) -> Player<Cactus> {
        match Memory::of(&script) {
            Some(memory) => Player::Boxed(Box::new(Forgetful::new(script, memory))),
            None => Player::Script(script),
        }
    }

    /// Its wrong matches earn penalty cards, for which a field in lanes has no room.
    const RANDOM_IN_LANES: bool = false;

    fn play_in_lanes(scripts: &[Script<Cactus>; 2], rules: Rules, batch: Batch<'_>) {
        lanes::play(scripts, rules, batch);
    }
}

impl HasBots for Cactus {
    fn kinds() -> Vec<Kind<Cactus>> {
        let about = "Learns its cards one by one, and calls on 5 known points or fewer";
        let novice = Kind::script("novice", about, &[], |_| Script::Novice(Novice));
        let about = "Counts and follows cards, plays for the best expected lead, and minds the limit";
        let heuristic = Kind::script("heuristic", about, Heuristic::PARAMS, |params| Script::Heuristic(params.into()));
        built_in_kinds(novice, heuristic, Heuristic::from(&Params::defaults(Heuristic::PARAMS)))
    }

    shipped_weights!("cactus/policy.weights");
}
