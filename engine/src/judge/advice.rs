//! What each move of a position is worth.
//!
//! A position from memory says less about the opponent than a record does. With Briscola's `--gone`, only the led card is
//! weighed. In Cactus, the opponent's hidden cards are taken from imagined rounds of as many turns. `sim-results/recall.py`
//! measures how far the two kinds of advice lie apart.

use serde::{Deserialize, Serialize};

use crate::ai::Trial;
use crate::game::Game;
use crate::support::interval::Sample;

/// A move that costs this much by a hint's figures is a mistake, and one that surely costs twice as much a blunder.
const MISTAKE: f64 = 0.05;
const BLUNDER: f64 = 0.1;
/// A hint looks closer where one of its moves might cost this much.
const DOUBTFUL: f64 = 0.08;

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
    /// Whether the chance is a sure win, draw or loss: the ending is solved, or the game is decided.
    pub certain: bool,
    /// Whether it surely costs 10 percentage points or more.
    pub blunder: bool,
}

/// A move with the mover's chance after it, as a player is told.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Rated<G: Game> {
    #[serde(rename = "move")]
    pub mv: G::Move,
    pub chance: f64,
    pub certain: bool,
}

impl<G: Game> Prospect<G> {
    #[doc(hidden)]
    pub fn is_mistake(&self) -> bool {
        self.cost >= MISTAKE
    }

    #[doc(hidden)]
    pub fn rated(&self) -> Rated<G> {
        Rated { mv: self.mv, chance: self.chance, certain: self.certain }
    }
}

/// Something that advice takes for granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Assumption {
    /// Both sides play on perfectly.
    BestPlay,
    /// Both sides play on as the network would.
    NetworkPlaysOn,
    /// The opponent's moves weight the worlds.
    WeightedByPlay,
    /// Every world that fits counts the same.
    Unweighted,
    /// The card that the opponent has led weights the worlds.
    WeightedByLead,
    /// The number of turns that the opponent has had weights the worlds.
    WeightedByTurns,
    /// The opponent's call weights the worlds.
    WeightedByCall,
    /// The Cactus opponent knows none of the mover's cards. Of its own, it knows those that the mover does, and as many
    /// others as in the imagined round.
    OpponentKnowledge,
    /// The number of turns was judged from the pile.
    Turns,
    /// A Cactus card that was not named may still be drawn.
    UnnamedDiscards,
}

/// Moves that were tried in the same worlds.
pub(super) struct Trials<M> {
    pub trials: Vec<Trial<M>>,
    /// How many independent draws the worlds are as good as.
    pub draws: f64,
}

impl<M: Copy + PartialEq> Trials<M> {
    fn scores(&self, mv: M) -> impl Iterator<Item = f64> + Clone {
        let trial = self.trials.iter().find(|trial| trial.mv == mv).expect("the move was tried");
        trial.leaves.iter().map(|(_, leaf)| (1.0 + f64::from(leaf.result)) / 2.0)
    }

    fn losses(&self, mv: M, other: M) -> impl Iterator<Item = f64> + Clone {
        self.scores(other).zip(self.scores(mv)).map(|(other, own)| other - own)
    }

    /// The mover's expected score after a move.
    pub(crate) fn chance(&self, mv: M) -> f64 {
        rounded(self.mean(self.scores(mv)))
    }

    /// What a move loses beside another, which may be less than nothing, and the interval of that.
    pub(crate) fn cost(&self, mv: M, other: M) -> (f64, [f64; 2]) {
        let cost = rounded(self.mean(self.losses(mv, other)));
        (cost, self.interval(cost, self.losses(mv, other), [-1.0, 1.0]))
    }

    /// The best comes first. Of two moves with the same chance, that is the one that ends further ahead.
    pub(crate) fn ranked(&self) -> Vec<M> {
        let lead = |trial: &Trial<M>| self.mean(trial.leaves.iter().map(|(_, leaf)| leaf.lead.into()));
        let mut ranked: Vec<_> =
            self.trials.iter().map(|trial| (self.chance(trial.mv), lead(trial), trial.mv)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0).then(other.1.total_cmp(&one.1)));
        ranked.into_iter().map(|(.., mv)| mv).collect()
    }

    /// The mean of a value for each world.
    fn mean(&self, values: impl Iterator<Item = f64>) -> f64 {
        let weights = self.trials[0].leaves.iter().map(|&(weight, _)| f64::from(weight));
        weights.clone().zip(values).map(|(weight, value)| weight * value).sum::<f64>() / weights.sum::<f64>()
    }

    /// The interval of `centre`, the rounded mean of values that lie within `range`.
    fn interval(&self, centre: f64, values: impl Iterator<Item = f64>, range: [f64; 2]) -> [f64; 2] {
        let variance = self.mean(values.map(|value| (value - centre).powi(2)));
        let [low, high] = Sample { count: self.draws, mean: centre, variance, range, reach: None }.interval();
        // Rounding away from the centre leaves some width wherever there is doubt.
        let [below, above] = [centre - low, high - centre].map(|margin| (margin * 1e4).ceil() / 1e4);
        [centre - below, centre + above].map(|end| rounded(end.clamp(range[0], range[1])))
    }
}

impl<G: Game> Advice<G> {
    /// `decides` tells whether everyone can see the result after a move.
    pub(super) fn new(
        tried: &Trials<G::Move>,
        decides: impl Fn(G::Move) -> bool,
        assumed: Vec<Assumption>,
        samples: usize,
        seed: u64,
    ) -> Advice<G> {
        let exact = assumed == [Assumption::BestPlay];
        let ranked = tried.ranked();
        let best = ranked[0];
        let prospect = |&mv: &G::Move| {
            let chance = tried.chance(mv);
            let cost = rounded(tried.chance(best) - chance);
            let cost_ci = if tried.losses(mv, best).all(|loss| loss == 0.0) {
                // It may have come first by the luck of the worlds.
                [
                    0.0,
                    ranked
                        .iter()
                        .filter(|&&other| other != mv)
                        .map(|&other| tried.cost(mv, other).1[1])
                        .fold(0.0, f64::max),
                ]
            } else {
                tried.interval(cost, tried.losses(mv, best), [-1.0, 1.0]).map(|end| end.max(0.0))
            };
            let certain = exact || decides(mv);
            let chance_ci = if certain { [chance; 2] } else { tried.interval(chance, tried.scores(mv), [0.0, 1.0]) };
            Prospect { mv, chance, chance_ci, cost, cost_ci, certain, blunder: cost_ci[0] >= BLUNDER }
        };
        let moves = ranked.iter().map(prospect).collect();
        let worlds = tried.trials[0].leaves.len();
        Advice { format: 1, game: G::NAME, seed, samples, worlds, exact, assumed, moves }
    }

    /// The figures of a legal move.
    pub(super) fn of(&self, mv: G::Move) -> &Prospect<G> {
        self.moves.iter().find(|tried| tried.mv == mv).expect("every legal move was tried")
    }

    /// Whether a move that passes here could be a blunder on a closer look.
    pub(super) fn is_doubtful(&self) -> bool {
        self.moves.iter().any(|tried| !tried.is_mistake() && tried.cost_ci[1] >= DOUBTFUL)
    }
}

pub(super) fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4 + 0.0
}
