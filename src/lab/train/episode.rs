//! One training game, and the advantage and value errors of each decision in it.

use super::rollout::{Rollout, Targets};
use crate::cards::BotRng;
use crate::game::driver::{Driver, Pause, Seated, Seats};
use crate::game::{Bot, BySeat, Seat};
use crate::net::{Encode, Evaluator};

/// The λ of generalised advantage estimation.
const GAE_LAMBDA: f32 = 0.7;

/// The frozen opponent in its seat, if there is one. The learner has every other seat.
pub type Rival<G> = BySeat<Option<Seated<Box<dyn Bot<G>>>>>;

struct Learner<'a, G: Encode> {
    rival: &'a mut Rival<G>,
    trail: G::Trail,
}

impl<G: Encode> Seats<G> for Learner<'_, G> {
    type Bot = Box<dyn Bot<G>>;

    fn bot(&mut self, seat: Seat) -> Option<&mut Seated<Self::Bot>> {
        self.rival[seat].as_mut()
    }

    fn watch(&mut self, event: G::Event) {
        G::follow(&mut self.trail, event);
    }
}

/// Plays a game into the buffer. `greed` is the share of the reward that is for the lead, not the result.
pub fn play_episode<G: Encode>(
    evaluator: &mut Evaluator<G>,
    rival: &mut Rival<G>,
    rules: G::Rules,
    greed: f32,
    rng: &mut BotRng,
    rollout: &mut Rollout,
) {
    let rival_seed = rng.next_u64();
    rival.0.iter_mut().flatten().for_each(|rival| rival.rng = BotRng::new(rival_seed));
    let seats = Learner { rival, trail: G::Trail::default() };
    let mut driver = Driver::start(G::new(&rules, Seat::Zero), seats, rng.clone());
    // Each seat's decisions in the buffer, with its lead at the time.
    let mut decisions = BySeat::<Vec<(usize, f32)>>::default();
    let outcome = loop {
        let seat = match driver.advance() {
            Pause::Choose(seat) => seat,
            Pause::Over(outcome) => break outcome,
        };
        let mut chosen = 0;
        if evaluator.assess(driver.board.view(seat), &driver.seats.trail) {
            evaluator.softmax(1.0);
            chosen = evaluator.sample(&mut driver.chance);
            decisions[seat].push((rollout.decisions.len(), driver.board.lead(seat)));
            rollout.keep(evaluator, chosen);
        }
        driver.answer(evaluator.candidates()[chosen].mv);
    };
    *rng = driver.chance;
    for seat in Seat::ALL {
        let mut later = [outcome.result(seat), driver.board.lead(seat)];
        for &(at, lead) in decisions[seat].iter().rev() {
            let decision = &mut rollout.decisions[at];
            let expected = [decision.expected[0], lead + decision.expected[1]];
            let errors = [later[0] - expected[0], later[1] - expected[1]];
            let advantage = G::advantage_scale(rules) * ((1.0 - greed) * errors[0] + greed * errors[1]);
            decision.targets = Targets { advantage, errors };
            later = [0, 1].map(|head| expected[head] + GAE_LAMBDA * errors[head]);
        }
    }
}
