//! One round in every lane. Nobody takes a penalty card, so turn `t` draws card `8 + t` everywhere, and the same bot
//! is to move. A lane whose round is over plays on, and is ignored.

use super::field::Fields;
use super::lapses::Lapses;
use super::table::NO_CARD;
use super::tipped::Desk;
use super::turn::{Headrooms, NoLimit, Rounds, Turn};
use crate::ai::{Script, Strategy};
use crate::cactus::{Cactus, Rules};
use crate::lanes::Row;
use crate::support::simd::Simd;

/// The value of the card in each place.
pub(crate) type Deck = [Row<u8>; 40];

/// How the rounds ended. Pairs are the starter's and then the other's.
pub(crate) struct Ends {
    /// 0 where the stock ran out first, or a wrong match earned a penalty card.
    pub turns: Row<u8>,
    pub points: [Row<u8>; 2],
}

/// A bot, and what it brings to the round in each lane.
pub(crate) struct Side<'a> {
    pub bot: &'a Strategy<Cactus>,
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
    desk: &mut Desk,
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
        let turn = Turn { simd, rooms, round, number, drawn, totals, rules };
        let bot = sides[mover].bot;
        let open = if forgets {
            let [mover, waiter] = sides.get_disjoint_mut([mover, 1 - mover]).expect("there are two sides");
            rounds.take_forgetful_turn(bot, turn, desk, [&mut mover.lapses, &mut waiter.lapses])
        } else {
            rounds.take_turn::<false>(bot, turn, desk)
        };
        if !open {
            break;
        }
    }
    Ends { turns: rounds.turns, points: rounds.points }
}

impl Rounds {
    /// Says whether any round goes on.
    fn take_turn<const FORGETS: bool>(&mut self, bot: &Strategy<Cactus>, turn: Turn<'_>, desk: &mut Desk) -> bool {
        match (&bot.script, turn.rooms, bot.tips.is_empty()) {
            (Some(Script::Heuristic(bot)), Some(rooms), true) => self.take_turn_as::<FORGETS>(bot, turn, rooms),
            (Some(Script::Heuristic(bot)), None, true) => self.take_turn_as::<FORGETS>(bot, turn, &NoLimit),
            (Some(Script::Novice(bot)), _, true) => self.take_turn_as::<FORGETS>(bot, turn, &NoLimit),
            _ => self.take_tipped_turn(bot, &turn, desk, FORGETS),
        }
    }

    fn take_forgetful_turn(
        &mut self,
        bot: &Strategy<Cactus>,
        turn: Turn<'_>,
        desk: &mut Desk,
        mut lapses: [&mut Option<Lapses>; 2],
    ) -> bool {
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
        let open = self.take_turn::<true>(bot, turn, desk);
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
}
