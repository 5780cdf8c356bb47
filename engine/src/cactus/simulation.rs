//! Cactus as the simulator sees it: its scripts, its lanes, and the columns of its decisions.

use arrayvec::ArrayVec;

use super::bots::{Forgetful, Heuristic, Memory, Novice};
use super::judging::facts::Outlook;
use super::{Cactus, Phase, Rules, lanes};
use crate::ai::{Param, Scripted, Strategy};
use crate::cards::Face;
use crate::game::{Bot, View};
use crate::lanes::Batch;
use crate::support::cells::Cells;

impl Scripted for Cactus {
    type Novice = Novice;
    type Heuristic = Heuristic;

    const NOVICE: &'static str = "Learns its cards one by one, and calls on 5 known points or fewer";
    const HEURISTIC: &'static str = "Counts and follows cards, plays for the best expected lead, and minds the limit";
    const HEURISTIC_PARAMS: &'static [Param] = Heuristic::PARAMS;
    /// Its wrong matches earn penalty cards, for which a field in lanes has no room.
    const RANDOM_IN_LANES: bool = false;
    const COLUMNS: &'static str = "turn,phase,field,known_points,unknown_cards,total,\
        their_field,their_known_points,their_unknown_cards,their_total,drawn,top,pile,stock,called";

    const MEMORY: Option<&'static Param> = Heuristic::PARAMS.last();

    fn forgetful(bot: impl Bot<Cactus> + 'static, memory: f32) -> Box<dyn Bot<Cactus>> {
        match Memory::fading(memory) {
            Some(memory) => Box::new(Forgetful::new(bot, memory)),
            None => Box::new(bot),
        }
    }

    fn play_in_lanes(bots: &[Strategy<Cactus>; 2], rules: Rules, batch: Batch<'_>) {
        lanes::play(bots, rules, batch);
    }

    #[inline]
    fn cells(view: Self::View<'_>, cells: &mut Cells<'_>) {
        let facts = Outlook::of(view);
        cells.number(facts.turn());
        cells.word(match view.phase() {
            Phase::Peek => "peek",
            Phase::Play => "play",
            Phase::Finish => "finish",
            Phase::Start | Phase::Draw | Phase::Shown => "start",
        });
        let own = [facts.known_points(), facts.unknown_cards(), facts.total()];
        let theirs = [facts.their_known_points(), facts.their_unknown_cards(), facts.their_total()];
        for (owner, numbers) in [(view.seat(), own), (!view.seat(), theirs)] {
            let faces: ArrayVec<Option<Face>, 16> = view.faces(owner).collect();
            // A gap is not `-`, with which a spreadsheet would begin a formula.
            cells.list(faces.iter().map(|slot| slot.as_ref().map_or("_", Face::as_ref)), b' ');
            numbers.into_iter().for_each(|number| cells.number(number));
        }
        cells.list(view.drawn(), b' ');
        cells.list(view.pile().last(), b' ');
        cells.list(view.pile(), b' ');
        cells.number(view.stock());
        cells.flag(facts.called);
    }
}
