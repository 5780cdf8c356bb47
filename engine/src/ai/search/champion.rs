//! The network with search: its likely moves are tried in sampled worlds, which it plays on for both seats.
//!
//! A world counts for more the likelier the network, holding those cards, would have been to play as the opponent did. A
//! move's worth is the network's estimate two of the champion's decisions later.
//!
//! - In Briscola, the weights come from the opponent's last three plays. The champion searches only its last six moves
//!   before the stock runs out, and for the last three of those it plays each world to the end. With the stock empty it
//!   solves the game. That alone gains under 2 Elo, but it cannot play worse, and it finishes the worlds cheaply.
//! - In Cactus, they come from the opponent's last 24 choices of the round. Without them, search is no better than the
//!   network. The champion searches whenever it has more than one likely move.

use super::{Rollout, Searchable, try_moves};
use crate::ai::{Param, Params};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Seat, View};
use crate::net::Evaluator;

/// Points count for little beside the result, but they keep the play of a decided game sensible.
const LEAD_WORTH: f32 = 0.01;

pub(crate) struct Champion<G: Searchable> {
    evaluator: Evaluator<G>,
    trail: G::Trail,
    events: Vec<G::Event>,
    samples: usize,
    reach: usize,
    late: usize,
    horizon: usize,
    trust: f32,
    doubt: f32,
}

impl<G: Searchable> Champion<G> {
    pub(crate) fn params() -> [Param; 6] {
        [
            Param::integer("samples", G::SAMPLES, 0..=100_000, "The worlds in which it tries a move; 0 is no search")
                .held(),
            Param::integer("reach", 6, 0..=20, "It searches from this many of its moves before a solved ending").held(),
            Param::integer("late", 3, 0..=20, "From this many, it plays each world to the end").held(),
            Param::integer("horizon", 2, 1..=20, "Until then, it takes the network's word after this many choices")
                .held(),
            Param::new("trust", G::TRUST, 0.0..=1.0, "What the network's own score of a move counts beside the search"),
            Param::new("doubt", 4.0, 0.0..=100.0, "How far below the best a move's score may be for it to be tried")
                .held(),
        ]
    }

    pub(crate) fn new(params: &Params, evaluator: Evaluator<G>) -> Champion<G> {
        let [samples, reach, late, horizon] = ["samples", "reach", "late", "horizon"].map(|name| params[name] as usize);
        let [trust, doubt] = ["trust", "doubt"].map(|name| params[name] as f32);
        Champion {
            evaluator,
            trail: G::Trail::default(),
            events: Vec::new(),
            samples,
            reach,
            late,
            horizon,
            trust,
            doubt,
        }
    }

    fn is_late(&self, view: G::View<'_>) -> bool {
        G::moves_to_solve(view).is_some_and(|moves| moves <= self.late)
    }

    /// The expected result of each move. It is cut short if the process is ending.
    fn weigh(&mut self, view: G::View<'_>, moves: &[G::Move], rng: &mut BotRng) -> Result<Vec<f32>, Forfeit> {
        let horizon = if self.is_late(view) { usize::MAX } else { self.horizon };
        let worlds = G::belief(view, &self.events, &mut self.evaluator, self.samples, rng).with_luck(rng);
        let mut rollout = Rollout::new(&mut self.evaluator, self.trail, view.seat(), horizon);
        let play_on = |game, mv, luck| Forfeit::if_stopped().map(|()| rollout.play(game, mv, luck));
        let trials = try_moves(moves, worlds, play_on)?;
        Ok(trials.iter().map(|trial| trial.sum(|leaf| leaf.result + LEAD_WORTH * leaf.lead)).collect())
    }
}

impl<G: Searchable> Bot<G> for Champion<G> {
    fn start(&mut self, _seat: Seat, _seed: u64) {
        self.trail = G::Trail::default();
        self.events.clear();
    }

    fn observe(&mut self, event: G::Event) {
        G::follow(&mut self.trail, event);
        self.events.push(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        if let Some(mv) = G::solve(view) {
            return Ok(mv);
        }
        self.evaluator.assess_own(view, &self.trail);
        // Played to the end, the worlds can overrule even a firm opinion.
        let doubt = if self.is_late(view) { 3.0 * self.doubt } else { self.doubt };
        let best = self.evaluator.candidates().iter().map(|candidate| candidate.score).fold(f32::MIN, f32::max);
        let likely = self.evaluator.candidates().iter().filter(|candidate| candidate.score >= best - doubt);
        let (moves, scores): (Vec<G::Move>, Vec<f32>) = likely.map(|candidate| (candidate.mv, candidate.score)).unzip();
        if moves.len() < 2 || self.samples == 0 || G::moves_to_solve(view).is_some_and(|left| left > self.reach) {
            return self.evaluator.greedy().ok_or_else(Forfeit::illegal_move);
        }
        let results = self.weigh(view, &moves, rng)?;
        let merit = |&at: &usize| results[at] + self.trust * scores[at];
        Ok(moves[(0..moves.len()).max_by(|one, other| merit(one).total_cmp(&merit(other))).unwrap_or_default()])
    }
}
