//! The rollout buffer, and the backward pass over it.

use std::ops::Range;

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};

use crate::net::{Encode, Evaluator, Input, LEAD, Matrix, Network, RESULT};
use crate::simd::Simd;

/// A decision's inputs and the activity that they caused, so that learning needs no second pass forward.
#[derive(Default)]
pub struct Rollout {
    inputs: Vec<Input>,
    units: Vec<f32>,
    /// Each candidate's rows of the head, and its probability.
    candidates: Vec<([u16; 3], f32)>,
    pub decisions: Vec<Decision>,
}

pub struct Decision {
    inputs: Range<usize>,
    candidates: Range<usize>,
    chosen: usize,
    /// The network's expected result, and the lead that it expected yet to gain.
    pub expected: [f32; 2],
    pub targets: Targets,
}

/// What the rest of the game showed about a decision.
#[derive(Clone, Copy, Default)]
pub struct Targets {
    /// How much better than expected the move turned out.
    pub advantage: f32,
    /// By how much each value estimate fell short.
    pub errors: [f32; 2],
}

/// How much the two value losses count beside the policy loss.
const VALUE_WEIGHTS: [f32; 2] = [0.5, 0.5];

fn matrix(values: &[f32], matrix: Matrix) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((matrix.rows, matrix.width), &values[matrix.span()]).expect("the span has this shape")
}

fn matrix_mut(values: &mut [f32], matrix: Matrix) -> ArrayViewMut2<'_, f32> {
    ArrayViewMut2::from_shape((matrix.rows, matrix.width), &mut values[matrix.span()]).expect("the span has this shape")
}

impl Rollout {
    /// Keeps the position that `evaluator` has just evaluated and put through the softmax.
    pub fn keep<G: Encode>(&mut self, evaluator: &Evaluator<G>, chosen: usize) {
        let starts = (self.inputs.len(), self.candidates.len());
        self.inputs.extend(&evaluator.encoding.inputs);
        self.units.extend(&evaluator.units);
        self.candidates.extend(evaluator.candidates().iter().map(|candidate| (candidate.rows, candidate.score)));
        self.decisions.push(Decision {
            inputs: starts.0..self.inputs.len(),
            candidates: starts.1..self.candidates.len(),
            chosen,
            expected: [evaluator.value(), evaluator.network.output(&[LEAD], &evaluator.units)],
            targets: Targets::default(),
        });
    }

    /// Adds the gradient of the objective to `gradient`, and empties the buffer. That is each chosen move's
    /// log-probability times its advantage, plus `entropy_bonus` times the entropy, less the two value losses.
    pub fn backward(&mut self, network: &Network, entropy_bonus: f32, gradient: &mut [f32]) {
        let shape = (self.decisions.len(), network.units());
        let units = ArrayView2::from_shape(shape, &self.units).expect("each decision has all its units");
        let mut end = network.units() - network.head.width;
        let mut grads = self.through_head(network, entropy_bonus, gradient);
        for (depth, &layer) in network.layers.iter().enumerate().rev() {
            let own = units.slice(s![.., end..end + layer.width]);
            grads.zip_mut_with(&own, |grad, &unit| *grad = if unit > 0.0 { *grad } else { 0.0 });
            let inputs = layer.rows - 1;
            let (mut weights, mut biases) = matrix_mut(gradient, layer).split_at(Axis(0), inputs);
            biases += &grads.sum_axis(Axis(0));
            if depth == 0 {
                self.through_inputs(layer, grads.as_slice().expect("it is row after row"), gradient);
                break;
            }
            end -= inputs;
            general_mat_mul(1.0, &units.slice(s![.., end..end + inputs]).t(), &grads, 1.0, &mut weights);
            let mut below = Array2::zeros((shape.0, inputs));
            general_mat_mul(1.0, &grads, &matrix(&network.values, layer).slice(s![..inputs, ..]).t(), 0.0, &mut below);
            grads = below;
        }
        self.inputs.clear();
        self.units.clear();
        self.candidates.clear();
        self.decisions.clear();
    }

    /// Returns the gradient by each unit of the last layer.
    fn through_head(&self, network: &Network, entropy_bonus: f32, gradient: &mut [f32]) -> Array2<f32> {
        let (head, all) = (network.head, network.units());
        let mut grads = vec![0.0; self.decisions.len() * head.width];
        for ((decision, units), grads) in
            self.decisions.iter().zip(self.units.chunks(all)).zip(grads.chunks_mut(head.width))
        {
            let mut push = |row: u16, grad: f32| {
                add(&mut gradient[head.row(row.into())], grad, &units[all - head.width..]);
                add(grads, grad, &network.values[head.row(row.into())]);
            };
            let Targets { advantage, errors } = decision.targets;
            push(RESULT, VALUE_WEIGHTS[0] * errors[0]);
            push(LEAD, VALUE_WEIGHTS[1] * errors[1]);
            let candidates = &self.candidates[decision.candidates.clone()];
            let surprisal = |probability: f32| -probability.max(1e-20).ln();
            let entropy: f32 = candidates.iter().map(|&(_, probability)| probability * surprisal(probability)).sum();
            // A probability this small has no gradient to speak of, and would bring slow subnormal numbers.
            let live = candidates
                .iter()
                .enumerate()
                .filter(|&(at, &(_, probability))| probability > 1e-7 || at == decision.chosen);
            for (at, &(rows, probability)) in live {
                let taken = f32::from(at == decision.chosen);
                let grad = advantage * (taken - probability)
                    + entropy_bonus * probability * (surprisal(probability) - entropy);
                rows.into_iter().for_each(|row| push(row, grad));
            }
        }
        Array2::from_shape_vec((self.decisions.len(), head.width), grads).expect("each decision has a row")
    }

