//! The backward pass through a network's layers, for many decisions at once. Only the units that were active take part.
//! The loops are ordered so that their sums stay in registers and their terms in the first-level cache.

use aligned_vec::{AVec, ConstAlign};

use crate::net::block::{BLOCK, active, add, ones};
use crate::net::{Input, Matrix, Network, Quantized};

/// Its buffers, which only grow.
#[derive(Default)]
pub struct Backward {
    decisions: usize,
    /// For each decision, the gradient by each unit of the present layer, and of the one below it.
    grads: Floats,
    below: Floats,
    /// A layer's weights, with a row for each of its own units.
    transposed: Floats,
    /// For each row of the first layer, its input in each decision that had one.
    by_row: Vec<Vec<Input>>,
}

struct Floats(AVec<f32, ConstAlign<64>>);

impl Default for Floats {
    fn default() -> Floats {
        Floats(AVec::new(64))
    }
}

impl Floats {
    /// Whatever they held.
    fn first(&mut self, count: usize) -> &mut [f32] {
        self.0.resize(count.max(self.0.len()), 0.0);
        &mut self.0[..count]
    }
}

/// One layer's activity in every decision.
#[derive(Clone, Copy)]
struct Activity<'a> {
    units: &'a [f32],
    /// The units of a decision, and the first of this layer among them.
    all: usize,
    start: usize,
}

impl Activity<'_> {
    #[inline(always)]
    fn block(&self, decision: usize, block: usize) -> &[f32; BLOCK] {
        &self.units.as_chunks().0[decision * (self.all / BLOCK) + self.start / BLOCK + block]
    }
}

impl Backward {
    /// Zeros, to which the caller adds each decision's gradient by the units of the last layer.
    pub fn start(&mut self, decisions: usize, network: &Network) -> &mut [f32] {
        self.decisions = decisions;
        let grads = self.grads.first(decisions * network.head.width);
        grads.fill(0.0);
        grads
    }

    /// Adds every layer's gradient, given each decision's activity and inputs.
    #[inline(always)]
    pub(crate) fn through_layers<'a>(
        &mut self,
        network: &Network,
        units: &[f32],
        inputs: impl Iterator<Item = &'a [Input]>,
        gradient: &mut [f32],
    ) {
        let mut own = Activity { units, all: network.units(), start: network.units() - network.head.width };
        for &layer in network.layers[1..].iter().rev() {
            let below = Activity { start: own.start - (layer.rows - 1), ..own };
            self.through_units(layer, own, gradient);
            self.add_rows(layer, below, gradient);
            self.pass_down(layer, &network.values()[layer.span()], own);
            own = below;
        }
        self.through_units(network.layers[0], own, gradient);
        self.add_first_rows(network.layers[0], inputs, gradient);
    }

    /// A silent unit passes no gradient on. What the others pass is the gradient of their biases.
    #[inline(always)]
    fn through_units(&mut self, layer: Matrix, own: Activity<'_>, gradient: &mut [f32]) {
        for (decision, grads) in self.grads.first(self.decisions * layer.width).chunks_mut(layer.width).enumerate() {
            for (block, grads) in grads.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                let units = own.block(decision, block);
                for unit in 0..BLOCK {
                    grads[unit] *= f32::from(units[unit] > 0.0);
                }
            }
            add(&mut gradient[layer.row(layer.rows - 1)], 1.0, grads);
        }
    }

    /// The gradient of a hidden layer's weights.
    #[inline(always)]
    fn add_rows(&self, layer: Matrix, below: Activity<'_>, gradient: &mut [f32]) {
        let rows = gradient[layer.span()].as_chunks_mut::<BLOCK>().0;
        let stride = layer.width / BLOCK;
        let grads = self.grads.0.as_chunks::<BLOCK>().0;
        for first in (0..self.decisions).step_by(64) {
            for block in 0..(layer.rows - 1) / BLOCK {
                // For each unit below, a bit for each of these decisions in which it was active.
                let mut took_part = [0_u64; BLOCK];
                for decision in first..self.decisions.min(first + 64) {
                    let units = below.block(decision, block);
                    for unit in 0..BLOCK {
                        took_part[unit] |= u64::from(units[unit] > 0.0) << (decision - first);
                    }
                }
                for at in 0..stride {
                    for (unit, &decisions) in took_part.iter().enumerate() {
                        let mut sums = rows[(block * BLOCK + unit) * stride + at];
                        for decision in ones(decisions) {
                            let decision = first + decision;
                            add(&mut sums, below.block(decision, block)[unit], &grads[decision * stride + at]);
                        }
                        rows[(block * BLOCK + unit) * stride + at] = sums;
                    }
                }
            }
        }
    }

    /// Goes on to the layer below.
    #[inline(always)]
    fn pass_down(&mut self, layer: Matrix, weights: &[f32], own: Activity<'_>) {
        let inputs = layer.rows - 1;
        let width = layer.width;
        let below = self.below.first(self.decisions * inputs).as_chunks_mut::<BLOCK>().0;
        let transposed = self.transposed.first(width * BLOCK).as_chunks_mut::<BLOCK>().0;
        for (block, rows) in weights.chunks_exact(width * BLOCK).enumerate() {
            for (input, row) in rows.chunks_exact(width).enumerate() {
                for (column, &weight) in transposed.iter_mut().zip(row) {
                    column[input % BLOCK] = weight;
                }
            }
            for (decision, grads) in self.grads.0.chunks_exact(width).take(self.decisions).enumerate() {
                let mut sums = [0.0; BLOCK];
                for (at, grads) in grads.as_chunks::<BLOCK>().0.iter().enumerate() {
                    for unit in active(own.block(decision, at)) {
                        add(&mut sums, grads[unit], &transposed[at * BLOCK + unit]);
                    }
                }
                below[decision * (inputs / BLOCK) + block] = sums;
            }
        }
        std::mem::swap(&mut self.grads, &mut self.below);
    }

    /// A row's gradient is a sum of decisions as a position is a sum of rows, so it is made in 16 bits too.
    #[inline(always)]
    fn add_first_rows<'a>(
        &mut self,
        layer: Matrix,
        mut inputs: impl Iterator<Item = &'a [Input]>,
        gradient: &mut [f32],
    ) {
        self.by_row.resize_with(layer.rows - 1, Vec::new);
        let most = usize::from(u16::MAX) * layer.width;
        for grads in self.grads.0[..self.decisions * layer.width].chunks(most) {
            for (row, inputs) in (0..u16::MAX).zip(&mut inputs) {
                for input in inputs {
                    self.by_row[usize::from(input.row)].push(Input { row, value: input.value });
                }
            }
            let grads = Quantized::new(grads, layer.width);
            for (row, terms) in self.by_row.iter_mut().enumerate().filter(|(_, terms)| !terms.is_empty()) {
                grads.add(terms, &mut gradient[layer.row(row)], |sum| sum);
                terms.clear();
            }
        }
    }
}
