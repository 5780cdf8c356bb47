//! Briscola as the simulator sees it: its scripts, its lanes, and the columns of its decisions.

use super::bots::{Heuristic, Novice};
use super::judging::facts::Outlook;
use super::{Briscola, Rules, lanes};
use crate::ai::{Param, Scripted, Strategy};
use crate::lanes::Batch;
use crate::support::cells::Cells;

impl Scripted for Briscola {
    type Novice = Novice;
    type Heuristic = Heuristic;

    const NOVICE: &'static str = "Takes a trick as cheaply as it can, or plays its cheapest card";
    const HEURISTIC: &'static str =
        "Counts cards, weighs each trick against the card it costs, and solves the last three tricks";
    const HEURISTIC_PARAMS: &'static [Param] = Heuristic::PARAMS;
    const RANDOM_IN_LANES: bool = true;
    const COLUMNS: &'static str = "trick,hand,trump,table,stock,points,their_points,gone";

    fn play_in_lanes(bots: &[Strategy<Briscola>; 2], _: Rules, batch: Batch<'_>) {
        lanes::play(bots, batch);
    }

    #[inline]
    fn cells(view: Self::View<'_>, cells: &mut Cells<'_>) {
        let facts = Outlook::of(view);
        cells.number(facts.trick());
        cells.list(view.hand().iter(), b' ');
        cells.word(view.trump());
        cells.list(view.table(), b' ');
        cells.number(facts.stock());
        cells.number(facts.points());
        cells.number(facts.their_points());
        cells.list(view.taken().iter(), b' ');
    }
}
