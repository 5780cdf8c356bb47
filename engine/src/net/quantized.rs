//! The first layer in 16-bit integers, which halves the memory that a position reads and doubles the lanes. The other
//! layers would gain nothing, since their inputs would have to be scaled for every position.

use super::Input;
use super::block::{BLOCK, Block};

/// So many terms are summed in 16 bits before the sum is widened. An input is at most a sixteenth of 2^16, so a term is
/// at most a sixteenth of a weight's range, and no weights can overflow.
const GROUP: usize = 16;
/// The largest size of a term.
const TERM: f32 = 2047.0;
/// A weight of fewer steps than this is kept to less than three bits.
const FAINT: f32 = 8.0;
/// It stands in for 0 where that would be divided by.
const TINY: f32 = 1e-30;

/// Beside this constant a float has no fraction, so its low bits are the integer. A cast would not be vectorised.
#[inline(always)]
fn round(number: f32) -> i16 {
    (number + 12_582_912.0).to_bits() as i16
}

/// It is rounded down, by a half on average.
#[inline(always)]
fn term(weight: i16, value: i16) -> i16 {
    ((i32::from(weight) * i32::from(value)) >> 16) as i16
}

/// A block of one row, in whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; BLOCK]);

#[derive(Clone)]
pub(crate) struct Quantized {
    /// A row for every input.
    weights: Vec<Row>,
    /// For each unit, what 1 is worth in a sum of its terms.
    steps: Vec<f32>,
}

impl Quantized {
    #[inline(always)]
    pub(crate) fn new(weights: &[f32], width: usize) -> Quantized {
        let mut largest = vec![TINY.to_bits(); width];
        for row in weights.chunks_exact(width) {
            for (largest, weight) in largest.iter_mut().zip(row) {
                *largest = weight.abs().to_bits().max(*largest);
            }
        }
        let steps: Vec<f32> = largest.iter().map(|&largest| f32::from_bits(largest) / TERM).collect();
        let scales: Vec<f32> = steps.iter().map(|step| GROUP as f32 / step).collect();
        let mut rounded = vec![Row([0; BLOCK]); weights.len() / BLOCK];
        let blocks = weights.as_chunks::<BLOCK>().0.iter().zip(scales.as_chunks::<BLOCK>().0.iter().cycle());
        for (Row(rounded), (weights, scales)) in rounded.iter_mut().zip(blocks) {
            for unit in 0..BLOCK {
                rounded[unit] = round(weights[unit] * scales[unit]);
            }
        }
        Quantized { weights: rounded, steps }
    }

    /// Whether no unit has a few weights so large that most of its others are lost.
    #[inline(always)]
    pub(crate) fn is_faithful_to(&self, weights: &[f32]) -> bool {
        let mut faint = vec![0_u32; self.steps.len()];
        for row in weights.chunks_exact(self.steps.len()) {
            for ((faint, &weight), step) in faint.iter_mut().zip(row).zip(&self.steps) {
                *faint += u32::from((weight != 0.0) & (weight.abs() < FAINT * step));
            }
        }
        faint.iter().all(|&faint| 4 * faint as usize * self.steps.len() <= 3 * weights.len())
    }

    /// Adds the weighted inputs to each unit's sum, and puts that through `finish`.
    #[inline(always)]
    pub(crate) fn add(&self, inputs: &[Input], sums: &mut [f32], finish: impl Fn(f32) -> f32 + Copy) {
        let sums = sums.as_chunks_mut::<BLOCK>().0;
        let mut from = 0;
        // Three blocks fill the vector registers.
        while from + 3 <= sums.len() {
            from += self.add_blocks::<3>(inputs, sums, from, finish);
        }
        while from < sums.len() {
            from += self.add_blocks::<1>(inputs, sums, from, finish);
        }
    }

    #[inline(always)]
    fn add_blocks<const BLOCKS: usize>(
        &self,
        inputs: &[Input],
        sums: &mut [Block],
        from: usize,
        finish: impl Fn(f32) -> f32,
    ) -> usize {
        let stride = sums.len();
        let weights = &self.weights[from..];
        let mut wide = [[0_i32; BLOCK]; BLOCKS];
        for group in inputs.chunks(GROUP) {
            let mut narrow = [[group.len() as i16 / 2; BLOCK]; BLOCKS];
            for input in group {
                let row = &weights[usize::from(input.row) * stride..][..BLOCKS];
                for (narrow, Row(row)) in narrow.iter_mut().zip(row) {
                    for unit in 0..BLOCK {
                        narrow[unit] = narrow[unit].wrapping_add(term(row[unit], input.value));
                    }
                }
            }
            for (wide, narrow) in wide.iter_mut().zip(&narrow) {
                for unit in 0..BLOCK {
                    wide[unit] = wide[unit].wrapping_add(narrow[unit].into());
                }
            }
        }
        for ((sums, wide), steps) in sums[from..].iter_mut().zip(&wide).zip(&self.steps.as_chunks::<BLOCK>().0[from..])
        {
            for unit in 0..BLOCK {
                sums[unit] = finish(sums[unit] + wide[unit] as f32 * steps[unit]);
            }
        }
        BLOCKS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::BotRng;

    const WIDTH: usize = 4 * BLOCK;

    fn sums(weights: &[f32], inputs: &[Input]) -> Vec<f32> {
        let mut sums = vec![0.0; WIDTH];
        Quantized::new(weights, WIDTH).add(inputs, &mut sums, |sum| sum);
        sums
    }

    #[test]
    fn the_largest_weights_do_not_overflow() {
        for weight in [1e30, -1e30, 1e-20, -3.0] {
            let inputs = [Input { row: 1, value: Input::ONE }; 500];
            let sums = sums(&[weight; 2 * WIDTH], &inputs);
            assert!(sums.iter().all(|sum| (sum / weight / 500.0 - 1.0).abs() < 1e-3), "{weight}: {}", sums[0]);
        }
    }

    #[test]
    fn sums_are_close_to_the_exact_ones_and_not_biased() {
        let mut rng = BotRng::new(1);
        let weights: Vec<f32> = (0..45 * WIDTH).map(|_| 2.0 * rng.unit() - 1.0).collect();
        let inputs: Vec<Input> = (0..45).map(|row| Input { row, value: rng.below(4097) as i16 }).collect();
        let exact = |unit: usize| -> f32 {
            inputs.iter().map(|input| input.share() * weights[usize::from(input.row) * WIDTH + unit]).sum()
        };
        let errors: Vec<f32> =
            sums(&weights, &inputs).iter().enumerate().map(|(unit, sum)| sum - exact(unit)).collect();
        assert!(errors.iter().all(|error| error.abs() < 0.005));
        assert!((errors.iter().sum::<f32>() / WIDTH as f32).abs() < 0.001);
    }

    #[test]
    fn an_outlier_that_would_drown_its_unit_is_not_rounded() {
        let mut weights = vec![0.1; 100 * WIDTH];
        assert!(Quantized::new(&weights, WIDTH).is_faithful_to(&weights));
        weights[7] = 1000.0;
        assert!(!Quantized::new(&weights, WIDTH).is_faithful_to(&weights));
    }
}
