//! What one seat knows of a game of Briscola.

use std::fmt;

use arrayvec::ArrayVec;

use crate::briscola::{Briscola, Description, Event, Rules, Trick};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::sealed::Sealed;
use crate::game::{BySeat, Game, Next, Seat, View};

/// What one seat knows of a game of Briscola.
///
/// ```
/// # use mazzo::game::{Chance, Game, Seat, Seeded, View};
/// # let (mut game, mut chance) = (mazzo::briscola::Briscola::new(&Default::default(), Seat::Zero), Seeded::new(1, 0));
/// # game.deal(&chance.deck(0))?;
/// // Just after the deal, a seat has seen its three cards and the face-up one.
/// let view = game.view(Seat::Zero);
/// assert_eq!((view.hand().len(), view.unseen().len(), view.stock()), (3, 36, 34));
/// assert_eq!(view.table(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct BriscolaView<'a> {
    game: &'a Briscola,
    seat: Seat,
    /// The cards of the hand that tips have taken away.
    ruled_out: CardSet,
}

impl<'a> BriscolaView<'a> {
    #[inline]
    pub(in crate::briscola) fn new(game: &'a Briscola, seat: Seat) -> BriscolaView<'a> {
        BriscolaView { game, seat, ruled_out: CardSet::EMPTY }
    }

    pub(in crate::briscola) fn ruling_out(self, ruled_out: CardSet) -> BriscolaView<'a> {
        BriscolaView { ruled_out, ..self }
    }

    /// The cards that it may play, on its turn.
    #[inline]
    pub(in crate::briscola) fn playable(&self) -> CardSet {
        self.hand() - self.ruled_out
    }

    /// The same out of a full hand, where the first fills the places that are left.
    #[inline(always)]
    pub(in crate::briscola) fn choices(&self) -> [Card; 3] {
        let hand = self.hand().first();
        if self.ruled_out.is_empty() {
            return hand;
        }
        hand.map(|card| if self.rules_out(card) { self.playable().one_of_three(0) } else { card })
    }

    /// This seat's cards.
    #[inline]
    pub fn hand(&self) -> CardSet {
        self.game.hand(self.seat)
    }

    /// The card that was turned face up, even after it is drawn. Its suit is trump.
    #[inline]
    pub fn trump(&self) -> Card {
        self.game.trump()
    }

    /// The card led to the open trick, or `None` when a lead is due.
    #[inline]
    pub fn table(&self) -> Option<Card> {
        self.game.led()
    }

    /// How many cards are left to draw, the face-up one included.
    #[inline]
    pub fn stock(&self) -> usize {
        self.game.stock_len()
    }

    /// The points taken so far.
    #[inline]
    pub fn points(&self) -> BySeat<u8> {
        self.game.points()
    }

    /// The cards of finished tricks.
    #[inline]
    pub fn taken(&self) -> CardSet {
        self.game.taken()
    }

    /// How many tricks are over.
    #[inline]
    pub(in crate::briscola) fn tricks(&self) -> u8 {
        20 - self.game.tricks_left() as u8
    }

    /// The cards that the opponent may hold. Once the stock is empty, this is exactly its hand.
    #[inline]
    pub fn unseen(&self) -> CardSet {
        let mut seen = self.hand() | self.taken();
        if let Some(led) = self.table() {
            seen = seen.with(led);
        }
        if self.stock() > 0 {
            seen = seen.with(self.trump());
        }
        !seen
    }

    /// The game if the unseen cards were these: the opponent's hand, and the face-down stock in drawing order.
    pub(in crate::briscola) fn supposing(&self, hand: CardSet, face_down: &[Card]) -> Briscola {
        // Every hidden place must be overwritten, or the real cards would show through.
        assert!(face_down.len() == self.stock().saturating_sub(1));
        let mut world = self.game.clone();
        world.set_hidden(!self.seat, hand, face_down);
        world
    }

    #[inline]
    fn to_move(self) -> bool {
        self.game.next() == Next::Move(self.seat)
    }
}

impl Sealed for BriscolaView<'_> {}

impl View<Briscola> for BriscolaView<'_> {
    #[inline]
    fn seat(&self) -> Seat {
        self.seat
    }

    fn rules(&self) -> Rules {
        Rules {}
    }

    fn describe(&self, events: &[Event]) -> Description {
        let trick = |event: &Event| match *event {
            Event::Trick { seat, card, led, winner, .. } => Some(Trick { leader: !seat, cards: [led, card], winner }),
            Event::Deal { .. } | Event::Lead { .. } => None,
        };
        Description {
            seat: self.seat,
            hand: self.hand().iter().collect(),
            trump: self.trump(),
            table: self.table(),
            stock: self.stock(),
            points: self.points().map(u16::from),
            tricks: events.iter().filter_map(trick).collect(),
        }
    }

    #[inline]
    fn legal(&self) -> impl AsRef<[Card]> {
        self.playable().iter().filter(|_| self.to_move()).collect::<ArrayVec<Card, 3>>()
    }

    #[inline(always)]
    fn rules_out(&self, card: Card) -> bool {
        self.ruled_out.contains(card)
    }

    #[inline]
    fn ruled_out(&self) -> Vec<Card> {
        self.ruled_out.iter().collect()
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut BotRng) -> Option<Card> {
        let count = self.game.tricks_left().min(3) - self.ruled_out.len();
        self.to_move().then(|| self.playable().one_of_three(rng.below(count)))
    }

    fn sample(&self, rng: &mut BotRng) -> Briscola {
        let mut world = self.game.clone();
        if world.next() != Next::Deal {
            world.redeal(!self.seat, self.unseen(), rng);
        }
        world
    }
}

impl fmt::Debug for BriscolaView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BriscolaView")
            .field("seat", &self.seat)
            .field("hand", &self.hand())
            .field("trump", &self.trump())
            .field("table", &self.table())
            .field("stock", &self.stock())
            .field("points", &self.points())
            .field("taken", &self.taken())
            .finish()
    }
}
