//! Strategies, which choose in one game or in many at once, and their forfeits.

use super::{Game, Seat, View};
use crate::cards::BotRng;
use crate::support::threads::stop_requested;

/// A strategy. It sees one seat's view and that seat's share of the events, never the game itself.
///
/// One value plays many games, always in the same seat, and must carry nothing from one game to the next. A resumed
/// game repeats [`start`](Bot::start) and every event, but not the earlier calls of [`choose`](Bot::choose).
///
/// This one plays at random, but calls as soon as it can once it has seen a swap:
///
/// ```
/// use mazzo::ai::{Kind, Roster};
/// use mazzo::cactus::{Cactus, CactusView, Event, Move};
/// use mazzo::cards::BotRng;
/// use mazzo::game::{Bot, Forfeit, Seat, View};
///
/// struct Wary {
///     swapped: bool,
/// }
///
/// impl Bot<Cactus> for Wary {
///     fn start(&mut self, _seat: Seat, _seed: u64) {
///         self.swapped = false;
///     }
///
///     fn observe(&mut self, event: Event) {
///         self.swapped |= matches!(event, Event::Swap { .. });
///     }
///
///     fn choose(&mut self, view: CactusView<'_>, rng: &mut BotRng) -> Result<Move, Forfeit> {
///         if self.swapped && view.legal().as_ref().contains(&Move::Cactus) {
///             return Ok(Move::Cactus);
///         }
///         view.random_move(rng).ok_or_else(|| Forfeit::new("no move"))
///     }
/// }
///
/// let wary = Kind::new("wary", "Calls after a swap", &[], |_| Wary { swapped: false });
/// let bots = [wary.into(), Roster::default().resolve("novice")?];
/// assert_eq!(mazzo::sim::Sim::new(bots, 100, 1).run()?.forfeits, [0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Bot<G: Game>: Send {
    /// A new game begins. `seed` is for any randomness that [`observe`](Bot::observe) needs.
    fn start(&mut self, _seat: Seat, _seed: u64) {}

    /// Cards were dealt, or either seat moved.
    fn observe(&mut self, _event: G::Event) {}

    /// Picks one of the view's legal moves. Any other move forfeits the game.
    ///
    /// # Errors
    ///
    /// If the bot cannot go on, which forfeits the game too.
    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit>;
}

impl<G: Game> Bot<G> for Box<dyn Bot<G>> {
    fn start(&mut self, seat: Seat, seed: u64) {
        (**self).start(seat, seed);
    }

    fn observe(&mut self, event: G::Event) {
        (**self).observe(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        // A bot in a box may be slow, and a match long.
        Forfeit::if_stopped()?;
        (**self).choose(view, rng)
    }
}

/// Why a player gave up a game, or lost it without playing it out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(Box<str>);

impl Forfeit {
    /// A forfeit for a short reason, such as `timeout`. Summaries count forfeits by it.
    pub fn new(reason: &str) -> Forfeit {
        Forfeit(reason.into())
    }

    #[cold]
    #[doc(hidden)]
    pub fn illegal_move() -> Forfeit {
        Forfeit::new("illegal move")
    }

    /// Gives up if the process is ending. The runner counts no game that ends so.
    #[inline]
    pub(crate) fn if_stopped() -> Result<(), Forfeit> {
        if stop_requested() { Err(Forfeit::new("interrupted")) } else { Ok(()) }
    }

    /// The reason.
    pub fn reason(&self) -> &str {
        &self.0
    }
}

/// A strategy that chooses in many games at once. It sees only views, and is never asked about a forced move.
pub trait BatchBot<G: Game>: Send {
    /// Notes a position of the game with this index.
    fn ask(&mut self, game: u64, view: G::View<'_>);

    /// A legal move for each position noted since the last call, or `None` if the run is ending.
    fn answer(&mut self) -> Option<Vec<G::Move>>;
}

/// A batch of one.
impl<G: Game> Bot<G> for Box<dyn BatchBot<G>> {
    fn choose(&mut self, view: G::View<'_>, _: &mut BotRng) -> Result<G::Move, Forfeit> {
        let asked = || {
            self.ask(0, view);
            self.answer()?.pop()
        };
        forced::<G>(view).or_else(asked).ok_or_else(|| Forfeit::new("no answer"))
    }
}

/// The only legal move, if there is no choice.
#[inline]
pub fn forced<G: Game>(view: G::View<'_>) -> Option<G::Move> {
    let mut count = 0;
    let mut last = None;
    view.for_each_legal(|mv| {
        count += 1;
        last = Some(mv);
    });
    last.filter(|_| count == 1)
}
