//! Playing a world on with the network, for both seats.

use std::convert::Infallible;

use super::{Leaf, Searchable, Trial, World, try_moves};
use crate::cards::BotRng;
use crate::game::{Chance, Next, Seat};
use crate::net::Evaluator;

/// What the network makes of a position with a choice.
#[derive(Clone, Copy)]
struct Opinion {
    /// The place of the best candidate.
    best: usize,
    value: f32,
    gain: f32,
}

/// How a seat's moves are tried out.
pub(crate) struct Rollout<'a, G: Searchable> {
    evaluator: &'a mut Evaluator<G>,
    trail: G::Trail,
    seat: Seat,
    /// At this choice of the seat's, counted from 1, the network's guess stands for the result.
    horizon: usize,
    /// By the digests of positions. Worlds that differ only in hidden cards meet the same ones again and again.
    opinions: foldhash::HashMap<u64, Opinion>,
}

impl<'a, G: Searchable> Rollout<'a, G> {
    pub(crate) fn new(evaluator: &'a mut Evaluator<G>, trail: G::Trail, seat: Seat, horizon: usize) -> Self {
        Rollout { evaluator, trail, seat, horizon, opinions: Default::default() }
    }

    /// The network's move, and its opinion if there is a choice.
    fn ask(&mut self, view: G::View<'_>, trail: &G::Trail) -> (G::Move, Option<Opinion>) {
        let evaluator = &mut *self.evaluator;
        evaluator.encode(view, trail);
        if let [only] = evaluator.candidates() {
            return (only.mv, None);
        }
        let opinion = *self.opinions.entry(evaluator.encoding.digest()).or_insert_with(|| {
            evaluator.evaluate();
            let mv = evaluator.greedy();
            let best = evaluator.candidates().iter().position(|candidate| Some(candidate.mv) == mv);
            Opinion { best: best.expect("the mover has a move"), value: evaluator.value(), gain: evaluator.gain() }
        });
        (evaluator.candidates()[opinion.best].mv, Some(opinion))
    }

    pub(crate) fn try_moves(
        &mut self,
        moves: &[G::Move],
        worlds: impl ExactSizeIterator<Item = World<G>>,
    ) -> Vec<Trial<G::Move>> {
        let Ok(trials) = try_moves(moves, worlds, |game, mv, luck| Ok::<_, Infallible>(self.play(game, mv, luck)));
        trials
    }

    /// Makes a move in a world, and plays on. `luck` seeds any shuffle to come.
    pub(crate) fn play(&mut self, mut world: G, first: G::Move, luck: u64) -> Leaf {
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
                    let view = world.view(mover);
                    let (mv, opinion) = G::solve(view).map_or_else(|| self.ask(view, &trail), |mv| (mv, None));
                    if let Some(Opinion { value, gain, .. }) = opinion.filter(|_| mover == self.seat) {
                        horizon -= 1;
                        if horizon == 0 {
                            return Leaf { result: value, lead: world.lead(self.seat) + gain };
                        }
                    }
                    world.play(mv, rng)
                }
            };
        }
    }
}
