//! Cactus as search sees it.

use super::bots::belief;
use super::{Cactus, CactusView, Description, Event, Move, Rules, worlds};
use crate::ai::{BadBot, Belief, Searchable, shipped_weights};
use crate::cards::BotRng;
use crate::game::{Round, Seat};
use crate::net::{Evaluator, Weights};

impl Searchable for Cactus {
    const SAMPLES: f64 = 64.0;
    const TRUST: f64 = 0.02;
    const HORIZON: usize = 6;

    fn shipped() -> Result<Weights, BadBot> {
        shipped_weights!("cactus/policy.weights")
    }

    fn witness(rules: Rules, view: Description) -> Result<(Seat, Vec<Round<Cactus>>), String> {
        worlds::witness(rules, view)
    }

    fn rules_allowing(rules: Rules, legal: &[Move]) -> Rules {
        // Without the house rule, only a player with no card to replace may discard.
        let has_cards = legal.iter().any(|mv| matches!(mv, Move::Replace(_)));
        if has_cards && legal.contains(&Move::Discard) { rules.with_free_discard() } else { rules }
    }

    fn redeal(round: &mut Round<Cactus>, view: CactusView<'_>, rng: &mut BotRng) {
        worlds::redeal(round, view, rng);
    }

    fn belief(
        view: CactusView<'_>,
        events: &[Event],
        evaluator: &mut Evaluator<Cactus>,
        count: usize,
        rng: &mut BotRng,
    ) -> Belief<Cactus> {
        belief(view, events, evaluator, count, rng)
    }
}
