//! A position in which a seat must move, and how its moves are tried.

use std::convert::Infallible;

use super::advice::{Advice, Assumption, Prospect, Rated, Trials};
use crate::ai::{BadView, Leaf, Rollout, Searchable, Trial, Worlds, try_moves};
use crate::cards::BotRng;
use crate::game::{LiveGame, Next, Outcome, Record, Seat, View};
use crate::net::{Evaluator, Weights};
use crate::support::text::grouped;

/// The most worlds that can be asked for.
pub const MAX_SAMPLES: usize = 100_000;
/// Unless told otherwise, advice plays about this many rollouts, over all the moves.
const ROLLOUTS: usize = 6144;
/// A hint plays fewer, since a server gives many. An analysis has the very same figures.
const HINT_ROLLOUTS: usize = 1536;
const HINT_MOVES: usize = 3;
/// A chance below this is shown as 1 % or less.
const LOST: f64 = 0.015;
/// The seed of a hint's worlds, which is the usual one of advice too.
const HINT_SEED: u64 = 1;
/// The worlds that stand in for the network where it has no choice.
const FORCED_SAMPLES: usize = 128;
/// From this many of its moves before a solved ending, every world is played to the end.
const LATE: usize = 4;

pub struct Decision<G: Searchable> {
    /// Any game that fits. Only the seat's view of it is read.
    game: G,
    seat: Seat,
    /// What the seat has seen, as far as that is known.
    events: Vec<G::Event>,
    /// What had to be supposed to set the position up.
    supposed: Vec<Assumption>,
}

impl<G: Searchable> Decision<G> {
    /// The events may be whole, or already as the seat saw them.
    pub fn new(game: G, seat: Seat, mut events: Vec<G::Event>) -> Decision<G> {
        events.iter_mut().for_each(|event| *event = G::redact(*event, Some(seat)));
        Decision { game, seat, events, supposed: Vec::new() }
    }

    /// What the mover of a live game knows, unless nobody is to move.
    pub fn of(live: &LiveGame<G>) -> Option<Decision<G>> {
        Some(Decision::new(live.record.game().clone(), live.turn()?, live.events().to_vec()))
    }

    /// What the mover knew after so many of a record's moves, unless the game was over by then.
    pub fn after(record: &Record<G>, moves: usize) -> Option<Decision<G>> {
        let so_far = record.first_moves(moves);
        let Next::Move(seat) = so_far.next() else { return None };
        (moves <= record.count_moves()).then(|| Decision::new(so_far.game().clone(), seat, so_far.events(seat)))
    }

    pub(crate) fn supposing(self, supposed: Vec<Assumption>) -> Decision<G> {
        Decision { supposed, ..self }
    }

