//! The critic: a network that sees both players' cards, and tells who is likely to win.
//!
//! It judges a game at the moment before another card shows. The bot `policy` plays on to there, so the critic need not
//! learn what players will do with the cards that they have, and is told what each made of its chances on the way.
//!
//! `engine/examples/fit_critic.rs` trained it on 4 million games of Briscola and 2 million of Cactus.

use std::sync::Arc;

use super::Searchable;
use crate::ai::BadBot;
use crate::cards::BotRng;
use crate::game::{BySeat, Next, Outcome, Seat, forced};
use crate::net::{Evaluator, Network};

/// The opinions of `policy` are given on a scale of so many steps.
const STEPS: usize = 17;
/// A critic has this many inputs after those that its game writes.
pub(crate) const OPINION_INPUTS: usize = 3 * STEPS;

pub struct Critic<G: Searchable> {
    pub evaluator: Evaluator<G>,
    policy: Evaluator<G>,
}

/// What became of a game that the critic looked at.
pub enum Appraisal {
    /// The result is certain before another card shows.
    Settled(Outcome),
    /// The network has run, and its value is from this seat's side.
    Open(Seat),
}

impl<G: Searchable> Critic<G> {
    pub fn new(network: Arc<Network>) -> Result<Critic<G>, BadBot> {
        Ok(Critic { evaluator: Evaluator::new(network), policy: Evaluator::new(G::shipped()?.network) })
    }

    pub fn appraise(&mut self, mut game: G, mut trail: G::Trail) -> Appraisal {
        let mut opinions = BySeat([None; 2]);
        let showing = loop {
            if let Some(outcome) = game.settled() {
                return Appraisal::Settled(outcome);
            }
            let Next::Move(mover) = game.next() else { break None };
            let view = game.view(mover);
            let mv = forced::<G>(view).or_else(|| G::solve(view)).unwrap_or_else(|| {
                if self.policy.assess(view, &trail) {
                    opinions[mover] = Some(self.policy.value());
                }
                self.policy.greedy().expect("the mover has a move")
            });
            let mut after = game.clone();
            let event = after.play(mv, &mut BotRng::new(0)).expect("the move is legal");
            if G::leaves_to_chance(&game, &after) {
                break Some(mv);
            }
            G::follow(&mut trail, event);
            game = after;
        };
        let mut side = Seat::Zero;
        self.evaluator.run(|encoding| {
            side = game.encode_for_critic(showing, encoding);
            let both = opinions[side].zip(opinions[!side]).map(|(own, theirs)| (own - theirs) / 2.0);
            for opinion in [opinions[side], opinions[!side], both] {
                encoding.scale(STEPS, opinion.map(|value| (1.0 + value) / 2.0 * (STEPS - 1) as f32));
            }
        });
        Appraisal::Open(side)
    }

    /// Seat 0's expected result, from -1 for a loss to 1 for a win.
    pub fn value(&mut self, game: G, trail: G::Trail) -> f32 {
        match self.appraise(game, trail) {
            Appraisal::Settled(outcome) => outcome.result(Seat::Zero),
            Appraisal::Open(Seat::Zero) => self.evaluator.value(),
            Appraisal::Open(Seat::One) => -self.evaluator.value(),
        }
    }
}
