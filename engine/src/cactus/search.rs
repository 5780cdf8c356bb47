//! Cactus as search sees it.

use super::bots::belief;
use super::judging::{critic, leaks};
use super::{Cactus, CactusView, Description, Event, Move, Rules, worlds};
use crate::ai::{BadBot, Belief, Searchable, shipped_weights};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::{Round, Seat};
use crate::net::{Encoding, Evaluator, Shape, Weights};

impl Searchable for Cactus {
    const SAMPLES: i32 = 64;
    const TRUST: f64 = 0.02;
    const HORIZON: usize = 6;
    const CRITIC: Shape = critic::SHAPE;
    const SUITS_MATTER: bool = false;
    const LEAKS: &'static [[&'static str; 2]] = leaks::WORDS;
    const REMEDIES: &'static [Option<[&'static str; 2]>] = leaks::REMEDIES;

    fn shipped() -> Result<Weights, BadBot> {
        shipped_weights!("cactus/policy.weights", Shape::of::<Self>())
    }

    fn shipped_critic() -> Result<Weights, BadBot> {
        shipped_weights!("cactus/critic.weights", critic::SHAPE)
    }

    fn encode_for_critic(&self, showing: Option<Move>, out: &mut Encoding<Cactus>) -> Seat {
        critic::encode(self, showing, out)
    }

    fn unseen_by_all(&self) -> Vec<CardSet> {
        self.unseen_by_both()
    }

    fn relabel_unseen(&mut self, change: impl Fn(Card) -> Card) {
        self.relabel(change);
    }

    fn leak(view: CactusView<'_>, played: Self::Move, reference: Self::Move) -> Option<usize> {
        leaks::classify(view, played, reference).map(|leak| leak as usize)
    }

    fn are_alike(view: CactusView<'_>, events: &[Event], one: Move, other: Move) -> bool {
        leaks::are_alike(view, events, one, other)
    }

    fn is_routine(view: CactusView<'_>, mv: Move) -> bool {
        mv == Move::End || (mv == Move::Draw && view.sure_matches().is_empty())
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
