//! Determinized rollouts with no network: the baseline for search.

use crate::ai::{Param, Params};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Next, Seat, View};
use crate::net::Encode;

pub const SEARCH_PARAMS: &[Param] =
    &[Param::integer("samples", 64, 1..=100_000, "The worlds in which it tries each move").held()];

/// Tries every legal move in the same sampled worlds, and lets a cheap bot play each to the end of the round.
pub struct Search<B> {
    samples: usize,
    stand_in: B,
}

impl<B> Search<B> {
    pub fn new(params: &Params, stand_in: B) -> Search<B> {
        Search { samples: params["samples"] as usize, stand_in }
    }

    fn play_out<G: Encode>(
        &mut self,
        mut world: G,
        seat: Seat,
        mut mv: G::Move,
        rng: &mut BotRng,
    ) -> Result<f32, Forfeit>
    where
        B: Bot<G>,
    {
        loop {
            world.play(mv, rng).map_err(|_| Forfeit::illegal_move())?;
            mv = match world.next() {
                Next::Move(mover) => self.stand_in.choose(world.view(mover), rng)?,
                Next::Deal => return Ok(world.lead(seat)),
                // The lead is far less noisy than the result alone.
                Next::Over(outcome) => return Ok(0.5 * outcome.result(seat) + world.lead(seat)),
            };
        }
    }
}

impl<G: Encode, B: Bot<G>> Bot<G> for Search<B> {
    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        let mut sums: Vec<(G::Move, f32)> = view.legal().as_ref().iter().map(|&mv| (mv, 0.0)).collect();
        if let [(forced, _)] = sums[..] {
            return Ok(forced);
        }
        for _ in 0..self.samples {
            Forfeit::if_stopped()?;
            let world = view.sample(rng);
            let luck = rng.next_u64();
            for (mv, sum) in &mut sums {
                *sum += self.play_out(world.clone(), view.seat(), *mv, &mut BotRng::new(luck))?;
            }
        }
        let best = sums.into_iter().max_by(|one, other| one.1.total_cmp(&other.1));
        best.map(|(mv, _)| mv).ok_or_else(Forfeit::illegal_move)
    }
}
