//! Determinized rollouts with no network: the baseline for search.

use super::{Leaf, World, try_moves};
use crate::ai::{Param, Params};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Next, Seat, View};
use crate::net::Encode;

pub(crate) const SEARCH_PARAMS: &[Param] =
    &[Param::integer("samples", 64, 1..=100_000, "The worlds in which it tries each move").held()];

/// Tries every legal move in the same sampled worlds, and lets a cheap bot play each to the end of the round.
pub(crate) struct Search<B> {
    samples: usize,
    stand_in: B,
}

impl<B> Search<B> {
    pub(crate) fn new(params: &Params, stand_in: B) -> Search<B> {
        Search { samples: params["samples"] as usize, stand_in }
    }

    fn play_on<G: Encode>(&mut self, mut world: G, seat: Seat, mut mv: G::Move, luck: u64) -> Result<Leaf, Forfeit>
    where
        B: Bot<G>,
    {
        Forfeit::if_stopped()?;
        let rng = &mut BotRng::new(luck);
        loop {
            world.play(mv, rng).map_err(|_| Forfeit::illegal_move())?;
            mv = match world.next() {
                Next::Move(mover) => self.stand_in.choose(world.view(mover), rng)?,
                Next::Deal => return Ok(Leaf { result: 0.0, lead: world.lead(seat) }),
                Next::Over(outcome) => return Ok(Leaf { result: outcome.result(seat), lead: world.lead(seat) }),
            };
        }
    }
}

impl<G: Encode, B: Bot<G>> Bot<G> for Search<B> {
    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        let legal = view.legal();
        if let &[forced] = legal.as_ref() {
            return Ok(forced);
        }
        let worlds = (0..self.samples).map(|_| World { game: view.sample(rng), weight: 1.0, luck: rng.next_u64() });
        let trials = try_moves(legal.as_ref(), worlds, |world, mv, luck| self.play_on(world, view.seat(), mv, luck))?;
        // The lead is far less noisy than the result alone.
        let sums = trials.iter().map(|trial| (trial.mv, trial.sum(|leaf| 0.5 * leaf.result + leaf.lead)));
        sums.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(mv, _)| mv).ok_or_else(Forfeit::illegal_move)
    }
}
