//! The loops over a block of units. Their order of summing is the same at any vector width, and nothing is fused, so
//! every processor gets the same bits. They are vectorised only where they are inlined.

/// A layer's width is a multiple of this many units, whose sums fit in vector registers.
pub(crate) const BLOCK: usize = 64;

pub type Block = [f32; BLOCK];

/// A negative float is a negative integer. Compared as a float, it would be stored under a slow mask.
#[inline(always)]
pub(crate) fn rectified(sum: f32) -> f32 {
    f32::from_bits(sum.to_bits().cast_signed().max(0).cast_unsigned())
}

/// The places of the units that are not silent.
#[inline(always)]
pub(crate) fn active(units: &Block) -> impl Iterator<Item = usize> {
    let mut flags = [0; BLOCK];
    for unit in 0..BLOCK {
        flags[unit] = u8::from(units[unit] > 0.0);
    }
    let mut bits = 0;
    for (at, &bytes) in flags.as_chunks().0.iter().enumerate() {
        // The product gathers the low bit of each byte in its top byte.
        bits |= u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
    }
    ones(bits)
}

/// The places of a word's set bits.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || (word != 0).then(|| word.trailing_zeros() as usize).inspect(|_| word &= word - 1),
    )
}

/// Adds a multiple of the terms to the sums.
#[inline(always)]
pub fn add(sums: &mut [f32], times: f32, terms: &[f32]) {
    for (sums, terms) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().zip(terms.as_chunks::<BLOCK>().0) {
        for unit in 0..BLOCK {
            sums[unit] += times * terms[unit];
        }
    }
}

#[inline(always)]
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut lanes = Lanes::default();
    for (one, other) in one.as_chunks::<BLOCK>().0.iter().zip(other.as_chunks::<BLOCK>().0) {
        lanes.add_products(one, other);
    }
    lanes.sum()
}

/// A sum in many parts, so that no addition waits for the one before.
#[derive(Default)]
pub struct Lanes([f32; 16]);

impl Lanes {
    #[inline(always)]
    pub(crate) fn add_products(&mut self, one: &Block, other: &Block) {
        for lane in 0..16 {
            let product = |part: usize| one[16 * part + lane] * other[16 * part + lane];
            self.0[lane] += (product(0) + product(1)) + (product(2) + product(3));
        }
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        // Seen together with the final additions, the lanes are vectorised only two at a time.
        let lanes = std::hint::black_box(self.0);
        let quarter = |at: usize| (lanes[at] + lanes[at + 8]) + (lanes[at + 4] + lanes[at + 12]);
        (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
    }
}
