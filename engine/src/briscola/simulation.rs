//! Briscola as the simulator sees it: its scripts, its lanes, and the columns of its decisions.

use std::fmt::{self, Display};

use super::bots::{Heuristic, Novice};
use super::{Briscola, Rules, lanes};
use crate::ai::{HasBots, Param, Script};
use crate::game::View;
use crate::lanes::Batch;
use crate::text::{joined, or_empty};

impl HasBots for Briscola {
    type Novice = Novice;
    type Heuristic = Heuristic;

    const NOVICE: &'static str = "Takes a trick as cheaply as it can, or plays its cheapest card";
    const HEURISTIC: &'static str =
        "Counts cards, weighs each trick against the card it costs, and solves the last three tricks";
    const HEURISTIC_PARAMS: &'static [Param] = Heuristic::PARAMS;
    const RANDOM_IN_LANES: bool = true;
    const COLUMNS: &'static str = "trick,hand,trump,table,stock,points,their_points,gone";

    fn play_in_lanes(scripts: &[Script<Briscola>; 2], _: Rules, batch: Batch<'_>) {
        lanes::play(scripts, batch);
    }

    fn cells(view: Self::View<'_>) -> impl Display {
        fmt::from_fn(move |f| {
            let [hand, gone] = [view.hand(), view.taken()].map(|cards| joined(cards.iter(), " "));
            let trick = view.taken().len() / 2 + 1;
            let trump = view.trump();
            let table = or_empty(view.table());
            let [points, their_points] = [view.seat(), !view.seat()].map(|seat| view.points()[seat]);
            write!(f, "{trick},{hand},{trump},{table},{},{points},{their_points},{gone}", view.stock())
        })
    }
}
