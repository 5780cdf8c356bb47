//! A forgetful script in lanes. It draws the numbers that `Forgetful` draws, and skips those for slots that lanes lack.

use std::hint::select_unpredictable;

use super::field::Four;
use crate::cactus::Slots;
use crate::cactus::bots::Memory;
use crate::cards::BotRng;
use crate::lanes::{Row, row, unit};

/// The script in one seat, and the seed of its next number in each lane.
pub(crate) struct Lapses {
    pub memory: Memory,
    pub seat: usize,
    pub seeds: Row<u64>,
}

impl Lapses {
    /// The seed that a game begins with, from that of the seat's bot.
    #[inline(always)]
    pub(crate) fn first_seed(bot_seed: u64) -> u64 {
        BotRng::seed_after(BotRng::new(bot_seed).next_u64(), 1)
    }

    #[inline(always)]
    fn slips(&self, lane: usize, skipped: usize, own: bool) -> bool {
        self.memory.slips(own, unit(BotRng::seed_after(self.seeds[lane], skipped as u64)))
    }

    #[inline(always)]
    fn skip(&mut self, lanes: &Row<bool>, numbers: usize) {
        let step = BotRng::seed_after(0, numbers as u64);
        self.seeds = row!(|lane| self.seeds[lane].wrapping_add(select_unpredictable(lanes[lane], step, 0)));
    }

    /// Whether a swap now would make it lose the card that goes to the mover's field, and the one that leaves it.
    #[inline(always)]
    pub(crate) fn in_swap(&self, moves: bool) -> [Row<bool>; 2] {
        [row!(|lane| self.slips(lane, 0, moves)), row!(|lane| self.slips(lane, 1, !moves))]
    }

    #[inline(always)]
    pub(crate) fn see_swap(&mut self, lanes: &Row<bool>) {
        self.skip(lanes, 2);
    }

    /// What it forgets of its own field and of the other, once the opponent has ended a turn in these lanes.
    #[inline(always)]
    pub(crate) fn see_end(&mut self, lanes: &Row<bool>) -> [Row<Four>; 2] {
        let mut forgotten = [Row::all(Four::default()); 2];
        for (own, forgotten) in [true, false].into_iter().zip(&mut forgotten) {
            let first = (self.seat ^ usize::from(!own)) * Slots::ALL.len();
            *forgotten = row!(|lane| Four::those(
                #[inline(always)]
                |slot| self.slips(lane, first + slot, own)
            ));
        }
        self.skip(lanes, 2 * Slots::ALL.len());
        forgotten
    }
}
