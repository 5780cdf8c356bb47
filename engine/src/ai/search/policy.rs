//! The bare network: one pass for each move.

use crate::ai::{Param, Params};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Seat};
use crate::net::{Encode, Evaluator};

pub(crate) const POLICY_PARAMS: &[Param] =
    &[Param::new("temperature", 0.0, 0.0..=10.0, "0 plays the best-scored move, and 1 mixes as in training").held()];

pub(crate) struct Policy<G: Encode> {
    evaluator: Evaluator<G>,
    trail: G::Trail,
    temperature: f32,
}

impl<G: Encode> Policy<G> {
    pub(crate) fn new(params: &Params, evaluator: Evaluator<G>) -> Policy<G> {
        Policy { evaluator, trail: G::Trail::default(), temperature: params["temperature"] as f32 }
    }
}

impl<G: Encode> Bot<G> for Policy<G> {
    fn start(&mut self, _seat: Seat, _seed: u64) {
        self.trail = G::Trail::default();
    }

    fn observe(&mut self, event: G::Event) {
        G::follow(&mut self.trail, event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        if self.evaluator.assess_own(view, &self.trail) && self.temperature > 0.0 {
            self.evaluator.softmax(self.temperature);
            return Ok(self.evaluator.candidates()[self.evaluator.sample(rng)].mv);
        }
        self.evaluator.greedy().ok_or_else(Forfeit::illegal_move)
    }
}
