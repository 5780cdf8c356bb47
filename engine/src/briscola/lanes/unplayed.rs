//! Card counting in lanes, for `heuristic`.

use std::hint::select_unpredictable;

use super::card::Code;
use super::games::Side;
use crate::briscola::bots::Threats;
use crate::briscola::rules::trick::Ranked;
use crate::lanes::{LANES, Row};
use crate::support::simd::Simd;

/// The cards that are neither played nor face up: a set for each suit, with a bit for each strength.
pub(crate) struct Unplayed([Row<u16>; 4]);

const ASSO: u16 = 1 << 9;
const THREE: u16 = 1 << 8;

impl Unplayed {
    pub(crate) fn new(simd: Simd, face_up: &Row<Code>) -> Unplayed {
        let mut all = Unplayed([Row::all(2 * ASSO - 1); 4]);
        all.remove(simd, face_up, face_up);
        all
    }

    pub(crate) fn remove(&mut self, simd: Simd, one: &Row<Code>, other: &Row<Code>) {
        simd.run(
            #[inline(always)]
            || {
                let one = *one;
                let other = *other;
                for lane in 0..LANES {
                    for suit in 0..4 {
                        self.0[usize::from(suit)][lane] &= !(bit_in(suit, one[lane]) | bit_in(suit, other[lane]));
                    }
                }
            },
        );
    }

    /// What the holder of a full hand makes of them, for each of its choices.
    #[inline(always)]
    pub(crate) fn seen_from(&self, side: &Side, choices: &[Row<Code>; 3]) -> Unseen {
        let mut unseen = Unseen { counts: [Row::all(0); 3], big: [Row::all(0); 3] };
        for lane in 0..LANES {
            let hand = side.hand(lane);
            for (place, choice) in choices.iter().enumerate() {
                let stronger = self.beyond(hand, choice[lane].suit(), lane) & bit(choice[lane]).wrapping_neg();
                unseen.counts[place][lane] = stronger.count_ones() as u8;
                unseen.big[place][lane] = (stronger >> 8) as u8;
            }
        }
        unseen
    }

    /// Those of a suit that are not in the hand.
    #[inline(always)]
    fn beyond(&self, [a, b, c]: [Code; 3], suit: u8, lane: usize) -> u16 {
        let low = select_unpredictable(suit == 0, self.0[0][lane], self.0[1][lane]);
        let high = select_unpredictable(suit == 2, self.0[2][lane], self.0[3][lane]);
        select_unpredictable(suit < 2, low, high) & !(bit_in(suit, a) | bit_in(suit, b) | bit_in(suit, c))
    }
}

#[inline(always)]
fn bit(card: Code) -> u16 {
    1 << card.strength()
}

#[inline(always)]
fn bit_in(suit: u8, card: Code) -> u16 {
    select_unpredictable(card.suit() == suit, bit(card), 0)
}

/// The cards that a player has not seen, as far as they bear on its lead.
pub(crate) struct Unseen {
    counts: [Row<u8>; 3],
    /// The upper byte of each card's set of threats.
    big: [Row<u8>; 3],
}

impl Unseen {
    #[inline(always)]
    pub(crate) fn threats(&self, lane: usize) -> [Threats; 3] {
        let of = |place: usize| {
            let big = u16::from(self.big[place][lane]) << 8;
            Threats { count: self.counts[place][lane], asso: big & ASSO != 0, three: big & THREE != 0 }
        };
        [of(0), of(1), of(2)]
    }
}
