//! What both games have in common: the [`Game`], [`View`] and [`Bot`] traits, chance and records.

mod bot;
mod chance;
mod clock;
pub mod driver;
mod facts;
pub mod live;
mod record;
mod rules;
mod seat;
mod thinking;

use std::fmt::{Debug, Display};
use std::str::FromStr;

pub use bot::{BatchBot, Bot, Forfeit, forced};
pub use chance::{Chance, Entropy, Seeded};
pub use clock::Clock;
pub(crate) use facts::facts;
pub use facts::{Bound, Fact};
pub use live::LiveGame;
pub use record::{BadRecord, Record, Round};
pub(crate) use record::{Gaps, Made, Recorded};
pub use rules::{Numbers, Rule, rules_in_force};
pub(crate) use rules::{check_rule_names, declare_rules};
pub use seat::{BySeat, Seat};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use thinking::Thinking;
pub(crate) use thinking::{Stopwatch, Timed};

use crate::cards::{BadNotation, BotRng, Card, Deck, Face};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// The rules of a two-player game, and the whole state of one game, hidden cards included.
///
/// A game does no I/O, keeps no history and never allocates. Ask [`next`](Game::next) what it waits for, then
/// [`deal`](Game::deal) or [`play`](Game::play).
///
/// ```
/// use mazzo::briscola::Briscola;
/// use mazzo::cards::BotRng;
/// use mazzo::game::{Chance, Game, Next, Seat, View};
///
/// let (mut game, mut rng) = (Briscola::new(&Default::default(), Seat::Zero), BotRng::new(1));
/// game.deal(&rng.deck(0))?;
/// while let Next::Move(seat) = game.next() {
///     let card = game.view(seat).random_move(&mut rng).unwrap();
///     game.play(card, &mut rng)?;
/// }
/// assert_eq!(game.totals()[Seat::Zero] + game.totals()[Seat::One], 120);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Game: sealed::Sealed + Clone + Debug + Send + Sync + 'static {
    /// The name in commands and records.
    const NAME: &'static str;

    /// Each field of its `Rules`.
    #[doc(hidden)]
    const RULES: &'static [Rule];

    /// What the players agree on before the game.
    type Rules: Copy + Debug + Default + Eq + Serialize + DeserializeOwned + Send + Sync;
    /// A move. `AsRef<str>`, `Display` and `FromStr` use the notation of records.
    type Move: Copy
        + Debug
        + Eq
        + AsRef<str>
        + Display
        + FromStr<Err = BadNotation>
        + Serialize
        + DeserializeOwned
        + Send
        + Sync;
    /// What a deal or a move showed.
    type Event: Copy + Debug + Eq + Serialize + DeserializeOwned + Send + Sync;
    /// What one seat knows.
    type View<'a>: View<Self>;
    /// A view as the bot protocol gives it.
    #[doc(hidden)]
    type Description: Serialize + DeserializeOwned + Send + Sync;

    /// A game that waits for its first deal, in which `first` will start.
    fn new(rules: &Self::Rules, first: Seat) -> Self;

    /// What the game waits for.
    fn next(&self) -> Next;

    /// The outcome, once everyone at the table can see that no play can change it, as when a Briscola player has 61.
    fn settled(&self) -> Option<Outcome> {
        if let Next::Over(outcome) = self.next() { Some(outcome) } else { None }
    }

    /// Starts a round.
    ///
    /// # Errors
    ///
    /// If no deal is due. The game is then unchanged.
    fn deal(&mut self, deck: &Deck) -> Result<Self::Event, Illegal>;

    /// Makes a move for the seat whose turn it is.
    ///
    /// # Errors
    ///
    /// If the move is not legal now. The game is then unchanged.
    fn play(&mut self, mv: Self::Move, chance: &mut impl Chance) -> Result<Self::Event, Illegal>;

    /// What `seat` knows now.
    fn view(&self, seat: Seat) -> Self::View<'_>;

    /// The part of an event that a seat sees, or that a spectator sees if `to` is `None`.
    fn redact(event: Self::Event, to: Option<Seat>) -> Self::Event;

    /// The agreed rules.
    fn rules(&self) -> Self::Rules;

    /// How many rounds have been dealt.
    fn rounds(&self) -> u16;

    /// Who started the latest round, or will start the first.
    fn first(&self) -> Seat;

    /// The points of the latest round, once it is over.
    fn round_points(&self) -> Option<BySeat<u16>>;

    /// The totals over finished rounds.
    fn totals(&self) -> BySeat<u16>;

    /// The length of the game so far: cards played in Briscola, whole turns in Cactus.
    fn turns(&self) -> u32;

    /// Where the game stands, hidden cards included, for someone who has to find out why a recorded move was refused.
    #[doc(hidden)]
    fn situation(&self, mover: Seat, refused: Self::Move, names: &BySeat<String>) -> String;

    /// The cards of a recorded deck that leaves some unnamed, such that the moves are legal. With them comes whether each
    /// seat's hands had to be guessed.
    #[doc(hidden)]
    fn fill_deck(
        _first: Seat,
        _deck: &[Face],
        _moves: &[Self::Move],
        _names: &BySeat<String>,
    ) -> Result<(Vec<Card>, BySeat<bool>), String> {
        Err(format!("a deck of {} must name every card", Self::NAME))
    }
}

