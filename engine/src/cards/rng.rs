//! Sampling that a seed reproduces for ever. The samplers of `rand` change between its versions, so these work on
//! raw generator output.

use rand::TryRng;
use rand::rngs::SysRng;

/// An unbiased number below `bound`, by Lemire's multiply-and-reject.
#[inline]
fn below(bound: u32, mut next: impl FnMut() -> u32) -> u32 {
    loop {
        let product = u64::from(next()) * u64::from(bound);
        let low = product as u32;
        if low < bound {
            std::hint::cold_path();
            if low < bound.wrapping_neg() % bound {
                continue;
            }
        }
        return (product >> 32) as u32;
    }
}

/// A Fisher-Yates shuffle.
#[inline]
pub(crate) fn shuffle<T>(items: &mut [T], mut next: impl FnMut() -> u32) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(last as u32 + 1, &mut next) as usize);
    }
}

/// 256 bits from the operating system.
pub fn os_key() -> [u8; 32] {
    let mut key = [0; 32];
    SysRng.try_fill_bytes(&mut key).expect("the operating system supplies entropy");
    key
}

/// A new seed of at most 15 digits, which every JSON reader and spreadsheet holds exactly.
pub fn fresh_seed() -> u64 {
    u64::from_le_bytes(os_key().as_chunks().0[0]) % 10_u64.pow(15)
}

/// A bot's own randomness: SplitMix64, small enough to seed anew for every game and seat.
///
/// ```
/// let mut rng = mazzo::cards::BotRng::new(1);
/// assert!(rng.below(3) < 3 && (0.0..1.0).contains(&rng.unit()));
/// ```
#[derive(Clone, Debug)]
pub struct BotRng {
    state: u64,
    /// The next output, mixed one call early so that a move never waits for it.
    ready: u64,
}

impl BotRng {
    const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

    /// A generator whose whole output follows from `seed`.
    #[inline(always)]
    pub const fn new(seed: u64) -> BotRng {
        let state = seed.wrapping_add(BotRng::STEP);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        BotRng { state, ready: mixed ^ mixed >> 31 }
    }

    /// One of many unrelated generators that follow from one seed.
    #[doc(hidden)]
    pub fn stream(seed: u64, number: u64) -> BotRng {
        BotRng::new(BotRng::new(BotRng::new(seed).ready ^ number).ready)
    }

    /// The seed of a generator that goes on as that of `seed` would after `skipped` outputs.
    #[inline(always)]
    pub(crate) fn seed_after(seed: u64, skipped: u64) -> u64 {
        seed.wrapping_add(skipped.wrapping_mul(BotRng::STEP))
    }

    /// The seed of a generator that goes on as this one will.
    pub fn seed(&self) -> u64 {
        self.state.wrapping_sub(BotRng::STEP)
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        std::mem::replace(self, BotRng::new(self.state)).ready
    }

    #[inline(always)]
    pub(crate) fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    /// A uniform number from 0 to `bound - 1`.
    ///
    /// # Panics
    ///
    /// If `bound` is 0 or does not fit 32 bits.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!((1..=u32::MAX as usize).contains(&bound), "the bound must be from 1 to 2^32 - 1");
        below(bound as u32, || self.next_u32()) as usize
    }

    /// A uniform number from 0 up to, but not including, 1.
    #[inline(always)]
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Puts the items in a uniformly random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        shuffle(items, || self.next_u32());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn splitmix_matches_its_reference_output() {
        let mut rng = BotRng::new(0);
        assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn the_sampler_rejects_the_words_that_would_bias_it() {
        // 2^32 mod 3 is 1, so exactly one word is refused.
        let mut words = [0, u32::MAX].into_iter();
        assert_eq!(below(3, || words.next().unwrap()), 2);
        assert_eq!(below(3, || 1), 0);
    }

    #[test]
    fn every_order_is_equally_likely() {
        let mut rng = BotRng::new(1);
        let mut counts = HashMap::new();
        for _ in 0..48_000 {
            let mut items = [0, 1, 2, 3];
            rng.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (1800..2200).contains(count)), "{counts:?}");
    }
}
