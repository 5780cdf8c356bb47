use std::ops::Range;

use aligned_vec::{AVec, ConstAlign};

use super::encoding::{Encode, Input};
use crate::simd::Simd;

/// A layer's width is a multiple of this many units, whose sums fit in vector registers.
pub const BLOCK: usize = 64;
pub const MAX_WIDTH: usize = 2048;
pub const MAX_LAYERS: usize = 6;

/// Fully connected layers of rectified units, and a head whose rows are computed only when they are asked for.
#[derive(Clone)]
pub struct Network {
    /// Each has a row for every input, and then a row of biases.
    pub layers: Vec<Matrix>,
    /// It has a row for every output.
    pub head: Matrix,
    /// Aligned, so that no vector load straddles two cache lines.
    pub values: AVec<f32, ConstAlign<64>>,
}

/// Where a matrix lies among a network's values, row after row.
#[derive(Clone, Copy)]
pub struct Matrix {
    start: usize,
    pub rows: usize,
    pub width: usize,
}

impl Matrix {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.rows * self.width
    }

    #[inline]
    pub fn row(self, row: usize) -> Range<usize> {
        self.start + row * self.width..self.start + (row + 1) * self.width
    }
}

impl Network {
    /// A network of zeros for a game.
    ///
    /// # Errors
    ///
    /// If the widths are beyond the limits.
    pub fn new<G: Encode>(widths: &[usize]) -> Result<Network, String> {
        let (layers, head) = Network::lay_out::<G>(widths)?;
        Ok(Network { layers, head, values: AVec::from_iter(64, std::iter::repeat_n(0.0, head.span().end)) })
    }

    /// How many values such a network has, found without making room for them.
    pub(super) fn size<G: Encode>(widths: &[usize]) -> Result<usize, String> {
        Network::lay_out::<G>(widths).map(|(_, head)| head.span().end)
    }

    fn lay_out<G: Encode>(widths: &[usize]) -> Result<(Vec<Matrix>, Matrix), String> {
        let fits = |width: &usize| (1..=MAX_WIDTH).contains(width) && width.is_multiple_of(BLOCK);
        let Some(&last) = widths.last().filter(|_| widths.len() <= MAX_LAYERS && widths.iter().all(fits)) else {
            return Err(format!(
                "a network has 1 to {MAX_LAYERS} layers, each a multiple of {BLOCK} up to {MAX_WIDTH}"
            ));
        };
        let mut size = 0;
        let mut place = |rows, width| {
            let matrix = Matrix { start: size, rows, width };
            size = matrix.span().end;
            matrix
        };
        let inputs = std::iter::once(&G::INPUTS).chain(widths);
        let layers = inputs.zip(widths).map(|(inputs, &width)| place(inputs + 1, width)).collect();
        Ok((layers, place(G::OUTPUTS, last)))
    }

    pub fn widths(&self) -> Vec<usize> {
        self.layers.iter().map(|layer| layer.width).collect()
    }

    /// How many units all layers have.
    pub fn units(&self) -> usize {
        self.layers.iter().map(|layer| layer.width).sum()
    }

    /// Fills `units` with every layer's activity. `scratch` must have room for the widest.
    pub fn forward(&self, inputs: &[Input], units: &mut [f32], scratch: &mut [Input]) {
        Simd::Avx2.run_narrow(
            #[inline(always)]
            || forward(self, inputs, units, scratch),
        );
    }

    /// The sum of some rows of the head, after [`forward`](Network::forward).
    #[inline]
    pub fn output(&self, rows: &[u16], units: &[f32]) -> f32 {
        let last = units[units.len() - self.head.width..].as_chunks::<16>().0;
        let mut lanes = [0.0; 16];
        for &row in rows {
            for (weights, units) in self.values[self.head.row(row.into())].as_chunks::<16>().0.iter().zip(last) {
                lanes = std::array::from_fn(|lane| lanes[lane] + weights[lane] * units[lane]);
            }
        }
        let quarters: [f32; 4] =
            std::array::from_fn(|at| (lanes[at] + lanes[at + 4]) + (lanes[at + 8] + lanes[at + 12]));
        quarters.iter().sum()
    }
}

/// Most units are silent, so each layer adds up only the rows of those that are not. The order of the sums is the same
/// at any vector width, and nothing is fused, so every processor gets the same bits.
#[inline(always)]
fn forward(network: &Network, inputs: &[Input], mut units: &mut [f32], scratch: &mut [Input]) {
    let mut below: &[f32] = &[];
    for layer in &network.layers {
        let active = if below.is_empty() { inputs } else { gather(below, scratch) };
        let (own, above) = units.split_at_mut(layer.width);
        let (blocks, stride) = (network.values[layer.span()].as_chunks::<BLOCK>().0, layer.width / BLOCK);
        for (at, block) in own.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = blocks[(layer.rows - 1) * stride + at];
            for input in active {
                let weights = &blocks[input.row as usize * stride + at];
                for unit in 0..BLOCK {
                    sums[unit] += input.value * weights[unit];
                }
            }
            for unit in 0..BLOCK {
                block[unit] = if sums[unit] > 0.0 { sums[unit] } else { 0.0 };
            }
        }
        (below, units) = (own, above);
    }
}

/// The units that are not silent, found without a branch.
#[inline(always)]
fn gather<'a>(units: &[f32], scratch: &'a mut [Input]) -> &'a [Input] {
    let mut count = 0;
    for (row, &value) in (0..).zip(units) {
        scratch[count] = Input { row, value };
        count += usize::from(value.to_bits() != 0);
    }
    &scratch[..count]
}
