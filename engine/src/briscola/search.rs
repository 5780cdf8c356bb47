//! Briscola as search sees it.

use super::bots::{belief, ending};
use super::{Briscola, BriscolaView, Description, Event, Rules, worlds};
use crate::ai::{BadBot, Belief, Searchable, shipped_weights};
use crate::cards::{BotRng, Card};
use crate::game::{Round, Seat};
use crate::net::{Evaluator, Weights};

impl Searchable for Briscola {
    const SAMPLES: f64 = 320.0;
    const TRUST: f64 = 0.006;
    const HORIZON: usize = 2;

    fn shipped() -> Result<Weights, BadBot> {
        shipped_weights!("briscola/policy.weights")
    }

    fn witness(_: Rules, view: Description) -> Result<(Seat, Vec<Round<Briscola>>), String> {
        worlds::witness(view)
    }

    fn redeal(round: &mut Round<Briscola>, view: BriscolaView<'_>, rng: &mut BotRng) {
        worlds::redeal(round, view, rng);
    }

    fn belief(
        view: BriscolaView<'_>,
        events: &[Event],
        evaluator: &mut Evaluator<Briscola>,
        count: usize,
        rng: &mut BotRng,
    ) -> Belief<Briscola> {
        belief(view, events, evaluator, count, rng)
    }

    #[inline]
    fn solve(view: BriscolaView<'_>) -> Option<Card> {
        (view.stock() == 0).then(|| ending::best_card(view))?
    }

    fn moves_to_solve(view: BriscolaView<'_>) -> Option<usize> {
        Some(view.stock() / 2)
    }
}
