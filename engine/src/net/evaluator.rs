//! Choosing a move with a network.

use std::sync::Arc;

use super::{Candidate, Encode, Encoding, LEAD, Network, RESULT};
use crate::cards::BotRng;
use crate::game::View;
use crate::support::simd::Simd;

/// A network with its buffers. A position takes three steps: it is encoded, evaluated, and then a move is picked.
pub struct Evaluator<G: Encode> {
    pub network: Arc<Network>,
    /// The latest position.
    pub encoding: Encoding<G>,
    pub units: Vec<f32>,
    simd: Simd,
}

impl<G: Encode> Evaluator<G> {
    pub fn new(network: Arc<Network>) -> Evaluator<G> {
        let units = network.units();
        Evaluator { network, encoding: Encoding::default(), units: vec![0.0; units], simd: Simd::widest() }
    }

    /// Encodes and evaluates a position.
    #[inline]
    pub(crate) fn assess(&mut self, view: G::View<'_>, trail: &G::Trail) -> bool {
        self.encode(view, trail);
        self.evaluate()
    }

    /// The same for a bot's own move, which tips may have narrowed.
    #[inline]
    pub(crate) fn assess_own(&mut self, view: G::View<'_>, trail: &G::Trail) -> bool {
        let is_choice = self.assess(view, trail);
        let candidates = &mut self.encoding.candidates;
        // Some moves are never candidates, and tips may leave only those.
        if candidates.iter().any(|candidate| !view.rules_out(candidate.mv)) {
            candidates.retain(|candidate| !view.rules_out(candidate.mv));
        }
        is_choice
    }

    #[inline]
    pub(crate) fn encode(&mut self, view: G::View<'_>, trail: &G::Trail) {
        self.simd.run_narrow(
            #[inline(always)]
            || G::encode(view, trail, self.fresh_encoding()),
        );
    }

    /// Runs the network on whatever `encode` writes, without candidates.
    #[inline]
    pub fn run(&mut self, encode: impl FnOnce(&mut Encoding<G>)) {
        encode(self.fresh_encoding());
        debug_assert_eq!(self.encoding.rows + 1, self.network.layers[0].rows);
        self.forward();
    }

    /// Where the next position is to be encoded.
    #[inline]
    pub(crate) fn fresh_encoding(&mut self) -> &mut Encoding<G> {
        self.encoding.clear();
        &mut self.encoding
    }

    /// Scores the encoded candidates. Returns whether there is a choice, without which the network is not run.
    pub fn evaluate(&mut self) -> bool {
        let choice = self.encoding.candidates.len() > 1;
        if choice {
            debug_assert_eq!(self.encoding.rows, G::INPUTS);
            self.forward();
        }
        choice
    }

    #[inline(never)]
    fn forward(&mut self) {
        self.simd.run(
            #[inline(always)]
            || {
                self.network.forward(self.encoding.inputs(), &mut self.units);
                for candidate in &mut self.encoding.candidates {
                    candidate.score = self.network.output(candidate.rows, &self.units);
                }
            },
        );
    }

    pub(crate) fn candidates(&self) -> &[Candidate<G::Move>] {
        &self.encoding.candidates
    }

    /// A move's score or, after [`softmax`](Evaluator::softmax), its probability. It is 0 if the move is no candidate.
    pub(crate) fn score_of(&self, mv: G::Move) -> f32 {
        self.candidates().iter().find(|candidate| candidate.mv == mv).map_or(0.0, |candidate| candidate.score)
    }

    /// The mover's expected result, from -1 for a loss to 1 for a win, in the latest position that had a choice.
    pub fn value(&self) -> f32 {
        // The platform's own `tanh` and `exp` may round otherwise on another machine.
        libm::tanhf(self.network.output([RESULT], &self.units))
    }

    /// The lead that the mover expects yet to gain, in the same position.
    pub fn gain(&self) -> f32 {
        self.network.output([LEAD], &self.units)
    }

    /// The candidate with the best score.
    #[inline]
    pub fn greedy(&self) -> Option<G::Move> {
        self.candidates().iter().max_by(|one, other| one.score.total_cmp(&other.score)).map(|best| best.mv)
    }

    /// Turns the scores into probabilities that add up to 1. A higher temperature evens them out.
    pub(crate) fn softmax(&mut self, temperature: f32) {
        let candidates = &mut self.encoding.candidates;
        let best = candidates.iter().map(|candidate| candidate.score).fold(f32::MIN, f32::max);
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.score = libm::expf((candidate.score - best) / temperature));
        let sum: f32 = candidates.iter().map(|candidate| candidate.score).sum();
        for candidate in candidates.iter_mut() {
            candidate.score /= sum;
        }
    }

    /// The place of a candidate sampled by those probabilities.
    pub fn sample(&self, rng: &mut BotRng) -> usize {
        let mut left = rng.unit();
        let passed = self.candidates().iter().position(|candidate| {
            left -= candidate.score;
            left < 0.0
        });
        passed.unwrap_or_default()
    }
}