/// What one seat knows, if it forgets nothing. No hidden card can be reached through a view.
pub trait View<G: Game>: sealed::Sealed + Copy + Debug {
    /// Whose view it is.
    fn seat(&self) -> Seat;

    /// The agreed rules.
    fn rules(&self) -> G::Rules;

    /// The view with its history. `events` is what this seat has observed of the game.
    #[doc(hidden)]
    fn describe(&self, events: &[G::Event]) -> G::Description;

    /// The legal moves: none unless it is this seat's turn. A bot beneath tips gets only those that they leave it.
    fn legal(&self) -> impl AsRef<[G::Move]>;

    /// Whether tips have taken this move away.
    #[doc(hidden)]
    fn rules_out(&self, mv: G::Move) -> bool;

    /// All the moves that they have taken away.
    #[doc(hidden)]
    fn ruled_out(&self) -> Vec<G::Move>;

    /// Visits the legal moves in the same order, without making a list of them.
    #[inline]
    fn for_each_legal(&self, mut visit: impl FnMut(G::Move)) {
        for &mv in self.legal().as_ref() {
            visit(mv);
        }
    }

    /// One of the legal moves, each as likely as any other.
    #[inline]
    fn random_move(&self, rng: &mut BotRng) -> Option<G::Move> {
        match self.legal().as_ref() {
            [] => None,
            legal => Some(legal[rng.below(legal.len())]),
        }
    }

    /// A game drawn uniformly from those that would give this view.
    ///
    /// A bot that searches tries its moves in such games.
    ///
    /// ```
    /// # use mazzo::game::{Chance, Game, Seat, Seeded, View};
    /// # let (mut game, mut chance) = (mazzo::briscola::Briscola::new(&Default::default(), Seat::Zero), Seeded::new(1, 0));
    /// # game.deal(&chance.deck(0))?;
    /// let view = game.view(Seat::Zero);
    /// let world = view.sample(&mut mazzo::cards::BotRng::new(1));
    /// assert_eq!(world.hand(Seat::Zero), view.hand());
    /// assert_ne!(world.hand(Seat::One), game.hand(Seat::One));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn sample(&self, rng: &mut BotRng) -> G;
}

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// A deck for the next round.
    Deal,
    /// A move by this seat.
    Move(Seat),
    /// Nothing: it has ended.
    Over(Outcome),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    pub winner: Option<Seat>,
    /// Whether a cap on turns or rounds cut any part of the game short.
    pub capped: bool,
}

impl Outcome {
    /// The seat with more of `merit` wins.
    #[inline]
    pub(crate) fn by_highest<T: Ord + Copy>(merit: BySeat<T>, capped: bool) -> Outcome {
        let zero = merit[Seat::Zero];
        let one = merit[Seat::One];
        Outcome { winner: (zero != one).then_some(if one > zero { Seat::One } else { Seat::Zero }), capped }
    }

    pub(crate) fn forfeited_by(seat: Seat) -> Outcome {
        Outcome { winner: Some(!seat), capped: false }
    }

    /// A seat's score: 0 for a loss, ½ for a draw and 1 for a win.
    #[inline]
    pub fn score(self, seat: Seat) -> f64 {
        self.halves(seat) as f64 / 2.0
    }

    /// A seat's result: -1 for a loss, 0 for a draw and 1 for a win.
    #[inline]
    pub(crate) fn result(self, seat: Seat) -> f32 {
        self.halves(seat) as f32 - 1.0
    }

    /// A seat's score in halves: 0 for a loss, 1 for a draw and 2 for a win.
    #[inline]
    pub(crate) fn halves(self, seat: Seat) -> usize {
        1 + usize::from(self.winner == Some(seat)) - usize::from(self.winner == Some(!seat))
    }
}

/// Why a move or a deal was refused. The reason never depends on a hidden card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The round is over, or has not been dealt.
    #[error("no round is in play")]
    NoRound,
    /// A round is in play, or the game is over.
    #[error("no deal is due")]
    NoDealDue,
    /// The player does not hold that card.
    #[error("that card is not in the hand")]
    NotInHand,
    /// The move belongs to another part of the turn.
    #[error("that move does not belong to this part of the turn")]
    OutOfOrder,
    /// The slot holds no card.
    #[error("that slot holds no card")]
    EmptySlot,
    /// A peek names one slot twice, or the higher slot first.
    #[error("a peek takes two different slots, the lower first")]
    BadPeek,
    /// There is no card to match.
    #[error("the pile is empty")]
    EmptyPile,
    /// The drawn card does not have that effect.
    #[error("the drawn card does not have that effect")]
    NoSuchEffect,
    /// The drawn card may not be thrown away.
    #[error("the drawn card cannot simply be discarded")]
    NoFreeDiscard,
}

/// All that a simulation keeps of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoreline {
    pub outcome: Outcome,
    pub totals: BySeat<u16>,
    pub turns: u32,
    pub rounds: u16,
}

impl Scoreline {
    #[inline(always)]
    pub fn of(game: &impl Game, outcome: Outcome) -> Scoreline {
        Scoreline { outcome, totals: game.totals(), turns: game.turns(), rounds: game.rounds() }
    }
}
