//! The decisions of some games, kept with all that is needed to learn from them.

use std::ops::Range;

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};

use crate::ai::net::{Encode, Input, LEAD, Matrix, Mind, Network, RESULT};
use crate::simd::Simd;

/// A decision's inputs and the activity that they caused, so that learning needs no second pass forward.
#[derive(Default)]
pub struct Tape {
    inputs: Vec<Input>,
    units: Vec<f32>,
    /// Each candidate's rows of the head, and its chance.
    candidates: Vec<([u16; 3], f32)>,
    pub decisions: Vec<Decision>,
}

pub struct Decision {
    inputs: Range<usize>,
    candidates: Range<usize>,
    chosen: usize,
    /// The network's expected result, and the lead that it expected yet to gain.
    pub expected: [f32; 2],
    pub lesson: Lesson,
}

/// What the rest of the game showed about a decision.
#[derive(Clone, Copy, Default)]
pub struct Lesson {
    /// How much better than expected the move turned out.
    pub advantage: f32,
    /// By how much each expectation fell short.
    pub errors: [f32; 2],
}

/// How much the two expectations count in the loss, beside the moves.
const VALUE_WEIGHTS: [f32; 2] = [0.5, 0.5];

fn matrix(values: &[f32], matrix: Matrix) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((matrix.rows, matrix.width), &values[matrix.span()]).expect("the span has this shape")
}

fn matrix_mut(values: &mut [f32], matrix: Matrix) -> ArrayViewMut2<'_, f32> {
    ArrayViewMut2::from_shape((matrix.rows, matrix.width), &mut values[matrix.span()]).expect("the span has this shape")
}

impl Tape {
    /// Keeps the position that `mind` has just considered and softened.
    pub fn keep<G: Encode>(&mut self, mind: &Mind<G>, chosen: usize) {
        let starts = (self.inputs.len(), self.candidates.len());
        self.inputs.extend(&mind.encoding.inputs);
        self.units.extend(&mind.units);
        self.candidates.extend(mind.candidates().iter().map(|candidate| (candidate.rows, candidate.score)));
        self.decisions.push(Decision {
            inputs: starts.0..self.inputs.len(),
            candidates: starts.1..self.candidates.len(),
            chosen,
            expected: [mind.result(), mind.network.output(&[LEAD], &mind.units)],
            lesson: Lesson::default(),
        });
    }

    /// Adds the slope of what is to be maximised to `gradient`, and empties the tape. That is each chosen move's
    /// log-chance times its advantage, plus `curiosity` times the entropy, less the losses of the two expectations.
    pub fn unwind(&mut self, network: &Network, curiosity: f32, gradient: &mut [f32]) {
        let shape = (self.decisions.len(), network.units());
        let units = ArrayView2::from_shape(shape, &self.units).expect("each decision has all its units");
        let mut end = network.units() - network.head.width;
        let mut slopes = self.through_head(network, curiosity, gradient);
        for (depth, &layer) in network.layers.iter().enumerate().rev() {
            let own = units.slice(s![.., end..end + layer.width]);
            slopes.zip_mut_with(&own, |slope, &unit| *slope = if unit > 0.0 { *slope } else { 0.0 });
            let inputs = layer.rows - 1;
            let (mut weights, mut biases) = matrix_mut(gradient, layer).split_at(Axis(0), inputs);
            biases += &slopes.sum_axis(Axis(0));
            if depth == 0 {
                self.through_inputs(layer, slopes.as_slice().expect("it is row after row"), gradient);
                break;
            }
            end -= inputs;
            general_mat_mul(1.0, &units.slice(s![.., end..end + inputs]).t(), &slopes, 1.0, &mut weights);
            let mut below = Array2::zeros((shape.0, inputs));
            general_mat_mul(1.0, &slopes, &matrix(&network.values, layer).slice(s![..inputs, ..]).t(), 0.0, &mut below);
            slopes = below;
        }
        self.inputs.clear();
        self.units.clear();
        self.candidates.clear();
        self.decisions.clear();
    }