    pub fn view(&self) -> G::View<'_> {
        self.game.view(self.seat)
    }

    fn trail(&self) -> G::Trail {
        let mut trail = G::Trail::default();
        for &event in &self.events {
            G::follow(&mut trail, event);
        }
        trail
    }

    /// The first legal move that comes to the same as this one. It is tried for both.
    fn standing_for(&self, mv: G::Move) -> G::Move {
        let view = self.view();
        let is_alike = |&other: &G::Move| G::are_alike(view, &self.events, mv, other);
        view.legal().as_ref().iter().copied().find(is_alike).unwrap_or(mv)
    }

    /// The worlds that share out so many rollouts among the moves that differ.
    fn samples_for(&self, rollouts: usize) -> usize {
        let differing = self.view().legal().as_ref().iter().filter(|&&mv| self.standing_for(mv) == mv).count();
        (rollouts / differing.max(3)).max(16)
    }

    /// The outcome, if everyone can see it after a move although cards are left to play.
    fn decided_by(&self, mv: G::Move) -> Option<Outcome> {
        let mut game = self.game.clone();
        game.play(mv, &mut BotRng::new(0)).ok()?;
        game.settled().filter(|_| !matches!(game.next(), Next::Over(_)))
    }

    pub fn advise(&self, samples: Option<usize>, seed: u64) -> Result<Advice<G>, BadView> {
        let samples = samples.unwrap_or_else(|| self.samples_for(ROLLOUTS));
        if !(1..=MAX_SAMPLES).contains(&samples) {
            return Err(BadView(format!("samples must be from 1 to {}", grouped(MAX_SAMPLES as u64))));
        }
        Ok(self.advise_with(&mut shipped_network()?, samples, seed))
    }

    /// A few of the moves that are no mistake, the best first. One stands for all that come to the same.
    pub fn hint(&self) -> Result<Vec<Rated<G>>, BadView> {
        let is_named = |tried: &&Prospect<G>| !tried.is_mistake() && self.standing_for(tried.mv) == tried.mv;
        let advice = self.advise_for_hint(&mut shipped_network()?);
        // In a position that is as good as lost, the other moves would say nothing.
        let count = if advice.moves.first().is_some_and(|best| best.chance < LOST) { 1 } else { HINT_MOVES };
        Ok(advice.moves.iter().filter(is_named).take(count).map(Prospect::rated).collect())
    }

    /// The figures of a hint and of an analysis. Where a quick look could pass a blunder, they are those of `advise`.
    pub(super) fn advise_for_hint(&self, evaluator: &mut Evaluator<G>) -> Advice<G> {
        let quick = self.advise_with(evaluator, self.samples_for(HINT_ROLLOUTS), HINT_SEED);
        if quick.is_doubtful() { self.advise_with(evaluator, self.samples_for(ROLLOUTS), HINT_SEED) } else { quick }
    }

    /// A network's own estimate of the mover's chance, and the probability that it gives each legal move.
    #[inline(never)]
    pub fn evaluate(&self, weights: Weights) -> (f64, Vec<(G::Move, f32)>) {
        let view = self.view();
        let mut evaluator = Evaluator::new(weights.network);
        let has_choice = evaluator.assess(view, &self.trail());
        evaluator.softmax(1.0);
        let moves: Vec<_> = view.legal().as_ref().iter().map(|&mv| (mv, evaluator.score_of(mv))).collect();
        if has_choice {
            return ((1.0 + f64::from(evaluator.value())) / 2.0, moves);
        }
        // A network has learnt the value only of positions in which it chooses.
        let forced = evaluator.greedy();
        let advice = self.advise_with(&mut evaluator, FORCED_SAMPLES, 1);
        (advice.moves.iter().find(|tried| Some(tried.mv) == forced).map_or(0.5, |tried| tried.chance), moves)
    }

    /// Tries every legal move.
    #[inline(never)]
    pub(crate) fn advise_with(&self, evaluator: &mut Evaluator<G>, samples: usize, seed: u64) -> Advice<G> {
        let tried = self.try_moves(self.view().legal().as_ref(), evaluator, samples, seed);
        let assumed = match G::moves_to_solve(self.view()) {
            Some(0) => vec![Assumption::BestPlay],
            _ if self.supposed.is_empty() => vec![Assumption::NetworkPlaysOn, Assumption::WeightedByPlay],
            _ => [&[Assumption::NetworkPlaysOn], &self.supposed[..]].concat(),
        };
        Advice::new(&tried, |mv| self.decided_by(mv).is_some(), assumed, samples, seed)
    }

    /// A quick guess at which moves lose most beside another: how strongly the network prefers that, in an open game.
    pub(super) fn disapproval(&self, played: G::Move, reference: G::Move, evaluator: &mut Evaluator<G>) -> f64 {
        if !evaluator.assess(self.view(), &self.trail()) {
            return 0.0;
        }
        evaluator.softmax(1.0);
        let [played, reference] = [played, reference].map(|mv| libm::logf(evaluator.score_of(mv) + 1e-12));
        f64::from((reference - played) * (1.0 - evaluator.value().powi(2)))
    }

    /// Tries moves in the worlds of a hint's first look.
    pub(super) fn try_as_hint(&self, moves: &[G::Move], evaluator: &mut Evaluator<G>, seed: u64) -> Trials<G::Move> {
        self.try_moves(moves, evaluator, self.samples_for(HINT_ROLLOUTS), seed)
    }

    /// Tries moves in worlds that fit what the seat has seen, where the network plays on.
    fn try_moves(&self, moves: &[G::Move], evaluator: &mut Evaluator<G>, samples: usize, seed: u64) -> Trials<G::Move> {
        let view = self.view();
        let rng = &mut BotRng::new(seed);
        let belief = G::belief(view, &self.events, evaluator, samples, rng);
        let horizon = if G::moves_to_solve(view).is_some_and(|moves| moves <= LATE) { usize::MAX } else { G::HORIZON };
        let mut rollout = Rollout::new(evaluator, self.trail(), self.seat, horizon);
        let mut tried = Vec::new();
        for mv in moves.iter().map(|&mv| self.standing_for(mv)) {
            if tried.iter().all(|&(other, _)| other != mv) {
                tried.push((mv, self.decided_by(mv)));
            }
        }
        let draws = belief.draws;
        let Ok(trials) = try_moves(&tried, belief.with_luck(rng), |game, (mv, decided), luck| {
            let leaf = rollout.play(game, mv, luck);
            let result = decided.map_or(leaf.result, |outcome| outcome.result(self.seat));
            Ok::<_, Infallible>(Leaf { result, ..leaf })
        });
        let trial_of = |&mv: &G::Move| {
            let standing = self.standing_for(mv);
            let trial = trials.iter().find(|trial| trial.mv.0 == standing).expect("it was tried");
            Trial { mv, leaves: trial.leaves.clone() }
        };
        Trials { draws, trials: moves.iter().map(trial_of).collect() }
    }
}

fn shipped_network<G: Searchable>() -> Result<Evaluator<G>, BadView> {
    G::shipped().map(|weights| Evaluator::new(weights.network)).map_err(|cause| BadView(cause.to_string()))
}

impl<G: Searchable> Worlds<G> {
    /// What each legal move is worth, over `samples` worlds that are weighted by how the opponent has played. Without
    /// `samples`, it takes as many as need well under a second.
    ///
    /// # Errors
    ///
    /// If it is not the seat's turn, or `samples` is not from 1 to 100,000.
    pub fn advise(&self, samples: Option<usize>, seed: u64) -> Result<Advice<G>, BadView> {
        self.decision()?.advise(samples, seed)
    }

    #[doc(hidden)]
    pub fn decision(&self) -> Result<Decision<G>, BadView> {
        if self.record.next() != Next::Move(self.seat) {
            return Err(BadView(format!("seat {} is not to move", self.seat)));
        }
        Ok(Decision::new(self.record.game().clone(), self.seat, self.record.events(self.seat)))
    }
}
