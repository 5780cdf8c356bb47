//! Turning gradients into steps: AdamW, with one running square for each row in place of one for each weight.

use serde::{Deserialize, Serialize};

use crate::cards::BotRng;
use crate::net::block::dot;
use crate::net::{Matrix, Network};
use crate::support::simd::Simd;

/// The decay of the first moment, and of each row's second moment.
const BETAS: [f32; 2] = [0.9, 0.99];
const WEIGHT_DECAY: f32 = 0.03;
/// About how many inputs a position has.
const ACTIVE_INPUTS: usize = 40;

/// Sets weights that keep the size of the activity from layer to layer, under a head that starts nearly indifferent.
pub fn initialize(network: &mut Network, rng: &mut BotRng) {
    let fans = std::iter::once(ACTIVE_INPUTS).chain(network.widths());
    let spreads = fans.map(|fan| (6.0 / fan as f32).sqrt());
    let matrices: Vec<_> = network.layers.iter().copied().zip(spreads).chain([(network.head, 0.01)]).collect();
    network.update(|values| {
        for (matrix, spread) in matrices {
            values[matrix.span()].fill_with(|| spread * (2.0 * rng.unit() - 1.0));
        }
    });
}

#[derive(Serialize, Deserialize)]
pub struct Optimizer {
    momentum: Vec<f32>,
    /// By matrix and row.
    squares: Vec<Vec<f32>>,
    steps: i32,
}

impl Optimizer {
    pub fn new(network: &Network) -> Optimizer {
        let squares = network.matrices().iter().map(|matrix| vec![0.0; matrix.rows]).collect();
        Optimizer { momentum: vec![0.0; network.values().len()], squares, steps: 0 }
    }

    pub fn fits(&self, network: &Network) -> bool {
        let rows = network.matrices().into_iter().map(|matrix| matrix.rows);
        self.momentum.len() == network.values().len() && self.squares.iter().map(Vec::len).eq(rows)
    }

    pub fn step(&mut self, network: &mut Network, gradient: &[f32], rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let matrices = network.matrices();
        network.update(|values| {
            Simd::widest().run_narrow(
                #[inline(always)]
                || self.apply(&matrices, values, gradient, rate),
            );
        });
    }

    #[inline(always)]
    fn apply(&mut self, matrices: &[Matrix], values: &mut [f32], gradient: &[f32], rate: f32) {
        // A running value that has died away is cut off, before it becomes a slow subnormal number.
        let run = |running: &mut f32, new: f32, beta: f32| {
            *running += (1.0 - beta) * (new - *running);
            *running = if running.abs() < 1e-12 { 0.0 } else { *running };
        };
        let bias_correction = 1.0 - libm::powf(BETAS[1], self.steps as f32);
        for (matrix, squares) in matrices.iter().zip(&mut self.squares) {
            for (row, square) in squares.iter_mut().enumerate() {
                let span = matrix.row(row);
                let grads = &gradient[matrix.row(row)];
                run(square, dot(grads, grads) / matrix.width as f32, BETAS[1]);
                let scale = 1.0 / ((*square / bias_correction).sqrt() + 1e-4);
                let states = values[span.clone()].iter_mut().zip(&mut self.momentum[span.clone()]);
                for ((weight, momentum), &grad) in states.zip(&gradient[span]) {
                    run(momentum, grad, BETAS[0]);
                    *weight += rate * (*momentum * scale - WEIGHT_DECAY * *weight);
                }
            }
        }
    }
}