    /// Returns the slope by each unit of the last layer.
    fn through_head(&self, network: &Network, curiosity: f32, gradient: &mut [f32]) -> Array2<f32> {
        let (head, all) = (network.head, network.units());
        let mut slopes = vec![0.0; self.decisions.len() * head.width];
        for ((decision, units), slopes) in
            self.decisions.iter().zip(self.units.chunks(all)).zip(slopes.chunks_mut(head.width))
        {
            let mut push = |row: u16, slope: f32| {
                add(&mut gradient[head.row(row.into())], slope, &units[all - head.width..]);
                add(slopes, slope, &network.values[head.row(row.into())]);
            };
            let Lesson { advantage, errors } = decision.lesson;
            push(RESULT, VALUE_WEIGHTS[0] * errors[0]);
            push(LEAD, VALUE_WEIGHTS[1] * errors[1]);
            let candidates = &self.candidates[decision.candidates.clone()];
            let surprise = |chance: f32| -chance.max(1e-20).ln();
            let entropy: f32 = candidates.iter().map(|&(_, chance)| chance * surprise(chance)).sum();
            // A chance this small has no slope to speak of, and would bring slow subnormal numbers.
            let live =
                candidates.iter().enumerate().filter(|&(at, &(_, chance))| chance > 1e-7 || at == decision.chosen);
            for (at, &(rows, chance)) in live {
                let taken = f32::from(at == decision.chosen);
                let slope = advantage * (taken - chance) + curiosity * chance * (surprise(chance) - entropy);
                rows.into_iter().for_each(|row| push(row, slope));
            }
        }
        Array2::from_shape_vec((self.decisions.len(), head.width), slopes).expect("each decision has a row")
    }

    fn through_inputs(&self, layer: Matrix, slopes: &[f32], gradient: &mut [f32]) {
        for (decision, slopes) in self.decisions.iter().zip(slopes.chunks(layer.width)) {
            Simd::Avx2.run_narrow(
                #[inline(always)]
                || scatter(layer, &self.inputs[decision.inputs.clone()], slopes, gradient),
            );
        }
    }
}

#[inline(always)]
fn scatter(layer: Matrix, inputs: &[Input], slopes: &[f32], gradient: &mut [f32]) {
    for input in inputs {
        add(&mut gradient[layer.row(input.row as usize)], input.value, slopes);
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
    use crate::lab::train::optimizer::randomize;

    const CURIOSITY: f32 = 0.3;
    const ADVANTAGE: f32 = 0.7;
    const TARGETS: [f32; 2] = [0.4, -0.6];

    /// Plays a fixed random game, and returns what `unwind` maximises with the tape of it.
    fn objective<G: Encode>(network: &Network) -> (f64, Tape) {
        let (mut mind, mut tape) = (Mind::<G>::new(Arc::new(network.clone())), Tape::default());
        let (mut rng, mut trail, mut sum) = (BotRng::new(5), G::Trail::default(), 0.0);
        let mut game = G::new(&G::Rules::default(), Seat::Zero);
        game.deal(&crate::game::Chance::deck(&mut rng, 0)).unwrap();
        while let (Next::Move(seat), true) = (game.next(), tape.decisions.len() < 6) {
            if mind.consider(game.view(seat), &trail) {
                mind.soften(1.0);
                tape.keep(&mind, 1);
                let decision = tape.decisions.last_mut().unwrap();
                let errors = [0, 1].map(|at| TARGETS[at] - decision.expected[at]);
                decision.lesson = Lesson { advantage: ADVANTAGE, errors };
                let chances: Vec<f32> = mind.candidates().iter().map(|candidate| candidate.score).collect();
                let entropy: f32 = chances.iter().map(|chance| -chance * chance.ln()).sum();
                let raw = network.output(&[RESULT], &mind.units);
                let losses = VALUE_WEIGHTS[0] * (raw.cosh().ln() - TARGETS[0] * raw)
                    + VALUE_WEIGHTS[1] * errors[1].powi(2) / 2.0;
                sum += f64::from(ADVANTAGE * chances[1].ln() + CURIOSITY * entropy - losses);
            }
            let mv = game.view(seat).random_move(&mut rng).unwrap();
            G::follow(&mut trail, game.play(mv, &mut rng).unwrap());
        }
        (sum, tape)
    }

    fn agrees_with_finite_differences<G: Encode>() {
        const STEP: f32 = 2e-3;
        let mut network = Network::new::<G>(&[128, 64, 64]).unwrap();
        randomize(&mut network, &mut BotRng::new(1));
        network.values[network.head.span()].iter_mut().for_each(|value| *value *= 10.0);
        let mut gradient = vec![0.0; network.values.len()];
        objective::<G>(&network).1.unwind(&network, CURIOSITY, &mut gradient);

        let biases = network.layers.iter().map(|layer| layer.row(layer.rows - 1));
        for span in network.layers.iter().chain([&network.head]).map(|matrix| matrix.span()).chain(biases) {
            let steep: Vec<usize> = span.clone().filter(|&at| gradient[at].abs() > 0.02).collect();
            assert!(steep.len() >= 8, "{span:?} has no slope");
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
