//! A turn in every lane.

use std::hint::select_unpredictable;

use super::field::{Field, Fields, Four};
use super::table::{NO_CARD, Table};
use crate::cactus::bots::judgement::Judgement;
use crate::cactus::judging::facts::{Headroom, Outlook};
use crate::cactus::judging::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::move_set::MoveSet;
use crate::cactus::{Limit, Rules};
use crate::lanes::{LANES, Row, row};
use crate::support::simd::Simd;

#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub simd: Simd,
    pub rooms: Option<&'a Headrooms>,
    /// Both count from 0.
    pub round: u16,
    pub number: u8,
    pub drawn: &'a Row<u8>,
    /// The mover's, and then the waiter's.
    pub totals: [&'a Row<u16>; 2],
    pub rules: Rules,
}

/// What a mover knows of the limit. Single rounds get a loop of their own, which is compiled with no thought of one.
pub(super) trait Standings: Copy {
    fn room(&self, lane: usize) -> Option<Headroom>;
}

#[derive(Clone, Copy)]
pub(super) struct NoLimit;

impl Standings for NoLimit {
    #[inline(always)]
    fn room(&self, _: usize) -> Option<Headroom> {
        None
    }
}

#[derive(Clone, Copy)]
pub(super) struct Headrooms {
    own: Row<u8>,
    theirs: Row<u8>,
    halving_pays: Row<bool>,
}

impl Headrooms {
    pub(super) fn new(limit: Limit, own: &Row<u16>, theirs: &Row<u16>) -> Headrooms {
        let room = |lane: usize| Headroom::new(limit, own[lane], theirs[lane]);
        Headrooms {
            own: row!(|lane| room(lane).own),
            theirs: row!(|lane| room(lane).theirs),
            halving_pays: row!(|lane| room(lane).halving_pays),
        }
    }
}

impl Standings for Headrooms {
    #[inline(always)]
    fn room(&self, lane: usize) -> Option<Headroom> {
        Some(Headroom { own: self.own[lane], theirs: self.theirs[lane], halving_pays: self.halving_pays[lane] })
    }
}

pub(super) struct Rounds {
    pub mover: Fields,
    pub waiter: Fields,
    pub top: Row<u8>,
    pub pile_size: Row<u8>,
    pub pile_total: Row<u8>,
    pub called: Row<bool>,
    pub open: Row<bool>,
    pub turns: Row<u8>,
    pub points: [Row<u8>; 2],
    /// What a swap would make the mover and the waiter forget, as [`Lapses::in_swap`] gives it.
    pub slips: [[Row<bool>; 2]; 2],
    pub swapped: Row<bool>,
}

impl Rounds {
    /// A whole turn of a script without tips. Says whether any round goes on.
    pub(super) fn take_turn_as<const FORGETS: bool>(
        &mut self,
        bot: &(impl Judgement + Copy),
        turn: Turn<'_>,
        standings: &impl Standings,
    ) -> bool {
        turn.simd.run(
            #[inline(always)]
            || {
                self.advance::<FORGETS>(*bot, turn, *turn.drawn, *standings);
                self.is_any_open()
            },
        )
    }

    /// A turn is facts, a choice and the rules, twice over. The inputs are copies, so that the compiler can see that the
    /// loop does not change them.
    #[inline(always)]
    fn advance<const FORGETS: bool>(
        &mut self,
        bot: impl Judgement,
        turn: Turn<'_>,
        drawn: Row<u8>,
        standings: impl Standings,
    ) {
        for lane in 0..LANES {
            let mut table = self.table::<FORGETS>(lane);
            table.discard_match(table.own.holding(table.top));
            table.drawn = Some(drawn[lane]);
            let play = bot.play(self.outlook(lane, table, turn, &standings), MoveSet { slots: Four::EMPTY, others: 0 });
            let swapped = table.play(play, |side, card| FORGETS && self.slips[side][card][lane]);
            if FORGETS {
                self.swapped[lane] = self.open[lane] & swapped;
            }
            let calls = bot.calls(self.outlook(lane, table, turn, &standings));
            self.end_turn::<FORGETS>(lane, table, turn.number, calls);
        }
    }

    #[inline(always)]
    pub(super) fn is_any_open(&self) -> bool {
        self.open.iter().fold(false, |any, &open| any | open)
    }

    #[inline(always)]
    pub(super) fn table<const FORGETS: bool>(&self, lane: usize) -> Table {
        Table {
            own: self.mover.get::<FORGETS>(lane),
            theirs: self.waiter.get::<FORGETS>(lane),
            drawn: None,
            top: self.top[lane],
            pile_size: self.pile_size[lane],
            pile_total: self.pile_total[lane],
        }
    }

    #[inline(always)]
    pub(super) fn outlook(
        &self,
        lane: usize,
        table: Table,
        turn: Turn<'_>,
        standings: &impl Standings,
    ) -> Outlook<Field> {
        Outlook {
            own: table.own,
            theirs: table.theirs,
            drawn: table.drawn.unwrap_or(0),
            top: select_unpredictable(table.top == NO_CARD, 0, table.top),
            unseen_mean: table.unseen_mean(),
            called: self.called[lane],
            turns: turn.number,
            round: turn.round + 1,
            totals: [turn.totals[0][lane], turn.totals[1][lane]],
            rules: turn.rules,
            room: standings.room(lane),
        }
    }

    #[inline(always)]
    pub(super) fn end_turn<const FORGETS: bool>(&mut self, lane: usize, table: Table, turn: u8, calls: bool) {
        let Table { own, theirs, .. } = table;
        let called = self.called[lane];
        let ends = self.open[lane] & called;
        let starter_moves = turn.is_multiple_of(2);
        let starters = select_unpredictable(starter_moves, own.total(), theirs.total());
        let others = select_unpredictable(starter_moves, theirs.total(), own.total());
        self.points[0][lane] |= select_unpredictable(ends, starters, 0);
        self.points[1][lane] |= select_unpredictable(ends, others, 0);
        self.turns[lane] |= select_unpredictable(ends, turn + 1, 0);
        self.open[lane] &= !called;
        self.called[lane] = calls;
        (self.top[lane], self.pile_size[lane], self.pile_total[lane]) = (table.top, table.pile_size, table.pile_total);
        self.mover.set::<FORGETS>(lane, theirs.turned());
        self.waiter.set::<FORGETS>(lane, own.turned());
    }
}
