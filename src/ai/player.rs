use super::exec::Wire;
use super::search::Search;
use super::{Champion, Foresee, Kind, Policy};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Game, View};
use crate::lanes::Batch;

/// A game with built-in bots. Both games are.
pub trait HasBots: Game + Wire + Foresee {
    #[doc(hidden)]
    type Novice: Bot<Self> + Clone + Sync;
    #[doc(hidden)]
    type Heuristic: Bot<Self> + Clone + Sync;

    #[doc(hidden)]
    fn kinds() -> Vec<Kind<Self>>;

    /// The script as the scalar engine plays it.
    #[doc(hidden)]
    fn player(script: Script<Self>) -> Player<Self> {
        Player::Script(script)
    }

    /// Whether `random` can play in lanes. The other scripts always can.
    #[doc(hidden)]
    const RANDOM_IN_LANES: bool;

    /// Plays the pairs in lanes, and writes down each game that the lanes could finish.
    #[doc(hidden)]
    fn play_in_lanes(scripts: &[Script<Self>; 2], rules: Self::Rules, batch: Batch<'_>);
}

/// The bots that every game has, around its own two. `stand_in` plays out the worlds of `search`.
pub(crate) fn built_in_kinds<G: HasBots>(novice: Kind<G>, heuristic: Kind<G>, stand_in: G::Heuristic) -> Vec<Kind<G>> {
    vec![Random::kind(), novice, heuristic, Search::kind(stand_in), Policy::kind(), Champion::kind()]
}

/// A bot as it is made.
pub enum Player<G: HasBots> {
    Script(Script<G>),
    Boxed(Box<dyn Bot<G>>),
}

impl<G: HasBots> Player<G> {
    pub fn boxed(self) -> Box<dyn Bot<G>> {
        match self {
            Player::Script(script) => Box::new(script),
            Player::Boxed(bot) => bot,
        }
    }
}

/// A cheap bot that plays from the view alone. Between two of them the simulation loop makes no call and no event.
#[derive(Clone)]
pub enum Script<G: HasBots> {
    Random,
    Novice(G::Novice),
    Heuristic(G::Heuristic),
}

impl<G: HasBots> Bot<G> for Script<G> {
    #[inline(always)]
    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        match self {
            Script::Random => Bot::<G>::choose(&mut Random, view, rng),
            Script::Novice(bot) => bot.choose(view, rng),
            Script::Heuristic(bot) => bot.choose(view, rng),
        }
    }
}

/// Uniform over the legal moves. It is a fixed yardstick: its play must never change.
pub(crate) struct Random;

impl Random {
    pub fn kind<G: HasBots>() -> Kind<G> {
        Kind::script("random", "Picks uniformly among the legal moves", &[], |_| Script::Random)
    }
}

impl<G: Game> Bot<G> for Random {
    #[inline(always)]
    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        view.random_move(rng).ok_or_else(Forfeit::illegal_move)
    }
}
