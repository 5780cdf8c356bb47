//! A bot's random numbers, with a generator in each lane.

use crate::cards::BotRng;

/// The first 32 bits of the generator with this seed.
#[inline(always)]
pub(crate) fn word(seed: u64) -> u32 {
    // NEON cannot multiply 64-bit numbers. On x86-64, their halves take twice as long.
    if cfg!(target_arch = "aarch64") { word_in_halves(seed) } else { BotRng::new(seed).next_u32() }
}

/// Its first [`unit`](BotRng::unit).
#[inline(always)]
pub(crate) fn unit(seed: u64) -> f32 {
    (word(seed) >> 8) as f32 / (1 << 24) as f32
}

/// The high half of SplitMix64.
#[inline(always)]
fn word_in_halves(seed: u64) -> u32 {
    let state = BotRng::seed_after(seed, 1);
    let [low, high] = multiply(halves(state ^ state >> 30), 0xbf58_476d_1ce4_e5b9);
    let [_, high] = multiply([low ^ (low >> 27 | high << 5), high ^ high >> 27], 0x94d0_49bb_1331_11eb);
    high ^ high >> 31
}

/// The low half and the high one.
#[inline(always)]
fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

#[inline(always)]
fn multiply([low, high]: [u32; 2], factor: u64) -> [u32; 2] {
    let [factor_low, factor_high] = halves(factor);
    let [_, carry] = halves(u64::from(low) * u64::from(factor_low));
    let crossed = low.wrapping_mul(factor_high).wrapping_add(high.wrapping_mul(factor_low));
    [low.wrapping_mul(factor_low), carry.wrapping_add(crossed)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_give_the_generators_numbers() {
        let mut seeds = BotRng::new(1);
        for seed in (0..100_000).map(|_| seeds.next_u64()).chain([0, u32::MAX.into(), u64::MAX]) {
            assert_eq!(word_in_halves(seed), BotRng::new(seed).next_u32(), "{seed}");
            assert_eq!(unit(seed), BotRng::new(seed).unit(), "{seed}");
        }
    }
}
