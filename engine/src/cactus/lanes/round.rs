//! One round in every lane. Nobody takes a penalty card, so turn `t` draws card `8 + t` everywhere, and the same script
//! is to move. A lane whose round is over plays on, and is ignored.

use std::hint::select_unpredictable;

use super::field::{Field, Fields, Four, Held};
use super::lapses::Lapses;
use crate::ai::Script;
use crate::cactus::bots::outlook::{FieldOutlook, Headroom, Judgement, Outlook, Play, SlotSet};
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

/// A script, and what it brings to the round in each lane.
pub struct Side<'a> {
    pub script: &'a Script<Cactus>,
    pub totals: Row<u16>,
    pub lapses: Option<Lapses>,
}

/// Plays the `wanted` lanes to the end. The sides are the starter's and then the other's.
pub fn play(
    simd: Simd,
    sides: &mut [Side<'_>; 2],
    starter: usize,
    deck: &Deck,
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
        slips: [[Row::all(false); 2]; 2],
        swapped: Row::all(false),
    };
    let rooms = |limit| [0, 1].map(|mover| Headrooms::new(limit, &sides[mover].totals, &sides[1 - mover].totals));
    let rooms = rules.limit.map(rooms);
    let forgets = sides.iter().any(|side| side.lapses.is_some());
    for (number, drawn) in (0_u8..).zip(&deck[8..]) {
        let mover = usize::from(number % 2);
        let rooms = rooms.as_ref().map(|rooms| &rooms[mover]);
        let turn = Turn { simd, script: sides[mover].script, rooms, number, drawn, free_discard: rules.free_discard };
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
    /// From 0.
    number: u8,
    drawn: &'a Row<u8>,
    free_discard: bool,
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
                self.advance::<FORGETS>(*bot, turn.number, *turn.drawn, turn.free_discard, *standings);
                self.open.iter().fold(false, |any, &open| any | open)
            },
        )
    }

    /// Its inputs are copies, so that the compiler can see that the loop does not change them.
    #[inline(always)]
    fn advance<const FORGETS: bool>(
        &mut self,
        bot: impl Judgement,
        turns: u8,
        drawn: Row<u8>,
        free_discard: bool,
        standings: impl Standings,
    ) {
        for lane in 0..LANES {
            let mut own = self.mover.get::<FORGETS>(lane);
            let mut theirs = self.waiter.get::<FORGETS>(lane);
            let drawn = drawn[lane];
            let called = self.called[lane];
            let room = standings.room(lane);

            let matched = own.holding(self.top[lane]).first();
            own.clear(matched);
            let pile_total = self.pile_total[lane] + select_unpredictable(matched.is_empty(), 0, self.top[lane]);
            // This counts the drawn card, which is seen now and leaves a card on the pile afterwards.
            let pile_size = self.pile_size[lane] + u8::from(!matched.is_empty()) + 1;

            let unseen_mean = mean_beside(own, theirs, pile_size, pile_total + drawn);
            let outlook = Outlook { own, theirs, unseen_mean, called, turns, free_discard, room };
            let slips = |side: usize, card: usize| FORGETS && self.slips[side][card][lane];
            let (top, swapped) = play_drawn(bot.play(outlook, drawn), drawn, &mut own, &mut theirs, slips);
            if FORGETS {
                self.swapped[lane] = self.open[lane] & swapped;
            }
            let unseen_mean = mean_beside(own, theirs, pile_size, pile_total + top);
            let calls = bot.calls(Outlook { own, theirs, unseen_mean, ..outlook });

            let ends = self.open[lane] & called;
            let starter_moves = turns.is_multiple_of(2);
            let starters = select_unpredictable(starter_moves, own.total(), theirs.total());
            let others = select_unpredictable(starter_moves, theirs.total(), own.total());
            self.points[0][lane] |= select_unpredictable(ends, starters, 0);
            self.points[1][lane] |= select_unpredictable(ends, others, 0);
            self.turns[lane] |= select_unpredictable(ends, turns + 1, 0);
            self.open[lane] &= !called;
            self.called[lane] = calls;
            (self.top[lane], self.pile_size[lane], self.pile_total[lane]) = (top, pile_size, pile_total + top);
            self.mover.set::<FORGETS>(lane, theirs.turned());
            self.waiter.set::<FORGETS>(lane, own.turned());
        }
    }
}

/// Gives the value that goes on the pile, and whether the play was a swap.
#[inline(always)]
fn play_drawn(
    play: Play<Four>,
    drawn: u8,
    own: &mut Field,
    theirs: &mut Field,
    slips: impl Fn(usize, usize) -> bool,
) -> (u8, bool) {
    let mine = play.own.first();
    let yours = play.theirs.first();
    let swaps = play.effect & (drawn == SWAP);
    let given = own.held(mine);
    let taken = theirs.held(yours).slipping(slips(0, 0), slips(1, 0));
    own.put(mine.when(swaps | !play.effect), Held::either(swaps, taken, Held::drawn(drawn)));
    theirs.put(yours.when(swaps), given.slipping(slips(0, 1), slips(1, 1)));
    own.show(mine.when(play.effect & (drawn == LOOK)));
    theirs.show(yours.when(play.effect & (drawn == SPY)));
    (select_unpredictable(play.effect | mine.is_empty(), drawn, given.value), swaps)
}

/// The mean of the cards that the mover sees neither in a field nor among so many others of this total.
#[inline(always)]
fn mean_beside(own: Field, theirs: Field, count: u8, total: u8) -> f32 {
    mean_of_rest(count + own.known().count() + theirs.known().count(), total + own.known_total() + theirs.known_total())
}