    fn through_inputs(&self, layer: Matrix, grads: &[f32], gradient: &mut [f32]) {
        for (decision, grads) in self.decisions.iter().zip(grads.chunks(layer.width)) {
            Simd::Avx2.run_narrow(
                #[inline(always)]
                || scatter(layer, &self.inputs[decision.inputs.clone()], grads, gradient),
            );
        }
    }
}

#[inline(always)]
fn scatter(layer: Matrix, inputs: &[Input], grads: &[f32], gradient: &mut [f32]) {
    for input in inputs {
        add(&mut gradient[layer.row(input.row as usize)], input.value, grads);
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], times: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += times * term;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::briscola::Briscola;
    use crate::cactus::Cactus;
    use crate::cards::BotRng;
    use crate::game::{Next, Seat, View};
    use crate::lab::train::optimizer::initialize;

    const ENTROPY_BONUS: f32 = 0.3;
    const ADVANTAGE: f32 = 0.7;
    const TARGETS: [f32; 2] = [0.4, -0.6];

    /// Plays a fixed random game, and returns what `backward` maximises with the buffer of it.
    fn objective<G: Encode>(network: &Network) -> (f64, Rollout) {
        let (mut evaluator, mut rollout) = (Evaluator::<G>::new(Arc::new(network.clone())), Rollout::default());
        let (mut rng, mut trail, mut sum) = (BotRng::new(5), G::Trail::default(), 0.0);
        let mut game = G::new(&G::Rules::default(), Seat::Zero);
        game.deal(&crate::game::Chance::deck(&mut rng, 0)).unwrap();
        while let (Next::Move(seat), true) = (game.next(), rollout.decisions.len() < 6) {
            if evaluator.assess(game.view(seat), &trail) {
                evaluator.softmax(1.0);
                rollout.keep(&evaluator, 1);
                let decision = rollout.decisions.last_mut().unwrap();
                let errors = [0, 1].map(|at| TARGETS[at] - decision.expected[at]);
                decision.targets = Targets { advantage: ADVANTAGE, errors };
                let probabilities: Vec<f32> = evaluator.candidates().iter().map(|candidate| candidate.score).collect();
                let entropy: f32 = probabilities.iter().map(|probability| -probability * probability.ln()).sum();
                let raw = network.output(&[RESULT], &evaluator.units);
                let losses = VALUE_WEIGHTS[0] * (raw.cosh().ln() - TARGETS[0] * raw)
                    + VALUE_WEIGHTS[1] * errors[1].powi(2) / 2.0;
                sum += f64::from(ADVANTAGE * probabilities[1].ln() + ENTROPY_BONUS * entropy - losses);
            }
            let mv = game.view(seat).random_move(&mut rng).unwrap();
            G::follow(&mut trail, game.play(mv, &mut rng).unwrap());
        }
        (sum, rollout)
    }

    fn agrees_with_finite_differences<G: Encode>() {
        const STEP: f32 = 2e-3;
        let mut network = Network::new::<G>(&[128, 64, 64]).unwrap();
        initialize(&mut network, &mut BotRng::new(1));
        network.values[network.head.span()].iter_mut().for_each(|value| *value *= 10.0);
        let mut gradient = vec![0.0; network.values.len()];
        objective::<G>(&network).1.backward(&network, ENTROPY_BONUS, &mut gradient);

        let biases = network.layers.iter().map(|layer| layer.row(layer.rows - 1));
        for span in network.layers.iter().chain([&network.head]).map(|matrix| matrix.span()).chain(biases) {
            let steep: Vec<usize> = span.clone().filter(|&at| gradient[at].abs() > 0.02).collect();
            assert!(steep.len() >= 8, "{span:?} has no gradient");
            let mut errors: Vec<f64> = (steep.iter().step_by(steep.len() / 8))
                .map(|&at| {
                    let [up, down] = [STEP, -STEP].map(|step| {
                        let mut moved = network.clone();
                        moved.values[at] += step;
                        objective::<G>(&moved).0
                    });
                    ((up - down) / f64::from(2.0 * STEP * gradient[at]) - 1.0).abs()
                })
                .collect();
            // A step may cross the kink of a unit, so the worst two are let off.
            errors.sort_by(f64::total_cmp);
            assert!(errors[errors.len() - 3] < 0.02, "{span:?}: {errors:?}");
        }
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        agrees_with_finite_differences::<Briscola>();
        agrees_with_finite_differences::<Cactus>();
    }
}
