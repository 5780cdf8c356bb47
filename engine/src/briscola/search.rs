//! Briscola as search sees it.

use super::bots::{belief, ending};
use super::judging::{critic, leaks};
use super::{Briscola, BriscolaView, Description, Event, Rules, beats, worlds};
use crate::ai::{BadBot, Belief, Searchable, shipped_weights};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::{Game, Next, Round, Seat};
use crate::net::{Encoding, Evaluator, Shape, Weights};

impl Searchable for Briscola {
    const SAMPLES: i32 = 320;
    const TRUST: f64 = 0.006;
    const HORIZON: usize = 2;
    const CRITIC: Shape = critic::SHAPE;
    const SUITS_MATTER: bool = true;
    const LEAKS: &'static [[&'static str; 2]] = leaks::WORDS;
    const REMEDIES: &'static [Option<[&'static str; 2]>] = leaks::REMEDIES;

    fn shipped() -> Result<Weights, BadBot> {
        shipped_weights!("briscola/policy.weights", Shape::of::<Self>())
    }

    fn shipped_critic() -> Result<Weights, BadBot> {
        shipped_weights!("briscola/critic.weights", critic::SHAPE)
    }

    /// The last draw is no chance, since one card lies face up and one is left.
    fn leaves_to_chance(before: &Briscola, after: &Briscola) -> bool {
        after.stock_len() < before.stock_len() && after.stock_len() > 0
    }

    fn encode_for_critic(&self, showing: Option<Card>, out: &mut Encoding<Briscola>) -> Seat {
        critic::encode(self, showing.expect("a game has one deal"), out)
    }

    fn unseen_by_all(&self) -> Vec<CardSet> {
        vec![self.face_down().iter().copied().collect()]
    }

    fn relabel_unseen(&mut self, change: impl Fn(Card) -> Card) {
        for card in self.face_down_mut() {
            *card = change(*card);
        }
    }

    /// The winner of a trick draws first, so the next two cards change places if that is seat 1.
    fn align_draws(&mut self, reply: Card) {
        let (Some(led), Next::Move(mover)) = (self.led(), self.next()) else { return };
        let winner = mover.other_if(!beats(reply, led, self.trump().suit()));
        if let ([first, second, ..], Seat::One) = (self.face_down_mut(), winner) {
            std::mem::swap(first, second);
        }
    }

    fn leak(view: BriscolaView<'_>, played: Self::Move, reference: Self::Move) -> Option<usize> {
        leaks::classify(view, played, reference).map(|leak| leak as usize)
    }

    fn are_alike(view: BriscolaView<'_>, _: &[Event], one: Card, other: Card) -> bool {
        leaks::are_alike(view, one, other)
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
