//! One round in every lane. Nobody takes a penalty card, so turn `t` draws card `8 + t` everywhere, and the same script
//! is to move. A lane whose round is over plays on, and is ignored.

use std::hint::select_unpredictable;

use super::field::{Field, Fields};
use crate::ai::Script;
use crate::cactus::bots::sight::{FieldSight, Judgement, Room, Sight, SlotSet};
use crate::cactus::rules::{LOOK, SPY, SWAP, mean_of_rest};
use crate::cactus::{Cactus, Limit, Rules};
use crate::lanes::{LANES, Row, row};
use crate::simd::Simd;

/// The top of an empty pile, which no card matches.
const NO_CARD: u8 = u8::MAX;

/// The value of the card in each place.
pub type Deck = [Row<u8>; 40];

/// How the rounds ended. Pairs are the starter's and then the other's.
pub struct Ends {
    /// 0 where the stock ran out first.
    pub turns: Row<u8>,
    pub points: [Row<u8>; 2],
}

/// Plays the `wanted` lanes to the end. `scripts` and `totals` are the starter's and then the other's.
pub fn play(
    simd: Simd,
    scripts: [&Script<Cactus>; 2],
    starter: usize,
    deck: &Deck,
    totals: &[Row<u16>; 2],
    rules: Rules,
    wanted: &Row<bool>,
) -> Ends {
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
    };
    let rooms = rules.limit.map(|limit| [0, 1].map(|mover| Rooms::new(limit, &totals[mover], &totals[1 - mover])));
    for (number, drawn) in (0_u8..).zip(&deck[8..]) {
        let mover = usize::from(number % 2);
        let turn = Turn { number, drawn, free_discard: rules.free_discard };
        let open = match (scripts[mover], &rooms) {
            (Script::Heuristic(bot), Some(rooms)) => rounds.take_turn(simd, bot, turn, &rooms[mover]),
            (Script::Heuristic(bot), None) => rounds.take_turn(simd, bot, turn, &NoLimit),
            (Script::Novice(bot), _) => rounds.take_turn(simd, bot, turn, &NoLimit),
            (Script::Random, _) => false,
        };
        if !open {
            break;
        }
    }
    Ends { turns: rounds.turns, points: rounds.points }
}

#[derive(Clone, Copy)]
struct Turn<'a> {
    /// From 0.
    number: u8,
    drawn: &'a Row<u8>,
    free_discard: bool,
}

/// What a mover knows of the limit. Single rounds get a loop of their own, which is compiled with no thought of one.
trait Standings: Copy {
    fn room(&self, lane: usize) -> Option<Room>;
}

#[derive(Clone, Copy)]
struct NoLimit;

impl Standings for NoLimit {
    #[inline(always)]
    fn room(&self, _: usize) -> Option<Room> {
        None
    }
}

#[derive(Clone, Copy)]
struct Rooms {
    own: Row<u8>,
    theirs: Row<u8>,
    halving_pays: Row<bool>,
}

impl Rooms {
    fn new(limit: Limit, own: &Row<u16>, theirs: &Row<u16>) -> Rooms {
        let room = |lane: usize| Room::new(limit, own[lane], theirs[lane]);
        Rooms {
            own: row!(|lane| room(lane).own),
            theirs: row!(|lane| room(lane).theirs),
            halving_pays: row!(|lane| room(lane).halving_pays),
        }
    }
}

impl Standings for Rooms {
    #[inline(always)]
    fn room(&self, lane: usize) -> Option<Room> {
        Some(Room { own: self.own[lane], theirs: self.theirs[lane], halving_pays: self.halving_pays[lane] })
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
}

impl Rounds {
    /// Says whether any round goes on.
    fn take_turn(
        &mut self,
        simd: Simd,
        bot: &(impl Judgement + Copy),
        turn: Turn<'_>,
        standings: &impl Standings,
    ) -> bool {
        simd.run(
            #[inline(always)]
            || {
                self.advance(*bot, turn.number, *turn.drawn, turn.free_discard, *standings);
                self.open.iter().fold(false, |any, &open| any | open)
            },
        )
    }

    /// Its inputs are copies, so that the compiler can see that the loop does not change them.
    #[inline(always)]
    fn advance(
        &mut self,
        bot: impl Judgement,
        turns: u8,
        drawn: Row<u8>,
        free_discard: bool,
        standings: impl Standings,
    ) {
        for lane in 0..LANES {
            let (mut own, mut theirs, drawn) = (self.mover.get(lane), self.waiter.get(lane), drawn[lane]);
            let (called, room) = (self.called[lane], standings.room(lane));

            let matched = own.holding(self.top[lane]).first();
            own.clear(matched);
            let pile_total = self.pile_total[lane] + select_unpredictable(matched.is_empty(), 0, self.top[lane]);
            // This counts the drawn card, which is seen now and leaves a card on the pile afterwards.
            let pile_size = self.pile_size[lane] + u8::from(!matched.is_empty()) + 1;

            let unseen_mean = mean_beside(own, theirs, pile_size, pile_total + drawn);
            let sight = Sight { own, theirs, unseen_mean, called, turns, free_discard, room };
            let top = play_drawn(&bot, sight, drawn, &mut own, &mut theirs);
            let unseen_mean = mean_beside(own, theirs, pile_size, pile_total + top);
            let calls = bot.calls(Sight { own, theirs, unseen_mean, ..sight });

            let ends = self.open[lane] & called;
            let starter_moves = turns % 2 == 0;
            let starters = select_unpredictable(starter_moves, own.total(), theirs.total());
            let others = select_unpredictable(starter_moves, theirs.total(), own.total());
            self.points[0][lane] |= select_unpredictable(ends, starters, 0);
            self.points[1][lane] |= select_unpredictable(ends, others, 0);
            self.turns[lane] |= select_unpredictable(ends, turns + 1, 0);
            self.open[lane] &= !called;
            self.called[lane] = calls;
            (self.top[lane], self.pile_size[lane], self.pile_total[lane]) = (top, pile_size, pile_total + top);
            self.mover.set(lane, theirs.turned());
            self.waiter.set(lane, own.turned());
        }
    }
}

/// Does with the drawn card what the script says, and gives the value that goes on the pile.
#[inline(always)]
fn play_drawn(bot: &impl Judgement, sight: Sight<Field>, drawn: u8, own: &mut Field, theirs: &mut Field) -> u8 {
    let play = bot.play(sight, drawn);
    let (mine, yours) = (play.own.first(), play.theirs.first());
    let (given, swaps) = (own.value(mine), play.effect & (drawn == SWAP));
    let received = select_unpredictable(swaps, theirs.value(yours), drawn);
    let Sight { own: giver, theirs: taker, .. } = sight;
    let (known, shown) = (!swaps | taker.known().meets(yours), swaps & taker.known_to_opponent().meets(yours));
    own.put(mine.when(swaps | !play.effect), received, known, shown);
    theirs.put(yours.when(swaps), given, giver.known().meets(mine), giver.known_to_opponent().meets(mine));
    own.show(mine.when(play.effect & (drawn == LOOK)));
    theirs.show(yours.when(play.effect & (drawn == SPY)));
    select_unpredictable(play.effect | mine.is_empty(), drawn, given)
}

/// The mean of the cards that the mover sees neither in a field nor among so many others of this total.
#[inline(always)]
fn mean_beside(own: Field, theirs: Field, count: u8, total: u8) -> f32 {
    mean_of_rest(count + own.known().count() + theirs.known().count(), total + own.known_total() + theirs.known_total())
}
