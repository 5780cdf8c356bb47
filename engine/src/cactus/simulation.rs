//! Cactus as the simulator sees it: its scripts, its lanes, and the columns of its decisions.

use std::fmt::{self, Display};

use super::bots::{Forgetful, Heuristic, Memory, Novice};
use super::{Cactus, Phase, Rules, lanes};
use crate::ai::{HasBots, Param, Player, Script};
use crate::cards::Face;
use crate::game::View;
use crate::lanes::Batch;
use crate::text::{joined, or_empty};

impl HasBots for Cactus {
    type Novice = Novice;
    type Heuristic = Heuristic;

    const NOVICE: &'static str = "Learns its cards one by one, and calls on 5 known points or fewer";
    const HEURISTIC: &'static str = "Counts and follows cards, plays for the best expected lead, and minds the limit";
    const HEURISTIC_PARAMS: &'static [Param] = Heuristic::PARAMS;
    /// Its wrong matches earn penalty cards, for which a field in lanes has no room.
    const RANDOM_IN_LANES: bool = false;
    const COLUMNS: &'static str = "turn,phase,field,known_points,unknown_cards,total,\
        their_field,their_known_points,their_unknown_cards,their_total,drawn,top,pile,stock,called";

    fn player(script: Script<Cactus>) -> Player<Cactus> {
        match Memory::of(&script) {
            Some(memory) => Player::Boxed(Box::new(Forgetful::new(script, memory))),
            None => Player::Script(script),
        }
    }

    fn play_in_lanes(scripts: &[Script<Cactus>; 2], rules: Rules, batch: Batch<'_>) {
        lanes::play(scripts, rules, batch);
    }

    fn cells(view: Self::View<'_>) -> impl Display {
        fmt::from_fn(move |f| {
            let phase = match view.phase() {
                Phase::Peek => "peek",
                Phase::Play => "play",
                Phase::Finish => "finish",
                Phase::Start | Phase::Draw | Phase::Shown => "start",
            };
            write!(f, "{},{phase},", view.turns() + 1)?;
            for owner in [view.seat(), !view.seat()] {
                // A gap is not `-`, with which a spreadsheet would begin a formula.
                let face = |slot: Option<Face>| slot.map_or("_".into(), |face| face.to_string());
                let field = view.faces(owner);
                let known = view.field(owner);
                let points = known.known_total();
                let unknown = known.unknown().len();
                write!(f, "{},{points},{unknown},{},", joined(field.map(face), " "), view.totals()[owner])?;
            }
            let drawn = or_empty(view.drawn());
            let top = or_empty(view.pile().last());
            let pile = joined(view.pile(), " ");
            write!(f, "{drawn},{top},{pile},{},{}", view.stock(), view.caller().is_some())
        })
    }
}
