//! The shuffles of [`Seeded`](crate::game::Seeded), with a pair in each lane.

use super::{LANES, Row, row};
use crate::support::simd::Simd;

/// A shuffle takes 39 words of ChaCha8, and the next 8 seed the bots: three blocks in all.
const SHUFFLE_WORDS: usize = 39;
const BLOCKS: usize = 3;

pub(crate) struct Deals {
    /// For each place in the deck, the index of its card in `Card::ALL`.
    cards: [Row<u8>; 40],
    /// Where [`below`] was unsure, so that the lane's deal may not be the true one.
    pub doubtful: Row<bool>,
    words: [Row<u32>; 16 * BLOCKS],
}

impl Deals {
    pub(crate) fn new() -> Deals {
        Deals { cards: [Row::all(0); 40], doubtful: Row::all(false), words: [Row::all(0); 16 * BLOCKS] }
    }

    /// Deals this round of these pairs.
    pub(crate) fn deal(&mut self, simd: Simd, seed: u64, pairs: &Row<u64>, round: u16) {
        simd.run(
            #[inline(always)]
            || {
                self.generate(seed, pairs, round);
                self.shuffle();
            },
        );
    }

    #[inline(always)]
    fn generate(&mut self, seed: u64, pairs: &Row<u64>, round: u16) {
        let low = row!(|lane| pairs[lane] as u32);
        let high = row!(|lane| (pairs[lane] >> 32) as u32);
        for (block, words) in (0..).zip(self.words.as_chunks_mut::<16>().0) {
            for lane in 0..LANES {
                let key = [seed as u32, (seed >> 32) as u32, low[lane], high[lane], round.into(), 0, 0, 0];
                let output = chacha8(key, block);
                for word in 0..16 {
                    words[word][lane] = output[word];
                }
            }
        }
    }

    /// Fisher-Yates without its swaps, which would need a gather and a scatter. The card that ends in a place is traced
    /// back instead: it lay where that place's step picked, unless an earlier step had put another card there.
    #[inline(always)]
    fn shuffle(&mut self) {
        let mut doubtful = Row::all(0_u32);
        self.cards[0] = Row::all(0);
        for last in 1..40_u8 {
            let words = &self.words[SHUFFLE_WORDS - usize::from(last)];
            let mut picks = Row::all(0);
            for lane in 0..LANES {
                let (pick, unsure) = below(last + 1, words[lane]);
                picks[lane] = pick;
                doubtful[lane] |= if unsure { u32::MAX } else { 0 };
            }
            for origins in &mut self.cards[..usize::from(last)] {
                *origins = row!(|lane| origins[lane].max(if origins[lane] == picks[lane] { last } else { 0 }));
            }
            self.cards[usize::from(last)] = picks;
        }
        self.doubtful = row!(|lane| doubtful[lane] != 0);
    }

    /// The decks in a game's own coding, given the code for each index.
    pub(crate) fn coded<T: Copy + Default>(&self, simd: Simd, code: impl Fn(u8) -> T) -> [Row<T>; 40] {
        simd.run(
            #[inline(always)]
            || {
                let mut deck = [Row::all(T::default()); 40];
                for (codes, cards) in deck.iter_mut().zip(&self.cards) {
                    *codes = row!(|lane| code(cards[lane]));
                }
                deck
            },
        )
    }

    /// The seeds of each seat's bot, in the even or the odd game. Only a first round has them.
    #[inline(always)]
    pub(crate) fn bot_seeds(&self, game: usize) -> [Row<u64>; 2] {
        let halves = self.words[SHUFFLE_WORDS..].as_chunks().0;
        let joined = |[low, high]: &[Row<u32>; 2]| row!(|lane| u64::from(low[lane]) | u64::from(high[lane]) << 32);
        [joined(&halves[2 * game]), joined(&halves[2 * game + 1])]
    }
}

/// The number below `bound` that the scalar sampler makes of a word, and whether that is unsure.
///
/// Only the word's top 24 bits are used, which keeps the product within a lane. That decides the number unless the product
/// lies close to a step, which is also where the sampler rejects words. About one deal in 10,000 has such a word.
#[inline(always)]
pub(crate) fn below(bound: u8, word: u32) -> (u8, bool) {
    let bound = i32::from(bound);
    let product = (word >> 8) as i32 * bound;
    ((product >> 24) as u8, (product + bound) & 0xff_ffff < 2 * bound)
}

/// One block of the cipher. `chacha20` spreads a single key's blocks over the lanes, and here each lane has its own key.
#[inline(always)]
fn chacha8([a, b, c, d, e, f, g, h]: [u32; 8], block: u32) -> [u32; 16] {
    let input = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574, a, b, c, d, e, f, g, h, block, 0, 0, 0];
    let mut state = two_rounds(two_rounds(two_rounds(two_rounds(input))));
    for word in 0..16 {
        state[word] = state[word].wrapping_add(input[word]);
    }
    state
}

#[inline(always)]
fn two_rounds([a0, a1, a2, a3, b0, b1, b2, b3, c0, c1, c2, c3, d0, d1, d2, d3]: [u32; 16]) -> [u32; 16] {
    let (a0, b0, c0, d0) = quarter_round(a0, b0, c0, d0);
    let (a1, b1, c1, d1) = quarter_round(a1, b1, c1, d1);
    let (a2, b2, c2, d2) = quarter_round(a2, b2, c2, d2);
    let (a3, b3, c3, d3) = quarter_round(a3, b3, c3, d3);
    let (a0, b1, c2, d3) = quarter_round(a0, b1, c2, d3);
    let (a1, b2, c3, d0) = quarter_round(a1, b2, c3, d0);
    let (a2, b3, c0, d1) = quarter_round(a2, b3, c0, d1);
    let (a3, b0, c1, d2) = quarter_round(a3, b0, c1, d2);
    [a0, a1, a2, a3, b0, b1, b2, b3, c0, c1, c2, c3, d0, d1, d2, d3]
}

#[inline(always)]
fn quarter_round(a: u32, b: u32, c: u32, d: u32) -> (u32, u32, u32, u32) {
    let (a, d) = add_xor_rotate(a, b, d, 16);
    let (c, b) = add_xor_rotate(c, d, b, 12);
    let (a, d) = add_xor_rotate(a, b, d, 8);
    let (c, b) = add_xor_rotate(c, d, b, 7);
    (a, b, c, d)
}

#[inline(always)]
fn add_xor_rotate(sum: u32, term: u32, mixed: u32, bits: u32) -> (u32, u32) {
    let sum = sum.wrapping_add(term);
    (sum, (mixed ^ sum).rotate_left(bits))
}
