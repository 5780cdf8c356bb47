//! Worlds, weighted by how likely each is.

use super::World;
use crate::cards::BotRng;

/// Worlds with their chances.
pub struct Belief<G> {
    /// The weights add up to 1.
    pub worlds: Vec<(G, f32)>,
    /// How many independent draws the worlds are as good as: infinitely many if they are all that can be.
    pub draws: f64,
}

/// Likelihoods as weights that add up to 1.
pub(crate) fn shares(likelihoods: &[f64]) -> Vec<f32> {
    let sum: f64 = likelihoods.iter().sum();
    likelihoods.iter().map(|likelihood| (likelihood / sum) as f32).collect()
}

impl<G> Belief<G> {
    /// Every world that can be.
    pub fn complete(worlds: Vec<(G, f32)>) -> Belief<G> {
        Belief { worlds, draws: f64::INFINITY }
    }

    /// `count` equally likely worlds, each made from a guess that is picked by its weight. The weights add up to 1.
    pub(crate) fn resampled<T>(
        guesses: impl IntoIterator<Item = (T, f32)>,
        count: usize,
        rng: &mut BotRng,
        mut world: impl FnMut(&T, &mut BotRng) -> G,
    ) -> Belief<G> {
        // Evenly spaced picks give each guess its share of the worlds, with less noise than independent ones.
        let mut worlds = Vec::with_capacity(count);
        let mut due = rng.unit();
        for (guess, weight) in guesses {
            due += weight * count as f32;
            while worlds.len() < count.min(due as usize) {
                worlds.push((world(&guess, rng), 1.0 / count as f32));
            }
        }
        Belief { worlds, draws: count as f64 }
    }

    pub(crate) fn with_luck(self, rng: &mut BotRng) -> impl ExactSizeIterator<Item = World<G>> {
        self.worlds.into_iter().map(|(game, weight)| World { game, weight, luck: rng.next_u64() })
    }

    /// Counts in the noise of guesses that were themselves drawn at random, and given these weights.
    pub(crate) fn of_sampled_guesses(self, weights: &[f32]) -> Belief<G> {
        let noise: f64 = weights.iter().map(|&weight| f64::from(weight).powi(2)).sum();
        Belief { draws: 1.0 / (1.0 / self.draws + noise), ..self }
    }
}
