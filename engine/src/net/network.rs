//! A network's layers and their values.

use std::ops::Range;

use aligned_vec::{AVec, ConstAlign};

use super::block::{self, BLOCK, Lanes, rectified};
use super::encoding::{Encode, Input};
use super::quantized::Quantized;
use crate::support::simd::Simd;

pub(crate) const MAX_WIDTH: usize = 2048;
pub(crate) const MAX_LAYERS: usize = 6;

/// Fully connected layers of rectified units, and a head whose rows are computed only when they are asked for.
#[derive(Clone)]
pub struct Network {
    /// Each has a row for every input, and then a row of biases.
    pub layers: Vec<Matrix>,
    /// It has a row for every output.
    pub head: Matrix,
    /// Aligned, so that no vector load straddles two cache lines.
    values: AVec<f32, ConstAlign<64>>,
    /// The first layer again, unless its weights cannot be rounded well.
    quantized: Option<Quantized>,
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

/// What a network is for, and how many inputs and outputs that gives it.
#[derive(Clone, Copy)]
pub struct Shape {
    pub game: &'static str,
    pub encoding: u32,
    pub inputs: usize,
    pub outputs: usize,
}

impl Shape {
    /// That of the networks which play a game.
    pub fn of<G: Encode>() -> Shape {
        Shape { game: G::NAME, encoding: G::VERSION, inputs: G::INPUTS, outputs: G::OUTPUTS }
    }
}

impl Network {
    /// A network of zeros for a game.
    ///
    /// # Errors
    ///
    /// If the widths are beyond the limits.
    pub fn new<G: Encode>(widths: &[usize]) -> Result<Network, String> {
        Network::shaped(Shape::of::<G>(), widths)
    }

    /// The same for any shape.
    pub fn shaped(shape: Shape, widths: &[usize]) -> Result<Network, String> {
        let (layers, head) = Network::lay_out(shape, widths)?;
        let values = AVec::from_iter(64, std::iter::repeat_n(0.0, head.span().end));
        Ok(Network { layers, head, values, quantized: None })
    }

    /// Whether its values are far from overflowing.
    #[inline(never)]
    pub fn is_finite(&self) -> bool {
        super::block::dot(self.values(), self.values()).is_finite()
    }

    #[inline]
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// Changes the values, and rounds the first layer anew.
    pub fn update(&mut self, change: impl FnOnce(&mut [f32])) {
        change(&mut self.values);
        let first = self.layers[0];
        let weights = &self.values[..first.row(first.rows - 1).start];
        self.quantized = Simd::widest().run_narrow(
            #[inline(always)]
            || {
                let quantized = Quantized::new(weights, first.width);
                quantized.is_faithful_to(weights).then_some(quantized)
            },
        );
    }

    /// The same network, with nothing rounded.
    #[cfg(test)]
    pub fn exact(self) -> Network {
        Network { quantized: None, ..self }
    }

    /// The layers and the head.
    pub(crate) fn matrices(&self) -> Vec<Matrix> {
        self.layers.iter().copied().chain([self.head]).collect()
    }

    /// How many values such a network has, found without making room for them.
    pub(super) fn size(shape: Shape, widths: &[usize]) -> Result<usize, String> {
        Network::lay_out(shape, widths).map(|(_, head)| head.span().end)
    }

    fn lay_out(shape: Shape, widths: &[usize]) -> Result<(Vec<Matrix>, Matrix), String> {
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
        let inputs = std::iter::once(&shape.inputs).chain(widths);
        let layers = inputs.zip(widths).map(|(inputs, &width)| place(inputs + 1, width)).collect();
        Ok((layers, place(shape.outputs, last)))
    }

    pub fn widths(&self) -> Vec<usize> {
        self.layers.iter().map(|layer| layer.width).collect()
    }

    /// How many units all layers have.
    pub fn units(&self) -> usize {
        self.layers.iter().map(|layer| layer.width).sum()
    }

    /// Fills `units` with every layer's activity.
    #[inline(always)]
    pub(crate) fn forward(&self, inputs: &[Input], units: &mut [f32]) {
        let first = self.layers[0];
        let (mut below, mut above) = units.split_at_mut(first.width);
        below.copy_from_slice(&self.values[first.row(first.rows - 1)]);
        if let Some(quantized) = &self.quantized {
            quantized.add(inputs, below, rectified);
        } else {
            for input in inputs {
                block::add(below, input.share(), &self.values[first.row(input.row.into())]);
            }
            for sum in below.iter_mut() {
                *sum = rectified(*sum);
            }
        }
        for &layer in &self.layers[1..] {
            let (own, rest) = above.split_at_mut(layer.width);
            self.hidden(layer, below, own);
            below = own;
            above = rest;
        }
    }

    /// Most units are silent, so a layer adds up only the rows of those that are not.
    #[inline(always)]
    fn hidden(&self, layer: Matrix, below: &[f32], own: &mut [f32]) {
        let blocks = self.values[layer.span()].as_chunks::<BLOCK>().0;
        let stride = layer.width / BLOCK;
        for (at, own) in own.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = blocks[(layer.rows - 1) * stride + at];
            for (from, units) in below.as_chunks::<BLOCK>().0.iter().enumerate() {
                for unit in block::active(units) {
                    block::add(&mut sums, units[unit], &blocks[(from * BLOCK + unit) * stride + at]);
                }
            }
            for unit in 0..BLOCK {
                own[unit] = rectified(sums[unit]);
            }
        }
    }

    /// The sum of some rows of the head, after `forward`.
    #[inline(always)]
    pub fn output<const ROWS: usize>(&self, rows: [u16; ROWS], units: &[f32]) -> f32 {
        let blocks = self.values[self.head.span()].as_chunks::<BLOCK>().0;
        let stride = self.head.width / BLOCK;
        let mut lanes = Lanes::default();
        for (at, units) in units[units.len() - self.head.width..].as_chunks::<BLOCK>().0.iter().enumerate() {
            for row in rows {
                lanes.add_products(&blocks[usize::from(row) * stride + at], units);
            }
        }
        lanes.sum()
    }
}
