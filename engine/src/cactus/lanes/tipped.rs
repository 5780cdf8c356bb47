//! A turn of a bot with tips. Each of its three choices is facts, then tips, then the base, and then the rules.
//!
//! Each of those is a loop of its own. All are compiled as if somebody forgets, so that they are compiled once.

use std::hint::select_unpredictable;

use super::field::{Field, Four};
use super::table::Table;
use super::turn::{NoLimit, Rounds, Standings, Turn};
use crate::ai::{Script, Strategy};
use crate::cactus::Cactus;
use crate::cactus::bots::Plain;
use crate::cactus::bots::judgement::{Judgement, Play};
use crate::cactus::judging::facts::Outlook;
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::move_set::{MoveSet, other};
use crate::cactus::tips::sets::{self, Moment, SETS};
use crate::lanes::{LANES, Row, row};
use crate::tips::{MoveRows, Moves, Page, Reading};

#[derive(Clone, Copy)]
struct MoveSets {
    slots: Row<Four>,
    others: Row<u8>,
}

impl MoveRows for MoveSets {
    type Moves = MoveSet<Four>;

    #[inline(always)]
    fn none() -> MoveSets {
        MoveSets { slots: Row::all(Four::EMPTY), others: Row::all(0) }
    }

    #[inline(always)]
    fn at(&self, lane: usize) -> MoveSet<Four> {
        MoveSet { slots: self.slots[lane], others: self.others[lane] }
    }

    #[inline(always)]
    fn put(&mut self, lane: usize, moves: MoveSet<Four>) {
        (self.slots[lane], self.others[lane]) = (moves.slots, moves.others);
    }
}

/// The rows that tips work in.
pub(super) struct Desk {
    readings: Vec<Row<u8>>,
    sets: [MoveSets; SETS],
    /// What the tips have made of the present choice.
    ruled_out: MoveSets,
    is_told: Row<bool>,
}

impl Desk {
    pub(super) fn new() -> Desk {
        Desk {
            readings: Vec::new(),
            sets: [MoveSets::none(); SETS],
            ruled_out: MoveSets::none(),
            is_told: Row::all(false),
        }
    }
}

/// A [`Play`] in every lane.
#[derive(Clone, Copy)]
struct Plays {
    effect: Row<bool>,
    own: Row<Four>,
    theirs: Row<Four>,
}

impl Rounds {
    /// Says whether any round goes on.
    pub(super) fn take_tipped_turn(
        &mut self,
        bot: &Strategy<Cactus>,
        turn: &Turn<'_>,
        desk: &mut Desk,
        forgets: bool,
    ) -> bool {
        turn.simd.run(
            #[inline(always)]
            || self.follow_tips(bot, turn, desk, forgets),
        )
    }

