//! One training game, and the advantage and value errors of each decision in it.

use super::buffer::{Buffer, Choice};
use crate::ai::{Rollout, Searchable, World};
use crate::cards::BotRng;
use crate::game::driver::{Bots, Driver, Pause, Seated, Seats};
use crate::game::{Bot, BySeat, Seat};
use crate::net::{Encode, Evaluator};

/// The λ of generalised advantage estimation.
const GAE_LAMBDA: f32 = 0.7;
/// A less likely move is not worth looking ahead from.
const WORTH_TRYING: f32 = 0.002;

struct Learner<'a, G: Encode> {
    /// The frozen opponent in its seat, if there is one. The learner has every other seat.
    rival: &'a mut Bots<G>,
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

/// How a game is played and judged.
pub(crate) struct Episode<G: Searchable> {
    pub rules: G::Rules,
    /// The share of the reward that is for the lead, not the result.
    pub greed: f32,
    /// For how many of the mover's choices each likely move is played on. At 0, only the move that is made is judged.
    pub lookahead: usize,
}

impl<G: Searchable> Episode<G> {
    /// Plays a game into the buffer.
    pub(crate) fn play(
        &self,
        evaluator: &mut Evaluator<G>,
        rival: &mut Bots<G>,
        rng: &mut BotRng,
        buffer: &mut Buffer,
    ) {
        let rival_seed = rng.next_u64();
        for rival in rival.0.iter_mut().flatten() {
            rival.rng = BotRng::new(rival_seed);
        }
        let seats = Learner { rival, trail: G::Trail::default() };
        let mut driver = Driver::start(G::new(&self.rules, Seat::Zero), seats, rng.clone());
        // Each seat's decisions in the buffer, with the move that it chose and its lead at the time.
        let mut decisions = BySeat::<Vec<(usize, usize, f32)>>::default();
        let mut moves = Vec::new();
        let outcome = loop {
            let seat = match driver.advance() {
                Pause::Choose(seat) => seat,
                Pause::Over(outcome) => break outcome,
            };
            if !evaluator.assess(driver.board.view(seat), &driver.seats.trail) {
                driver.answer(evaluator.candidates()[0].mv);
                continue;
            }
            evaluator.softmax(1.0);
            let chosen = evaluator.sample(&mut driver.chance);
            let at = buffer.keep(evaluator);
            decisions[seat].push((at, chosen, driver.board.lead(seat)));
            moves.clear();
            moves.extend(evaluator.candidates().iter().map(|candidate| candidate.mv));
            if self.lookahead > 0 {
                let rollout = Rollout::new(evaluator, driver.seats.trail, seat, self.lookahead);
                self.compare(rollout, &driver.board, &moves, driver.chance.next_u64(), buffer.choices(at));
            }
            driver.answer(moves[chosen]);
        };
        *rng = driver.chance;
        for seat in Seat::ALL {
            let mut later = [outcome.result(seat), driver.board.lead(seat)];
            for &(at, chosen, lead) in decisions[seat].iter().rev() {
                let decision = &mut buffer.decisions[at];
                let expected = [decision.expected[0], lead + decision.expected[1]];
                let errors = [later[0] - expected[0], later[1] - expected[1]];
                decision.errors = errors;
                if self.lookahead == 0 {
                    buffer.choices(at)[chosen].advantage = self.reward(errors);
                }
                later = [0, 1].map(|head| expected[head] + GAE_LAMBDA * errors[head]);
            }
        }
    }

    fn reward(&self, [result, lead]: [f32; 2]) -> f32 {
        G::advantage_scale(self.rules) * ((1.0 - self.greed) * result + self.greed * lead)
    }

    /// Tries every likely move with the same hidden cards, so that most of the luck cancels in their advantages.
    fn compare(&self, mut rollout: Rollout<'_, G>, game: &G, moves: &[G::Move], luck: u64, choices: &mut [Choice]) {
        let choices = choices.iter_mut().zip(moves).filter(|(choice, _)| choice.probability > WORTH_TRYING);
        let (mut choices, moves): (Vec<_>, Vec<G::Move>) = choices.unzip();
        if moves.len() < 2 {
            return;
        }
        let trials = rollout.try_moves(&moves, [World { game: game.clone(), weight: 1.0, luck }].into_iter());
        let mut rewards = 0.0;
        let mut tried = 0.0;
        for (choice, trial) in choices.iter_mut().zip(trials) {
            choice.advantage = choice.probability * trial.sum(|leaf| self.reward([leaf.result, leaf.lead]));
            rewards += choice.advantage;
            tried += choice.probability;
        }
        for choice in choices {
            choice.advantage -= choice.probability * rewards / tried;
        }
    }
}
