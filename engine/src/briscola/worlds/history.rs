//! The cards that have been played, and a deal that fits them.

use std::fmt;

use arrayvec::ArrayVec;

use crate::briscola::Trick;
use crate::briscola::{Briscola, beats, points};
use crate::cards::{Card, CardSet, Deck, Placed};
use crate::game::{BySeat, Round, Seat};

/// The tricks after which cards are drawn.
pub(in crate::briscola) const DRAWS: usize = 17;
/// The place of the face-up card in the deck.
pub(in crate::briscola) const FACE_UP: usize = 39;

/// Where a card is said to be.
#[derive(Clone, Copy)]
pub(in crate::briscola) enum Whereabouts {
    Hand,
    Table,
    FaceUp,
    Gone,
    Trick(usize),
    Drawn(usize),
}

impl fmt::Display for Whereabouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Whereabouts::Hand => f.write_str("in the hand"),
            Whereabouts::Table => f.write_str("on the table"),
            Whereabouts::FaceUp => f.write_str("face up under the stock"),
            Whereabouts::Gone => f.write_str("among the cards gone"),
            Whereabouts::Trick(index) => write!(f, "in trick {}", index + 1),
            Whereabouts::Drawn(index) => write!(f, "drawn after trick {}", index + 1),
        }
    }
}

/// Refuses a mover's hand, led card and face-up card that cannot be after so many tricks, whose cards are `placed`.
pub(in crate::briscola) fn check_open_cards(
    placed: &mut Placed<Whereabouts>,
    tricks: usize,
    hand: &[Card],
    table: Option<Card>,
    trump: Card,
) -> Result<(), String> {
    for &card in hand {
        placed.put(card, Whereabouts::Hand)?;
    }
    if let Some(card) = table {
        placed.put(card, Whereabouts::Table)?;
    }
    if tricks < DRAWS {
        placed.put(trump, Whereabouts::FaceUp)?;
    }
    match 20_usize.saturating_sub(tricks).min(3) {
        0 => Err("all 20 tricks have been played, so the game is over".into()),
        size if size != hand.len() => {
            Err(format!("in trick {}, a hand holds {size}, not {} cards", tricks + 1, hand.len()))
        }
        _ => Ok(()),
    }
}

/// The public part of a game: who led first, the face-up card, and the cards in the order played.
#[derive(Clone, Copy)]
pub(in crate::briscola) struct History<'a> {
    pub first: Seat,
    pub trump: Card,
    pub played: &'a [Card],
}

impl History<'_> {
    /// The finished tricks.
    pub(crate) fn tricks(self) -> impl Iterator<Item = Trick> {
        self.played.as_chunks().0.iter().scan(self.first, move |next, &[led, reply]| {
            let leader = std::mem::replace(next, next.other_if(beats(reply, led, self.trump.suit())));
            Some(Trick { leader, cards: [led, reply], winner: *next })
        })
    }

    /// Who has led the open trick, or leads the next.
    pub(crate) fn leader(self) -> Seat {
        self.tricks().last().map_or(self.first, |trick| trick.winner)
    }

    pub(crate) fn points(self) -> BySeat<u8> {
        let taken = |seat| self.tricks().filter(move |trick| trick.winner == seat).flat_map(|trick| trick.cards);
        BySeat::from_fn(|seat| taken(seat).map(points).sum())
    }

    /// A seat's cards in the order played.
    pub(crate) fn played_by(self, seat: Seat) -> ArrayVec<Card, 20> {
        let open = self.played.as_chunks::<2>().1.iter().copied().filter(|_| self.leader() == seat);
        self.tricks().map(|trick| trick.cards[usize::from(trick.leader != seat)]).chain(open).collect()
    }

    /// The places in the deck of the cards that a seat has been given, in that order.
    pub(crate) fn places_of(self, seat: Seat) -> ArrayVec<usize, 20> {
        let drawn =
            self.tricks().take(DRAWS).enumerate().map(|(at, trick)| 6 + 2 * at + usize::from(trick.winner != seat));
        (0..3).map(|card| 3 * seat.index() + card).chain(drawn).collect()
    }

    /// A round with this history, in which a seat now holds the cards of `hands` and any others that it must. No card
    /// may be named twice.
    pub(crate) fn round(self, hands: BySeat<CardSet>) -> Result<Round<Briscola>, String> {
        let named = self.played.iter().copied().collect::<CardSet>() | hands[Seat::Zero] | hands[Seat::One];
        let mut deck = [None; 40];
        let mut others = (!named.with(self.trump)).iter();
        deck[FACE_UP] = Some(self.trump);
        for seat in Seat::ALL {
            let places = self.places_of(seat);
            let cards = || self.played_by(seat).into_iter().chain(hands[seat].iter());
            self.check_face_up(seat, places.contains(&FACE_UP), hands[seat])?;
            for (at, card) in places.into_iter().zip(cards().filter(|&card| card != self.trump)) {
                deck[at] = Some(card);
            }
        }
        let cards: Vec<Card> = deck.into_iter().filter_map(|card| card.or_else(|| others.next())).collect();
        let deck = Deck::try_from(&cards[..]).map_err(|cause| cause.to_string())?;
        Ok(Round::new(self.first, deck, self.played.to_vec()))
    }

    /// The face-up card goes to the loser of the last trick with a draw. An empty `hand` is one that is not known.
    fn check_face_up(self, seat: Seat, has_drawn_it: bool, hand: CardSet) -> Result<(), String> {
        let trump = self.trump;
        let played_in = self.played_by(seat).iter().position(|&card| card == self.trump);
        let has_had_it = played_in.is_some() || hand.contains(trump);
        match played_in {
            Some(trick) if trick < DRAWS => Err(format!(
                "{trump} is played in trick {}, but it lies face up until trick {DRAWS} is over",
                trick + 1
            )),
            _ if has_had_it && !has_drawn_it => {
                Err(format!("the face-up {trump} goes to the loser of trick {DRAWS}, but here its winner has it"))
            }
            _ if has_drawn_it && !has_had_it && !hand.is_empty() => Err(format!(
                "the mover lost trick {DRAWS} and drew the face-up {trump}, but neither holds nor has played it"
            )),
            _ => Ok(()),
        }
    }
}
