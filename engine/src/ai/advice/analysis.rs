//! A recorded game with advice on each move, from the mover's own knowledge.

use serde::Serialize;

use super::decision::ANALYSIS_ROLLOUTS;
use super::luck::Stroke;
use super::prospects::rounded;
use super::{Advice, Decision, Luck};
use crate::ai::{BadBot, Searchable};
use crate::game::{BySeat, Made, Record, Seat, View};
use crate::net::Evaluator;

/// A smaller cost is not worth naming.
const LEAST_COST: f64 = 0.02;
/// While a game is open, no chance is so near to 0 or 1 that it would be shown as 0 or 100 %.
const LEAST_CHANCE: f64 = 0.01;
const COSTLIEST: usize = 3;

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Analysis<G: Searchable> {
    format: u32,
    pub moves: Vec<Judged<G>>,
    /// Places in `moves`: each seat's worst few, the worst first.
    pub costliest: Vec<usize>,
    /// What the cards of the judged rounds added to each seat's expected score.
    pub luck: BySeat<f64>,
    /// The deals and moves that it came with.
    pub strokes: Vec<Stroke>,
    /// The sum of each seat's costs.
    pub cost: BySeat<f64>,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Judged<G: Searchable> {
    /// Both count from 1.
    pub round: usize,
    pub ply: usize,
    pub seat: Seat,
    #[serde(rename = "move")]
    pub mv: G::Move,
    /// The mover's expected score after the move, a draw counting half.
    pub chance: f64,
    /// The move with the best chance.
    pub best: G::Move,
    /// The move of the bot `policy`. It is chosen without these figures, so their errors do not add up against a player.
    pub reference: G::Move,
    /// How much more that move would have scored.
    pub cost: f64,
    pub cost_ci: [f64; 2],
    /// Its place in the game's `LEAKS`, unless it comes to the same as the reference's.
    #[serde(skip)]
    pub leak: Option<usize>,
}

impl<G: Searchable> Analysis<G> {
    /// Judges every move, or only those of one round. The same record always gives the same figures.
    pub fn of(record: &Record<G>, only: Option<usize>) -> Result<Analysis<G>, BadBot> {
        Analysis::of_rounds(record, |round| only.is_none_or(|only| only == round))
    }

    /// Judges the moves of the rounds that are `wanted`. That is asked anew at each move, so the caller can give up.
    pub fn of_rounds(record: &Record<G>, wanted: impl Fn(usize) -> bool) -> Result<Analysis<G>, BadBot> {
        Analysis::with_rollouts(record, &wanted, ANALYSIS_ROLLOUTS)
    }

    #[inline(never)]
    pub(crate) fn with_rollouts(
        record: &Record<G>,
        wanted: &dyn Fn(usize) -> bool,
        rollouts: usize,
    ) -> Result<Analysis<G>, BadBot> {
        let mut evaluator = Evaluator::new(G::shipped()?.network);
        let mut moves = Vec::new();
        record.for_each_move(|made| {
            if wanted(made.before.rounds().into()) {
                moves.push(Judged::of(&made, &mut evaluator, rollouts));
            }
        });

        let is_costly = |&at: &usize| moves[at].cost >= LEAST_COST && moves[at].cost_ci[0] > 0.0;
        let mut costliest: Vec<usize> = (0..moves.len()).filter(is_costly).collect();
        costliest.sort_by(|&one, &other| moves[other].cost.total_cmp(&moves[one].cost));
        let mut named = BySeat([0; 2]);
        costliest.retain(|&at| {
            named[moves[at].seat] += 1;
            named[moves[at].seat] <= COSTLIEST
        });
        let mut strokes = Luck::new()?.strokes(record);
        strokes.retain(|stroke| moves.iter().any(|judged| judged.round == stroke.round));
        let luck: f64 = strokes.iter().map(|stroke| stroke.luck).sum();
        for stroke in &mut strokes {
            stroke.luck = rounded(stroke.luck);
        }
        let cost = BySeat::from_fn(|seat| {
            rounded(moves.iter().filter(|judged| judged.seat == seat).map(|judged| judged.cost).sum())
        });
        Ok(Analysis { format: 1, moves, costliest, luck: BySeat([luck, -luck]).map(rounded), strokes, cost })
    }
}

impl<G: Searchable> Judged<G> {
    fn of(made: &Made<'_, G>, evaluator: &mut Evaluator<G>, rollouts: usize) -> Judged<G> {
        let Made { before, events, seat, mv, after } = *made;
        let decision = Decision::before(made);
        let samples = decision.samples_for(rollouts);
        let (belief, trials) = decision.try_moves(decision.view().legal().as_ref(), evaluator, samples, 1);
        let advice = Advice::new(&trials, &belief, Vec::new(), samples, 1);
        let played = advice.moves.iter().find(|tried| tried.mv == mv).expect("the move was legal");
        let chance = match after.settled() {
            Some(outcome) => outcome.score(seat),
            None => played.chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE),
        };
        let reference = decision.network_move(evaluator);
        let trial = |mv| trials.iter().find(|trial| trial.mv == mv).expect("every legal move was tried");
        let leak = G::leak(decision.view(), mv, reference);
        let (cost, cost_ci) = match leak {
            Some(_) => trial(mv).cost_beside(trial(reference), &belief),
            None => (0.0, [0.0; 2]),
        };
        let round = before.rounds().into();
        Judged { round, ply: events.len(), seat, mv, chance, best: advice.moves[0].mv, reference, cost, cost_ci, leak }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{HasBots, Roster};
    use crate::briscola::Briscola;
    use crate::cactus::Cactus;
    use crate::sim::Sim;

    /// In each fifth of the scale, the mean score must be the mean chance, within three standard errors and a little.
    fn is_calibrated<G: HasBots>(games: u64) {
        let bot = Roster::<G>::default().resolve("policy").unwrap();
        let sim = Sim::new([bot.clone(), bot], 2 * games, 1);
        let mut bins: [Vec<(u64, f64, f64)>; 5] = Default::default();
        for game in 0..games {
            let record = sim.game(2 * game).unwrap();
            for judged in Analysis::with_rollouts(&record, &|_| true, 96).unwrap().moves {
                let score = record.outcome().unwrap().halves(judged.seat) as f64 / 2.0;
                bins[((judged.chance * 5.0) as usize).min(4)].push((game, judged.chance, score));
            }
        }
        for bin in bins {
            // The moves of a game share its luck, so the error is taken over games.
            let misses: Vec<f64> = (bin.chunk_by(|one, other| one.0 == other.0))
                .map(|moves| moves.iter().map(|(_, chance, score)| score - chance).sum())
                .collect();
            let miss = misses.iter().sum::<f64>() / bin.len() as f64;
            let error = misses.iter().map(|miss| miss * miss).sum::<f64>().sqrt() / bin.len() as f64;
            assert!(error < 0.07 && miss.abs() < 3.0 * error + 0.01, "near {}: off by {miss} ± {error}", bin[0].1);
        }
    }

    #[test]
    fn the_win_chance_is_calibrated_in_briscola() {
        is_calibrated::<Briscola>(80);
    }

    #[test]
    fn the_win_chance_is_calibrated_in_cactus() {
        is_calibrated::<Cactus>(400);
    }
}
