//! The decisions that wait to be learnt from, and the objective over them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::backward::Backward;
use crate::net::block::add;
use crate::net::{Encode, Evaluator, Input, LEAD, Network, RESULT};
use crate::support::simd::Simd;

/// How much the two value losses count beside the policy loss.
const VALUE_WEIGHTS: [f32; 2] = [0.5, 0.5];
/// A move this unlikely has no gradient to speak of, and would bring slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-7;

/// A decision's inputs and the activity that they caused, so that learning needs no second pass forward.
#[derive(Default)]
pub struct Buffer {
    inputs: Vec<Input>,
    units: Vec<f32>,
    choices: Vec<Choice>,
    pub decisions: Vec<Decision>,
    /// Of all the decisions that have been through the backward pass.
    pub losses: Losses,
}

pub struct Decision {
    inputs: Range<usize>,
    choices: Range<usize>,
    /// The network's expected result, and the lead that it expected yet to gain.
    pub expected: [f32; 2],
    /// By how much each of those fell short.
    pub errors: [f32; 2],
}

/// A candidate of a decision.
pub struct Choice {
    rows: [u16; 3],
    pub probability: f32,
    /// How much better than expected it turned out, times the weight of that evidence. It is 0 if it was not tried.
    pub advantage: f32,
}

impl Buffer {
    /// Keeps the position that `evaluator` has just evaluated and put through the softmax, and returns its place.
    pub fn keep<G: Encode>(&mut self, evaluator: &Evaluator<G>) -> usize {
        let starts = (self.inputs.len(), self.choices.len());
        self.inputs.extend_from_slice(evaluator.encoding.inputs());
        self.units.extend_from_slice(&evaluator.units);
        let choices = evaluator.candidates().iter();
        self.choices.extend(choices.map(|it| Choice { rows: it.rows, probability: it.score, advantage: 0.0 }));
        self.decisions.push(Decision {
            inputs: starts.0..self.inputs.len(),
            choices: starts.1..self.choices.len(),
            expected: [evaluator.value(), evaluator.gain()],
            errors: [0.0; 2],
        });
        self.decisions.len() - 1
    }

    pub fn choices(&mut self, decision: usize) -> &mut [Choice] {
        &mut self.choices[self.decisions[decision].choices.clone()]
    }

    /// Adds the gradient of the objective to `gradient`, and empties the buffer. That is each tried move's
    /// log-probability times its advantage, plus `entropy_bonus` times the entropy, less the two value losses.
    pub fn backward(&mut self, network: &Network, entropy_bonus: f32, pass: &mut Backward, gradient: &mut [f32]) {
        Simd::widest().run_narrow(
            #[inline(always)]
            || {
                self.through_head(network, entropy_bonus, pass.start(self.decisions.len(), network), gradient);
                let inputs = self.decisions.iter().map(|decision| &self.inputs[decision.inputs.clone()]);
                pass.through_layers(network, &self.units, inputs, gradient);
            },
        );
        self.inputs.clear();
        self.units.clear();
        self.choices.clear();
        self.decisions.clear();
    }

    #[inline(always)]
    fn through_head(&mut self, network: &Network, entropy_bonus: f32, grads: &mut [f32], gradient: &mut [f32]) {
        let head = network.head;
        let all = network.units();
        let mut pulls = Vec::new();
        for ((decision, units), grads) in
            self.decisions.iter().zip(self.units.chunks(all)).zip(grads.chunks_mut(head.width))
        {
            let choices = &self.choices[decision.choices.clone()];
            let surprisal = |choice: &Choice| -libm::logf(choice.probability.max(1e-20));
            let entropy: f32 = choices.iter().map(|choice| choice.probability * surprisal(choice)).sum();
            let advantages: f32 = choices.iter().map(|choice| choice.advantage).sum();
            self.losses.add_decision(entropy, decision.errors[0]);

            pulls.extend([
                (RESULT, VALUE_WEIGHTS[0] * decision.errors[0]),
                (LEAD, VALUE_WEIGHTS[1] * decision.errors[1]),
            ]);
            for choice in choices.iter().filter(|choice| choice.probability > NEGLIGIBLE || choice.advantage != 0.0) {
                let per_probability = entropy_bonus * (surprisal(choice) - entropy) - advantages;
                pulls.extend(choice.rows.map(|row| (row, choice.advantage + choice.probability * per_probability)));
            }
            let units = &units[all - head.width..];
            for (row, pull) in pulls.drain(..) {
                add(&mut gradient[head.row(row.into())], pull, units);
                add(grads, pull, &network.values()[head.row(row.into())]);
            }
        }
    }
}

