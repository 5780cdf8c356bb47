use std::sync::Arc;

use super::{Candidate, Encode, Encoding, Input, Network, RESULT};
use crate::cards::BotRng;

/// A network with the room that it thinks in.
pub struct Mind<G: Encode> {
    pub network: Arc<Network>,
    /// The latest position.
    pub encoding: Encoding<G>,
    pub units: Vec<f32>,
    scratch: Vec<Input>,
}

impl<G: Encode> Mind<G> {
    pub fn new(network: Arc<Network>) -> Mind<G> {
        let units = network.units();
        Mind { network, encoding: Encoding::default(), units: vec![0.0; units], scratch: vec![Input::default(); units] }
    }

    /// Scores the mover's candidates. Returns whether there is a choice, without which the network is not asked.
    #[inline]
    pub fn consider(&mut self, view: G::View<'_>, trail: &G::Trail) -> bool {
        self.ponder(|encoding| G::encode(view, trail, encoding))
    }

    /// As [`consider`](Mind::consider), for a position that `encode` writes.
    pub fn ponder(&mut self, encode: impl FnOnce(&mut Encoding<G>)) -> bool {
        self.encoding.clear();
        encode(&mut self.encoding);
        let choice = self.encoding.candidates.len() > 1;
        if choice {
            debug_assert_eq!(self.encoding.rows, G::INPUTS);
            self.network.activate(&self.encoding.inputs, &mut self.units, &mut self.scratch);
            for candidate in &mut self.encoding.candidates {
                candidate.score = self.network.output(&candidate.rows, &self.units);
            }
        }
        choice
    }

    pub fn candidates(&self) -> &[Candidate<G::Move>] {
        &self.encoding.candidates
    }

    /// The mover's expected result, from -1 for a loss to 1 for a win, in the latest position that had a choice.
    pub fn result(&self) -> f32 {
        self.network.output(&[RESULT], &self.units).tanh()
    }

    /// The candidate with the best score.
    #[inline]
    pub fn favourite(&self) -> Option<G::Move> {
        self.candidates().iter().max_by(|one, other| one.score.total_cmp(&other.score)).map(|best| best.mv)
    }

    /// Turns the scores into chances that add up to 1. A higher temperature evens them out.
    pub fn soften(&mut self, temperature: f32) {
        let candidates = &mut self.encoding.candidates;
        let best = candidates.iter().map(|candidate| candidate.score).fold(f32::MIN, f32::max);
        candidates.iter_mut().for_each(|candidate| candidate.score = ((candidate.score - best) / temperature).exp());
        let sum: f32 = candidates.iter().map(|candidate| candidate.score).sum();
        candidates.iter_mut().for_each(|candidate| candidate.score /= sum);
    }

    /// The place of a candidate drawn by those chances.
    pub fn draw(&self, rng: &mut BotRng) -> usize {
        let mut left = rng.unit();
        let passed = self.candidates().iter().position(|candidate| {
            left -= candidate.score;
            left < 0.0
        });
        passed.unwrap_or_default()
    }
}
