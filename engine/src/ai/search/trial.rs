//! Trying moves in the same worlds with the same luck, so that they differ by little but their merit.

/// A game in which moves are tried.
pub(crate) struct World<G> {
    pub game: G,
    pub weight: f32,
    /// It seeds all chance to come.
    pub luck: u64,
}

/// Where playing on stopped, for the seat that tried the move.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    /// From -1 for a loss to 1 for a win.
    pub result: f32,
    /// The lead in points, or the network's guess at the final one.
    pub lead: f32,
}

/// A move, and how it fared in each world.
pub(crate) struct Trial<M> {
    pub mv: M,
    /// Each with the weight of its world.
    pub leaves: Vec<(f32, Leaf)>,
}

impl<M> Trial<M> {
    /// The weighted sum of what its leaves are worth.
    pub(crate) fn sum(&self, worth: impl Fn(Leaf) -> f32) -> f32 {
        self.leaves.iter().fold(0.0, |sum, &(weight, leaf)| sum + weight * worth(leaf))
    }
}

/// `play_on` makes a move in a game and plays on with some luck. A move fares alike whichever others are tried.
#[inline]
pub(crate) fn try_moves<G: Clone, M: Copy, E>(
    moves: &[M],
    worlds: impl ExactSizeIterator<Item = World<G>>,
    mut play_on: impl FnMut(G, M, u64) -> Result<Leaf, E>,
) -> Result<Vec<Trial<M>>, E> {
    let mut trials: Vec<_> = moves.iter().map(|&mv| Trial { mv, leaves: Vec::with_capacity(worlds.len()) }).collect();
    for World { game, weight, luck } in worlds {
        for trial in &mut trials {
            trial.leaves.push((weight, play_on(game.clone(), trial.mv, luck)?));
        }
    }
    Ok(trials)
}