/// Sums over some decisions.
#[derive(Default, Serialize, Deserialize)]
pub struct Losses {
    decisions: f64,
    entropy: f64,
    squared_errors: f64,
}

impl Losses {
    #[inline]
    pub(crate) fn add_decision(&mut self, entropy: f32, error: f32) {
        self.add(Losses { decisions: 1.0, entropy: entropy.into(), squared_errors: (error * error).into() });
    }

    #[inline]
    pub fn add(&mut self, other: Losses) {
        self.decisions += other.decisions;
        self.entropy += other.entropy;
        self.squared_errors += other.squared_errors;
    }

    /// The entropy and the value loss, to as many digits as mean anything.
    pub fn means(&self) -> [Option<f64>; 2] {
        [self.entropy, self.squared_errors]
            .map(|sum| Some((1e6 * sum / self.decisions).round() / 1e6).filter(|mean| mean.is_finite()))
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
    use crate::learning::optimizer::initialize;

    const ENTROPY_BONUS: f32 = 0.3;
    const ADVANTAGE: f32 = 0.7;
    const TARGETS: [f32; 2] = [0.4, -0.6];

    /// Plays a fixed random game, and returns what `backward` maximises with the buffer of it.
    fn objective<G: Encode>(network: &Network) -> (f64, Buffer) {
        let mut evaluator = Evaluator::<G>::new(Arc::new(network.clone().exact()));
        let mut buffer = Buffer::default();
        let mut rng = BotRng::new(5);
        let mut trail = G::Trail::default();
        let mut sum = 0.0;
        let mut game = G::new(&G::Rules::default(), Seat::Zero);
        game.deal(&crate::game::Chance::deck(&mut rng, 0)).unwrap();
        while let Next::Move(seat) = game.next()
            && buffer.decisions.len() < 6
        {
            if evaluator.assess(game.view(seat), &trail) {
                evaluator.softmax(1.0);
                let at = buffer.keep(&evaluator);
                buffer.choices(at)[1].advantage = ADVANTAGE;
                let decision = buffer.decisions.last_mut().unwrap();
                let errors = [0, 1].map(|at| TARGETS[at] - decision.expected[at]);
                decision.errors = errors;
                let probabilities: Vec<f32> = evaluator.candidates().iter().map(|candidate| candidate.score).collect();
                let entropy: f32 = probabilities.iter().map(|probability| -probability * probability.ln()).sum();
                let raw = network.output([RESULT], &evaluator.units);
                let losses = VALUE_WEIGHTS[0] * (raw.cosh().ln() - TARGETS[0] * raw)
                    + VALUE_WEIGHTS[1] * errors[1].powi(2) / 2.0;
                sum += f64::from(ADVANTAGE * probabilities[1].ln() + ENTROPY_BONUS * entropy - losses);
            }
            let mv = game.view(seat).random_move(&mut rng).unwrap();
            G::follow(&mut trail, game.play(mv, &mut rng).unwrap());
        }
        (sum, buffer)
    }

    fn agrees_with_finite_differences<G: Encode>() {
        const STEP: f32 = 2e-3;
        let mut network = Network::new::<G>(&[128, 64, 64]).unwrap();
        initialize(&mut network, &mut BotRng::new(1));
        let head = network.head.span();
        network.update(|values| {
            for value in &mut values[head] {
                *value *= 10.0;
            }
        });
        let mut gradient = vec![0.0; network.values().len()];
        objective::<G>(&network).1.backward(&network, ENTROPY_BONUS, &mut Backward::default(), &mut gradient);

        let biases = network.layers.iter().map(|layer| layer.row(layer.rows - 1));
        for span in network.layers.iter().chain([&network.head]).map(|matrix| matrix.span()).chain(biases) {
            let steep: Vec<usize> = span.clone().filter(|&at| gradient[at].abs() > 0.02).collect();
            assert!(steep.len() >= 8, "{span:?} has no gradient");
            let mut errors: Vec<f64> = (steep.iter().step_by(steep.len() / 8))
                .map(|&at| {
                    let [up, down] = [STEP, -STEP].map(|step| {
                        let mut moved = network.clone();
                        moved.update(|values| values[at] += step);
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
