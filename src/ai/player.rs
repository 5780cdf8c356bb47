use super::Kind;
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Game, Seat, View};

/// A game with built-in bots. Both games are.
pub trait HasBots: Game {
    #[doc(hidden)]
    type Novice: Bot<Self>;
    #[doc(hidden)]
    type Heuristic: Bot<Self>;

    #[doc(hidden)]
    fn kinds() -> Vec<Kind<Self>>;
}

/// Any bot. The cheap ones are variants, so that their code inlines into the simulation loop.
pub(crate) enum Player<G: HasBots> {
    Random(Random),
    Novice(G::Novice),
    Heuristic(G::Heuristic),
    Boxed(Box<dyn Bot<G>>),
}

macro_rules! with_bot {
    ($player:expr, $bot:ident => $call:expr) => {
        match $player {
            Player::Random($bot) => $call,
            Player::Novice($bot) => $call,
            Player::Heuristic($bot) => $call,
            Player::Boxed(boxed) => {
                let $bot = &mut **boxed;
                $call
            }
        }
    };
}

impl<G: HasBots> Bot<G> for Player<G> {
    #[inline(always)]
    fn start(&mut self, seat: Seat, seed: u64) {
        with_bot!(self, bot => Bot::<G>::start(bot, seat, seed));
    }

    #[inline(always)]
    fn observe(&mut self, event: G::Event) {
        with_bot!(self, bot => Bot::<G>::observe(bot, event));
    }

    #[inline(always)]
    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        with_bot!(self, bot => Bot::<G>::choose(bot, view, rng))
    }
}

/// Uniform over the legal moves. It is a fixed yardstick: its play must never change.
pub(crate) struct Random;

impl Random {
    pub fn kind<G: HasBots>() -> Kind<G> {
        Kind::built_in("random", "Picks uniformly among the legal moves", &[], |_| Player::Random(Random))
    }
}

impl<G: Game> Bot<G> for Random {
    #[inline]
    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        match view.legal().as_ref() {
            [] => Err(Forfeit::illegal_move()),
            legal => Ok(legal[rng.below(legal.len())]),
        }
    }
}