    #[inline(always)]
    fn follow_tips(&mut self, bot: &Strategy<Cactus>, turn: &Turn<'_>, desk: &mut Desk, forgets: bool) -> bool {
        if !forgets {
            self.mover.recall_all();
            self.waiter.recall_all();
        }
        let (start, play, finish) = (Moment::Start, Moment::Play, Moment::Finish);
        if turn.number > 0 {
            self.narrow(
                bot.tips.at(start as usize),
                turn,
                &Row::all(0),
                &NoLimit,
                desk,
                #[inline(always)]
                |outlook| sets::of(outlook, Moment::Start),
            );
            self.make_matches(turn, desk, bot.script.is_some());
        }

        let page = bot.tips.at(play as usize);
        match turn.rooms {
            Some(rooms) => self.narrow(
                page,
                turn,
                turn.drawn,
                rooms,
                desk,
                #[inline(always)]
                |outlook| sets::of(outlook, Moment::Play),
            ),
            None => self.narrow(
                page,
                turn,
                turn.drawn,
                &NoLimit,
                desk,
                #[inline(always)]
                |outlook| sets::of(outlook, Moment::Play),
            ),
        }
        let mut plays = self.plays_of(&Plain, turn, &NoLimit, desk);
        match (&bot.script, turn.rooms) {
            (Some(Script::Heuristic(bot)), Some(rooms)) => {
                plays.defer_to(&self.plays_of(bot, turn, rooms, desk), turn, desk)
            }
            (Some(Script::Heuristic(bot)), None) => {
                plays.defer_to(&self.plays_of(bot, turn, &NoLimit, desk), turn, desk)
            }
            (Some(Script::Novice(bot)), _) => plays.defer_to(&self.plays_of(bot, turn, &NoLimit, desk), turn, desk),
            (None | Some(Script::Random), _) => {}
        }
        self.make_plays(turn, &plays);

        self.narrow(
            bot.tips.at(finish as usize),
            turn,
            &Row::all(0),
            &NoLimit,
            desk,
            #[inline(always)]
            |outlook| sets::of(outlook, Moment::Finish),
        );
        let wanted = match (&bot.script, turn.rooms) {
            (Some(Script::Heuristic(bot)), Some(rooms)) => self.calls_of(bot, turn, rooms),
            (Some(Script::Heuristic(bot)), None) => self.calls_of(bot, turn, &NoLimit),
            (Some(Script::Novice(bot)), _) => self.calls_of(bot, turn, &NoLimit),
            (None | Some(Script::Random), _) => Row::all(false),
        };
        turn.simd.run(
            #[inline(always)]
            || {
                let (number, calls) = (turn.number, row!(|lane| desk.ruled_out.at(lane).calls(wanted[lane])));
                for lane in 0..LANES {
                    self.end_turn::<true>(lane, self.table::<true>(lane), number, calls[lane]);
                }
                self.is_any_open()
            },
        )
    }

    /// What tips read, where `drawn` is 0 unless the mover holds a card. They never read the mean of the unseen cards.
    #[inline(always)]
    fn facts(&self, lane: usize, turn: Turn<'_>, drawn: &Row<u8>, standings: &impl Standings) -> Outlook<Field> {
        Outlook { drawn: drawn[lane], ..self.outlook(lane, self.table::<true>(lane), turn, standings) }
    }

    /// `sets` are those of the page's moment. Passed in, they get a loop of their own.
    #[inline(always)]
    fn narrow(
        &self,
        page: &Page,
        turn: &Turn<'_>,
        drawn: &Row<u8>,
        standings: &impl Standings,
        desk: &mut Desk,
        sets: impl Fn(Outlook<Field>) -> [MoveSet<Four>; SETS],
    ) {
        if page.is_empty() {
            (desk.ruled_out, desk.is_told) = (MoveSets::none(), Row::all(false));
            return;
        }
        self.read(page, turn, drawn, desk);
        turn.simd.run(
            #[inline(always)]
            || {
                let (turn, rows) = (*turn, &mut desk.sets);
                for lane in 0..LANES {
                    let sets = sets(self.facts(lane, turn, drawn, standings));
                    for set in 0..SETS {
                        rows[set].put(lane, sets[set]);
                    }
                }
            },
        );
        desk.follow(page, turn);
    }

    #[inline(always)]
    fn read(&self, page: &Page, turn: &Turn<'_>, drawn: &Row<u8>, desk: &mut Desk) {
        page.read_lanes(
            turn.simd,
            &mut desk.readings,
            #[inline(always)]
            move |Reading { fact, origin }| {
                let turn = *turn;
                Outlook::fact_of_each(
                    fact,
                    origin,
                    #[inline(always)]
                    move |lane| self.facts(lane, turn, drawn, &NoLimit),
                )
            },
        );
    }

    #[inline(always)]
    fn make_matches(&mut self, turn: &Turn<'_>, desk: &Desk, matches_when_sure: bool) {
        turn.simd.run(
            #[inline(always)]
            || {
                let (ruled_out, wanted) = (desk.ruled_out, Four::ALL.when(matches_when_sure));
                for lane in 0..LANES {
                    let mut table = self.table::<true>(lane);
                    let sure = table.own.holding(table.top) & wanted;
                    let slot = ruled_out.at(lane).matches(sure, table.own.filled()).first();
                    let is_right = table.own.held(slot).value == table.top;
                    self.open[lane] &= slot.is_empty() | is_right;
                    table.discard_match(slot.when(is_right));
                    self.set_table(lane, table);
                }
            },
        );
    }

