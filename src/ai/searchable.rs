use super::Belief;
use crate::cards::BotRng;
use crate::net::{Encode, Evaluator};

/// What search needs to know of a game beyond its rules.
pub trait Searchable: Encode {
    /// The champion's defaults of `samples` and `trust`.
    const SAMPLES: f64;
    const TRUST: f64;
    /// At which of its next choices advice takes the network's word for the mover's chance.
    const HORIZON: usize;

    /// At most `count` games that would give this view, weighted by how the opponent has played. `events` are those that
    /// the seat has seen: all of the round, or only its latest.
    fn belief(
        view: Self::View<'_>,
        events: &[Self::Event],
        evaluator: &mut Evaluator<Self>,
        count: usize,
        rng: &mut BotRng,
    ) -> Belief<Self>;

    /// The best move, where it can be worked out exactly.
    fn solve(_view: Self::View<'_>) -> Option<Self::Move> {
        None
    }

    /// How many moves the seat has until [`solve`](Searchable::solve) takes over, if that is known.
    fn moves_to_solve(_view: Self::View<'_>) -> Option<usize> {
        None
    }
}
