//! The scripts: the cheap bots, which the simulator inlines and plays in lanes.

use crate::ai::{Param, Params, Searchable};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Game, View};
use crate::lanes::Batch;
use crate::support::cells::Cells;
use crate::tips::{Checklist, Coachable};

/// A game that bots can play. Both games are.
pub trait HasBots: Scripted {}

impl<G: Scripted> HasBots for G {}

/// A game with its own two scripts, and lanes for them.
pub trait Scripted: Searchable + Coachable {
    type Novice: Bot<Self> + Clone + Default + Sync;
    type Heuristic: Bot<Self> + Clone + Sync + for<'a> From<&'a Params>;

    /// How each plays, in a line.
    const NOVICE: &'static str;
    const HEURISTIC: &'static str;
    const HEURISTIC_PARAMS: &'static [Param];

    /// The columns in which a row of decisions has a view, with commas between them.
    const COLUMNS: &'static str;

    /// Writes their cells.
    fn cells(view: Self::View<'_>, cells: &mut Cells<'_>);

    /// The parameter by which `heuristic` and tips forget cards, in a game where they can.
    const MEMORY: Option<&'static Param> = None;

    /// A bot with that value of it.
    fn forgetful(bot: impl Bot<Self> + 'static, _memory: f32) -> Box<dyn Bot<Self>> {
        Box::new(bot)
    }

    /// Whether `random` can play in lanes. The other scripts always can.
    const RANDOM_IN_LANES: bool;

    /// Plays the pairs in lanes, and writes down each game that the lanes could finish.
    fn play_in_lanes(bots: &[Strategy<Self>; 2], rules: Self::Rules, batch: Batch<'_>);
}

/// All that the lanes need to know of a bot.
#[derive(Clone)]
pub struct Strategy<G: Scripted> {
    pub tips: Checklist,
    /// Tips without one stand on the plain bot.
    pub script: Option<Script<G>>,
    pub memory: f32,
}

/// A bot as it is made.
pub(crate) enum Player<G: Scripted> {
    Script(Script<G>),
    Boxed(Box<dyn Bot<G>>),
}

impl<G: Scripted> Player<G> {
    pub(crate) fn boxed(self) -> Box<dyn Bot<G>> {
        match self {
            Player::Script(script) => Box::new(script),
            Player::Boxed(bot) => bot,
        }
    }
}

/// A cheap bot that plays from the view alone. Between two of them the simulation loop makes no call and no event.
/// A fourth kind would make that loop jump through a table, which is slower.
#[derive(Clone)]
pub enum Script<G: Scripted> {
    Random,
    Novice(G::Novice),
    Heuristic(G::Heuristic),
}

impl<G: Scripted> Bot<G> for Script<G> {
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
pub struct Random;

impl<G: Game> Bot<G> for Random {
    #[inline(always)]
    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        view.random_move(rng).ok_or_else(Forfeit::illegal_move)
    }
}