    #[inline(always)]
    fn plays_of(
        &self,
        bot: &(impl Judgement + Copy),
        turn: &Turn<'_>,
        standings: &impl Standings,
        desk: &Desk,
    ) -> Plays {
        turn.simd.run(
            #[inline(always)]
            || {
                let (bot, turn, drawn, standings, ruled_out) = (*bot, *turn, *turn.drawn, *standings, desk.ruled_out);
                let mut plays =
                    Plays { effect: Row::all(false), own: Row::all(Four::EMPTY), theirs: Row::all(Four::EMPTY) };
                for lane in 0..LANES {
                    let table = Table { drawn: Some(drawn[lane]), ..self.table::<true>(lane) };
                    let play = bot.play(self.outlook(lane, table, turn, &standings), ruled_out.at(lane));
                    (plays.effect[lane], plays.own[lane], plays.theirs[lane]) = (play.effect, play.own, play.theirs);
                }
                plays
            },
        )
    }

    #[inline(always)]
    fn make_plays(&mut self, turn: &Turn<'_>, plays: &Plays) {
        turn.simd.run(
            #[inline(always)]
            || {
                let (drawn, Plays { effect, own, theirs }) = (*turn.drawn, *plays);
                for lane in 0..LANES {
                    let mut table = Table { drawn: Some(drawn[lane]), ..self.table::<true>(lane) };
                    let play = Play { effect: effect[lane], own: own[lane], theirs: theirs[lane] };
                    self.swapped[lane] = self.open[lane] & table.play(play, |side, card| self.slips[side][card][lane]);
                    self.set_table(lane, table);
                }
            },
        );
    }

    #[inline(always)]
    fn calls_of(&self, bot: &(impl Judgement + Copy), turn: &Turn<'_>, standings: &impl Standings) -> Row<bool> {
        turn.simd.run(
            #[inline(always)]
            || {
                let (bot, turn, standings) = (*bot, *turn, *standings);
                row!(|lane| bot.calls(self.outlook(lane, self.table::<true>(lane), turn, &standings)))
            },
        )
    }

    #[inline(always)]
    fn set_table(&mut self, lane: usize, table: Table) {
        (self.top[lane], self.pile_size[lane], self.pile_total[lane]) = (table.top, table.pile_size, table.pile_total);
        self.mover.set::<true>(lane, table.own);
        self.waiter.set::<true>(lane, table.theirs);
    }
}

impl Desk {
    #[inline(always)]
    fn follow(&mut self, page: &Page, turn: &Turn<'_>) {
        turn.simd.run(
            #[inline(always)]
            || {
                let left = page.narrow_lanes(&self.readings, &self.sets, self.sets[0]);
                for lane in 0..LANES {
                    let left = left.at(lane);
                    self.ruled_out.put(lane, !(left.open() | left.told));
                    self.is_told[lane] = !left.told.is_none();
                }
            },
        );
    }
}

impl Plays {
    /// Takes the base's play wherever no tip has told one, and the base found one that it may make.
    #[inline(always)]
    fn defer_to(&mut self, base: &Plays, turn: &Turn<'_>, desk: &Desk) {
        turn.simd.run(
            #[inline(always)]
            || {
                let (base, ruled_out, is_told) = (*base, desk.ruled_out, desk.is_told);
                for lane in 0..LANES {
                    let discards = !base.effect[lane] & base.own[lane].is_empty();
                    let is_kept = is_told[lane] | (discards & ruled_out.at(lane).has(other::PASS));
                    self.effect[lane] = (is_kept & self.effect[lane]) | (!is_kept & base.effect[lane]);
                    self.own[lane] = select_unpredictable(is_kept, self.own[lane], base.own[lane]);
                    self.theirs[lane] = select_unpredictable(is_kept, self.theirs[lane], base.theirs[lane]);
                }
            },
        );
    }
}
