//! The rules in lanes. Every game has 20 tricks, so all lanes keep in step.

use std::hint::select_unpredictable;

use super::card::Code;
use crate::briscola::rules::trick::Ranked;
use crate::lanes::{LANES, Row, row};
use crate::support::simd::Simd;

pub(crate) const TRICKS: usize = 20;

pub(crate) type Deck = [Row<Code>; 40];

/// The one who leads the trick, or the one who follows.
pub(crate) struct Side {
    /// In order. Once the stock is empty, the last card fills the places that are left.
    pub cards: [Row<Code>; 3],
    pub points: Row<u8>,
}

impl Side {
    fn dealt([a, b, c]: &[Row<Code>; 3]) -> Side {
        let mut side = Side { cards: [Row::all(Code::default()); 3], points: Row::all(0) };
        for lane in 0..LANES {
            side.set_hand(lane, Code::sorted([a[lane], b[lane], c[lane]]));
        }
        side
    }

    #[inline(always)]
    pub(crate) fn hand(&self, lane: usize) -> [Code; 3] {
        [self.cards[0][lane], self.cards[1][lane], self.cards[2][lane]]
    }

    #[inline(always)]
    pub(crate) fn hand_without(&self, lane: usize, played: Code) -> [Code; 2] {
        let [a, b, c] = self.hand(lane);
        [select_unpredictable(played == a, b, a), select_unpredictable(played == c, b, c)]
    }

    #[inline(always)]
    fn set_hand(&mut self, lane: usize, hand: [Code; 3]) {
        [self.cards[0][lane], self.cards[1][lane], self.cards[2][lane]] = hand;
    }
}

pub(crate) struct Games {
    pub simd: Simd,
    pub leader: Side,
    pub follower: Side,
    pub zero_leads: Row<bool>,
    pub face_up: Row<Code>,
    pub trumps_gone: Row<u8>,
    pub heavies_gone: Row<u8>,
    /// How many tricks are over.
    pub tricks: usize,
}

impl Games {
    pub(crate) fn dealt(simd: Simd, deck: &Deck) -> Games {
        let hands = deck.as_chunks().0;
        let leader = Side::dealt(&hands[0]);
        let follower = Side::dealt(&hands[1]);
        Games {
            simd,
            leader,
            follower,
            zero_leads: Row::all(true),
            face_up: deck[39],
            trumps_gone: Row::all(0),
            heavies_gone: Row::all(0),
            tricks: 0,
        }
    }

    pub(crate) fn stock(&self) -> u8 {
        34_u8.saturating_sub(2 * self.tricks as u8)
    }

    #[inline(always)]
    pub(crate) fn play_trick(&mut self, led: &Row<Code>, reply: &Row<Code>, deck: &Deck) {
        self.simd.run(
            #[inline(always)]
            || self.take_and_draw(*led, *reply, deck),
        );
        self.tricks += 1;
    }

    #[inline(always)]
    fn take_and_draw(&mut self, led: Row<Code>, reply: Row<Code>, deck: &Deck) {
        let drawing = self.stock() > 0;
        let next = (6 + 2 * self.tricks).min(38);
        let winners_draw = deck[next];
        let losers_draw = deck[next + 1];
        for lane in 0..LANES {
            let takes = reply[lane].beats(led[lane], self.face_up[lane]);
            let [a, b] = self.leader.hand_without(lane, led[lane]);
            let [x, y] = self.follower.hand_without(lane, reply[lane]);
            let [a, x] = exchanged_if(takes, a, x);
            let [b, y] = exchanged_if(takes, b, y);
            self.leader.set_hand(lane, select_unpredictable(drawing, winners_draw[lane], b).joining([a, b]));
            self.follower.set_hand(lane, select_unpredictable(drawing, losers_draw[lane], y).joining([x, y]));
            let [winner, loser] = exchanged_if(takes, self.leader.points[lane], self.follower.points[lane]);
            self.leader.points[lane] = winner + led[lane].points() + reply[lane].points();
            self.follower.points[lane] = loser;
            self.zero_leads[lane] ^= takes;
            self.heavies_gone[lane] |= led[lane].as_heavy() | reply[lane].as_heavy();
            let face_up = self.face_up[lane];
            self.trumps_gone[lane] += u8::from(led[lane].is_trump(face_up)) + u8::from(reply[lane].is_trump(face_up));
        }
    }

    /// The points of seat 0.
    pub(crate) fn first_seat_points(&self) -> Row<u8> {
        row!(|lane| select_unpredictable(self.zero_leads[lane], self.leader.points[lane], self.follower.points[lane]))
    }
}

#[inline(always)]
fn exchanged_if<T: Copy>(condition: bool, one: T, other: T) -> [T; 2] {
    [select_unpredictable(condition, other, one), select_unpredictable(condition, one, other)]
}
