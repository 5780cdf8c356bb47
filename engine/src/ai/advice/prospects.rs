//! What each move of a position is worth.

use serde::Serialize;

use crate::ai::search::{Belief, Leaf};
use crate::game::Game;
use crate::interval::Sample;

/// Every legal move of a position with its chance. It serializes as what `advise --json` prints.
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Advice<G: Game> {
    format: u32,
    game: &'static str,
    /// The seed of the worlds.
    pub seed: u64,
    /// The most worlds that a move could be tried in.
    pub samples: usize,
    /// The worlds that each move was tried in: fewer than `samples` if no more can be.
    pub worlds: usize,
    /// Whether no card is hidden, so that the figures are those of perfect play.
    pub exact: bool,
    #[doc(hidden)]
    pub assumed: Vec<Assumption>,
    /// The best move comes first.
    pub moves: Vec<Prospect<G>>,
}

/// What one move is worth. Its figures run from 0 to 1, and their 95 % intervals cover the luck of the worlds.
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Prospect<G: Game> {
    /// The move.
    #[serde(rename = "move")]
    pub mv: G::Move,
    /// The mover's expected score after it, a draw counting half.
    pub chance: f64,
    /// The interval of the chance.
    pub chance_ci: [f64; 2],
    /// What it loses beside the best move, over the same worlds.
    pub cost: f64,
    /// The interval of the cost.
    pub cost_ci: [f64; 2],
}

/// Something that advice takes for granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Assumption {
    BestPlay,
    NetworkPlaysOn,
    WeightedByPlay,
    Unweighted,
    WeightedByLead,
    WeightedByTurns,
    WeightedByCall,
    OpponentKnowledge,
    Turns,
    UnnamedDiscards,
}

/// A move, and how it fared in each world.
pub(crate) struct Trial<G: Game> {
    pub mv: G::Move,
    pub leaves: Vec<Leaf>,
}

impl<G: Game> Trial<G> {
    fn scores(&self) -> impl Iterator<Item = f64> + Clone {
        self.leaves.iter().map(|leaf| (1.0 + f64::from(leaf.result)) / 2.0)
    }

    /// What it loses beside another move, which may be less than nothing, and the interval of that.
    pub fn cost_beside(&self, other: &Trial<G>, belief: &Belief<G>) -> (f64, [f64; 2]) {
        let losses = other.scores().zip(self.scores()).map(|(other, own)| other - own);
        let cost = rounded(mean(belief, losses.clone()));
        (cost, interval(belief, cost, losses, [-1.0, 1.0]))
    }
}

impl<G: Game> Advice<G> {
    pub(super) fn new(
        trials: &[Trial<G>],
        belief: &Belief<G>,
        assumed: Vec<Assumption>,
        samples: usize,
        seed: u64,
    ) -> Advice<G> {
        // Of two moves with the same chance, the one that ends further ahead comes first.
        let merit = |trial: &Trial<G>| {
            (rounded(mean(belief, trial.scores())), mean(belief, trial.leaves.iter().map(|leaf| leaf.lead.into())))
        };
        let mut ranked: Vec<_> = trials.iter().map(|trial| (merit(trial), trial)).collect();
        ranked.sort_by(|(one, _), (other, _)| other.0.total_cmp(&one.0).then(other.1.total_cmp(&one.1)));
        let ((top, _), best) = ranked[0];
        let prospect = |&((chance, _), trial): &((f64, f64), &Trial<G>)| {
            let cost = rounded(top - chance);
            let cost_ci = if trial.mv == best.mv {
                // It may have come first by the luck of the worlds.
                let others = ranked[1..].iter().map(|(_, other)| trial.cost_beside(other, belief).1[1]);
                [0.0, others.fold(0.0, f64::max)]
            } else {
                let losses = best.scores().zip(trial.scores()).map(|(best, own)| best - own);
                interval(belief, cost, losses, [-1.0, 1.0]).map(|end| end.max(0.0))
            };
            let chance_ci = interval(belief, chance, trial.scores(), [0.0, 1.0]);
            Prospect { mv: trial.mv, chance, chance_ci, cost, cost_ci }
        };
        let moves = ranked.iter().map(prospect).collect();
        let exact = assumed == [Assumption::BestPlay];
        Advice { format: 1, game: G::NAME, seed, samples, worlds: belief.worlds.len(), exact, assumed, moves }
    }
}

fn mean<G>(belief: &Belief<G>, values: impl Iterator<Item = f64>) -> f64 {
    let weights = belief.worlds.iter().map(|&(_, weight)| f64::from(weight));
    weights.clone().zip(values).map(|(weight, value)| weight * value).sum::<f64>() / weights.sum::<f64>()
}

/// The interval of `centre`, the rounded mean of values that lie within `range`.
fn interval<G>(belief: &Belief<G>, centre: f64, values: impl Iterator<Item = f64>, range: [f64; 2]) -> [f64; 2] {
    let variance = mean(belief, values.map(|value| (value - centre).powi(2)));
    let [low, high] = Sample { count: belief.draws, mean: centre, variance, range, reach: None }.interval();
    // Rounding away from the centre leaves some width wherever there is doubt.
    let [below, above] = [centre - low, high - centre].map(|margin| (margin * 1e4).ceil() / 1e4);
    [centre - below, centre + above].map(|end| rounded(end.clamp(range[0], range[1])))
}

pub(super) fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4 + 0.0
}
