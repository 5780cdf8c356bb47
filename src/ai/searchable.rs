use crate::cards::BotRng;
use crate::game::{Next, Outcome, View};
use crate::net::{Encode, Evaluator};

/// What search needs to know of a game beyond its rules.
pub trait Searchable: Encode {
    /// The default of `samples`.
    const SAMPLES: f64;
    /// Whether [`worlds`](Searchable::worlds) reads the opponent's play.
    const INFERS: bool = false;

    /// At most `count` games that would give this view, with weights that add up to 1. `events` are the game's, if it infers.
    fn worlds(
        view: Self::View<'_>,
        _events: &[Self::Event],
        _evaluator: &mut Evaluator<Self>,
        count: usize,
        rng: &mut BotRng,
    ) -> Vec<(Self, f32)> {
        (0..count).map(|_| (view.sample(rng), 1.0 / count as f32)).collect()
    }

    /// The best move, where it can be worked out exactly.
    fn solve(_view: Self::View<'_>) -> Option<Self::Move> {
        None
    }

    /// How the game will end, once no play can change that.
    fn settled(&self) -> Option<Outcome> {
        if let Next::Over(outcome) = self.next() { Some(outcome) } else { None }
    }

    /// How many moves the seat has until [`solve`](Searchable::solve) takes over, if that is known.
    fn moves_to_solve(_view: Self::View<'_>) -> Option<usize> {
        None
    }
}
