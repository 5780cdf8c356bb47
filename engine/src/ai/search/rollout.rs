//! Playing a world on with the network, for both seats.

use super::Searchable;
use crate::cards::BotRng;
use crate::game::{Chance, Next, Seat};
use crate::net::Evaluator;

/// Where a rollout stopped, for the seat that began it.
#[derive(Clone, Copy)]
pub struct Leaf {
    /// From -1 for a loss to 1 for a win.
    pub result: f32,
    /// The final lead, or the network's guess at it.
    pub lead: f32,
}

/// How a seat's moves are tried out.
pub struct Rollout<'a, G: Searchable> {
    pub evaluator: &'a mut Evaluator<G>,
    pub trail: G::Trail,
    pub seat: Seat,
    /// At this choice of the seat's, counted from 1, the network's guess stands for the result.
    pub horizon: usize,
}

impl<G: Searchable> Rollout<'_, G> {
    /// Makes a move in a world, and plays on. `luck` seeds any shuffle to come.
    pub fn play(&mut self, mut world: G, first: G::Move, luck: u64) -> Leaf {
        let mut trail = self.trail;
        let mut horizon = self.horizon;
        let rng = &mut BotRng::new(luck);
        let mut event = world.play(first, rng);
        loop {
            G::follow(&mut trail, event.expect("only legal steps are tried"));
            event = match world.next() {
                Next::Over(outcome) => return Leaf { result: outcome.result(self.seat), lead: world.lead(self.seat) },
                Next::Deal => world.deal(&rng.deck(0)),
                Next::Move(mover) => {
                    let solved = G::solve(world.view(mover));
                    if solved.is_none() && self.evaluator.assess(world.view(mover), &trail) && mover == self.seat {
                        horizon -= 1;
                        if horizon == 0 {
                            let lead = world.lead(self.seat) + self.evaluator.gain();
                            return Leaf { result: self.evaluator.value(), lead };
                        }
                    }
                    world.play(solved.or_else(|| self.evaluator.greedy()).expect("the mover has a move"), rng)
                }
            };
        }
    }
}
