//! One round in every lane. Nobody takes a penalty card, so turn `t` draws card `8 + t` everywhere, and the same script
//! is to move. A lane whose round is over plays on, and is ignored.

use std::hint::select_unpredictable;

use super::field::{Field, Fields};
use super::lapses::Lapses;
use super::table::{NO_CARD, Table};
use crate::ai::Script;
use crate::cactus::bots::judgement::Judgement;
use crate::cactus::judging::facts::{Headroom, Outlook};
use crate::cactus::{Cactus, Limit, Rules};
use crate::lanes::{LANES, Row, row};
use crate::support::simd::Simd;

/// The value of the card in each place.
pub(crate) type Deck = [Row<u8>; 40];

/// How the rounds ended. Pairs are the starter's and then the other's.
pub(crate) struct Ends {
    /// 0 where the stock ran out first.
    pub turns: Row<u8>,
    pub points: [Row<u8>; 2],
}

/// A script, and what it brings to the round in each lane.
pub(crate) struct Side<'a> {
    pub script: &'a Script<Cactus>,
    pub totals: Row<u16>,
    pub lapses: Option<Lapses>,
}

/// Plays the `wanted` lanes of a round, counted from 0, to the end. The sides are the starter's and then the other's.
pub(crate) fn play(
    simd: Simd,
    sides: &mut [Side<'_>; 2],
    round: u16,
    deck: &Deck,
    rules: Rules,
    wanted: &Row<bool>,
) -> Ends {
    let starter = usize::from(round % 2);
    let dealt = deck.as_chunks::<4>().0;
    let mut rounds = Rounds {
        mover: Fields::dealt(dealt[starter], true),
        waiter: Fields::dealt(dealt[1 - starter], false),
        top: Row::all(NO_CARD),
        pile_size: Row::all(0),
        pile_total: Row::all(0),
        called: Row::all(false),
        open: *wanted,
        turns: Row::all(0),
        points: [Row::all(0); 2],
        slips: [[Row::all(false); 2]; 2],
        swapped: Row::all(false),
    };
    let rooms = |limit| [0, 1].map(|mover| Headrooms::new(limit, &sides[mover].totals, &sides[1 - mover].totals));
    let rooms = rules.limit.map(rooms);
    let totals = [sides[0].totals, sides[1].totals];
    let forgets = sides.iter().any(|side| side.lapses.is_some());
    for (number, drawn) in (0_u8..).zip(&deck[8..]) {
        let mover = usize::from(number % 2);
        let rooms = rooms.as_ref().map(|rooms| &rooms[mover]);
        let totals = [&totals[mover], &totals[1 - mover]];
        let turn = Turn { simd, script: sides[mover].script, rooms, round, number, drawn, totals, rules };
        let open = if forgets {
            let [mover, waiter] = sides.get_disjoint_mut([mover, 1 - mover]).expect("there are two sides");
            rounds.take_forgetful_turn(turn, [&mut mover.lapses, &mut waiter.lapses])
        } else {
            rounds.take_turn::<false>(turn)
        };
        if !open {
            break;
        }
    }
    Ends { turns: rounds.turns, points: rounds.points }
}

#[derive(Clone, Copy)]
struct Turn<'a> {
    simd: Simd,
    script: &'a Script<Cactus>,
    rooms: Option<&'a Headrooms>,
    /// Both count from 0.
    round: u16,
    number: u8,
    drawn: &'a Row<u8>,
    /// The mover's, and then the waiter's.
    totals: [&'a Row<u16>; 2],
    rules: Rules,
}

/// What a mover knows of the limit. Single rounds get a loop of their own, which is compiled with no thought of one.
trait Standings: Copy {
    fn room(&self, lane: usize) -> Option<Headroom>;
}

#[derive(Clone, Copy)]
struct NoLimit;

impl Standings for NoLimit {
    #[inline(always)]
    fn room(&self, _: usize) -> Option<Headroom> {
        None
    }
}

#[derive(Clone, Copy)]
struct Headrooms {
    own: Row<u8>,
    theirs: Row<u8>,
    halving_pays: Row<bool>,
}

impl Headrooms {
    fn new(limit: Limit, own: &Row<u16>, theirs: &Row<u16>) -> Headrooms {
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

struct Rounds {
    mover: Fields,
    waiter: Fields,
    top: Row<u8>,
    pile_size: Row<u8>,
    pile_total: Row<u8>,
    called: Row<bool>,
    open: Row<bool>,
    turns: Row<u8>,
    points: [Row<u8>; 2],
    /// What a swap would make the mover and the waiter forget, as [`Lapses::in_swap`] gives it.
    slips: [[Row<bool>; 2]; 2],
    swapped: Row<bool>,
}

impl Rounds {
    /// Says whether any round goes on.
    fn take_turn<const FORGETS: bool>(&mut self, turn: Turn<'_>) -> bool {
        match (turn.script, turn.rooms) {
            (Script::Heuristic(bot), Some(rooms)) => self.take_turn_as::<FORGETS>(bot, turn, rooms),
            (Script::Heuristic(bot), None) => self.take_turn_as::<FORGETS>(bot, turn, &NoLimit),
            (Script::Novice(bot), _) => self.take_turn_as::<FORGETS>(bot, turn, &NoLimit),
            (Script::Random, _) => false,
        }
    }

    fn take_forgetful_turn(&mut self, turn: Turn<'_>, mut lapses: [&mut Option<Lapses>; 2]) -> bool {
        turn.simd.run(
            #[inline(always)]
            || {
                for (side, slips) in self.slips.iter_mut().enumerate() {
                    *slips = match &lapses[side] {
                        Some(lapses) => lapses.in_swap(side == 0),
                        None => [Row::all(false); 2],
                    };
                }
            },
        );
        let open = self.take_turn::<true>(turn);
        turn.simd.run(
            #[inline(always)]
            || {
                for lapses in lapses.iter_mut().flat_map(|lapses| lapses.as_mut()) {
                    lapses.see_swap(&self.swapped);
                }
                if let Some(next_mover) = lapses[1] {
                    let [own, theirs] = next_mover.see_end(&self.open);
                    self.mover.forget(&own);
                    self.waiter.forget(&theirs);
                }
            },
        );
        open
    }

    fn take_turn_as<const FORGETS: bool>(
        &mut self,
        bot: &(impl Judgement + Copy),
        turn: Turn<'_>,
        standings: &impl Standings,
    ) -> bool {
        turn.simd.run(
            #[inline(always)]
            || {
                self.advance::<FORGETS>(*bot, turn, *turn.drawn, *standings);
                self.open.iter().fold(false, |any, &open| any | open)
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
            table.match_if_sure();
            table.drawn = Some(drawn[lane]);
            let play = bot.play(self.outlook(lane, table, turn, &standings));
            let swapped = table.play(play, |side, card| FORGETS && self.slips[side][card][lane]);
            if FORGETS {
                self.swapped[lane] = self.open[lane] & swapped;
            }
            let calls = bot.calls(self.outlook(lane, table, turn, &standings));
            self.end_turn::<FORGETS>(lane, table, turn.number, calls);
        }
    }

    #[inline(always)]
    fn table<const FORGETS: bool>(&self, lane: usize) -> Table {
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
    fn outlook(&self, lane: usize, table: Table, turn: Turn<'_>, standings: &impl Standings) -> Outlook<Field> {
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
    fn end_turn<const FORGETS: bool>(&mut self, lane: usize, table: Table, turn: u8, calls: bool) {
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
