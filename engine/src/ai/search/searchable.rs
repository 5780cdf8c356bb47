//! What a game provides so that it can be searched.

use super::Belief;
use crate::ai::BadBot;
use crate::cards::{BotRng, Card, CardSet};
use crate::game::{Round, Seat};
use crate::net::{Encode, Encoding, Evaluator, Shape, Weights};

/// What search needs to know of a game beyond its rules.
pub trait Searchable: Encode {
    /// The champion's defaults of `samples` and `trust`.
    const SAMPLES: i32;
    const TRUST: f64;
    /// At which of its next choices advice takes the network's word for the mover's chance.
    const HORIZON: usize;

    /// The critic's network, which sees both players' cards.
    const CRITIC: Shape;
    /// Whether two cards of one number differ in play.
    const SUITS_MATTER: bool;
    /// The kinds of decision in which a player can differ from a reference, in English and in Italian.
    const LEAKS: &'static [[&'static str; 2]];
    /// For each, what a player could do instead, if that can be said.
    const REMEDIES: &'static [Option<[&'static str; 2]>];

    /// The weights that the program carries.
    fn shipped() -> Result<Weights, BadBot>;

    /// Those of the critic.
    fn shipped_critic() -> Result<Weights, BadBot>;

    /// Whether the step between these two games depends on a card that nobody had seen.
    fn leaves_to_chance(before: &Self, after: &Self) -> bool {
        before.unseen_by_all() != after.unseen_by_all()
    }

    /// Writes for the critic all that either player has seen, from the side of the seat that it returns. The move is
    /// about to show a card, and without one the next round is about to be dealt.
    fn encode_for_critic(&self, showing: Option<Self::Move>, out: &mut Encoding<Self>) -> Seat;

    /// The cards of the present round that nobody has seen. Any card of a set could lie in the place of any other.
    fn unseen_by_all(&self) -> Vec<CardSet>;

    /// Puts other cards in the places of those.
    fn relabel_unseen(&mut self, change: impl Fn(Card) -> Card);

    /// Before a move, reorders cards that nobody has seen so that who draws which does not depend on the play.
    fn align_draws(&mut self, _mv: Self::Move) {}

    /// The place in `LEAKS` of making one move where the reference makes another, unless they come to the same.
    fn leak(view: Self::View<'_>, played: Self::Move, reference: Self::Move) -> Option<usize>;

    /// Whether nothing that the mover has seen, in its view or in these events, tells two legal moves apart.
    fn are_alike(view: Self::View<'_>, events: &[Self::Event], one: Self::Move, other: Self::Move) -> bool;

    /// Whether a player makes this move unless something speaks against it, so that it earns no credit.
    fn is_routine(_view: Self::View<'_>, _mv: Self::Move) -> bool {
        false
    }

    /// The seat of a described view, and the rounds of some game in which it has that view.
    fn witness(rules: Self::Rules, view: Self::Description) -> Result<(Seat, Vec<Round<Self>>), String>;

    /// The rules under which a seat can have these legal moves, since a move message does not state its rules.
    fn rules_allowing(rules: Self::Rules, _legal: &[Self::Move]) -> Self::Rules {
        rules
    }

    /// Shuffles a round in all that is hidden in `view`, which is a seat's view after the round's moves. The outcome is
    /// uniform, and does not depend on where those cards were.
    fn redeal(round: &mut Round<Self>, view: Self::View<'_>, rng: &mut BotRng);

    /// At most `count` games that would give this view, weighted by how the opponent has played. `events` are those that
    /// the seat has seen: all of the round, or only its latest.
    fn belief(
        view: Self::View<'_>,
        events: &[Self::Event],
        evaluator: &mut Evaluator<Self>,
        count: usize,
        rng: &mut BotRng,
    ) -> Belief<Self>;

    /// The best move, where it can be worked out exactly.
    fn solve(_view: Self::View<'_>) -> Option<Self::Move> {
        None
    }

    /// How many moves the seat has until [`solve`](Searchable::solve) takes over, if that is known.
    fn moves_to_solve(_view: Self::View<'_>) -> Option<usize> {
        None
    }
}

/// The weights in a file under `bots/`, which is read when it is first wanted.
macro_rules! shipped_weights {
    ($path:literal, $shape:expr) => {{
        static BYTES: &[u8] = include_bytes!(concat!(env!("SHIPPED_BOTS"), "/", $path));
        static WEIGHTS: std::sync::OnceLock<Result<$crate::net::Weights, String>> = std::sync::OnceLock::new();
        let weights = WEIGHTS.get_or_init(|| $crate::net::Weights::read($shape, BYTES)).clone();
        weights.map_err(|cause| $crate::ai::BadBot(format!("cannot use the shipped {}: {cause}", $path)))
    }};
}
pub(crate) use shipped_weights;

/// Declares an enum of the kinds of decision, and `WORDS` and `REMEDIES` for each in the same order.
macro_rules! leaks {
    (@remedy) => { None };
    (@remedy $english:literal, $italian:literal) => { Some([$english, $italian]) };
    ($($leak:ident: $english:literal, $italian:literal $(=> $remedy:literal, $rimedio:literal)?;)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Leak { $($leak),* }

        pub(crate) const WORDS: &[[&str; 2]] = &[$([$english, $italian]),*];
        pub(crate) const REMEDIES: &[Option<[&str; 2]>] = &[$(leaks!(@remedy $($remedy, $rimedio)?)),*];
    };
}
pub(crate) use leaks;
