//! The whole state of a game of Briscola, and its rules of play.

use std::hint::select_unpredictable;

use super::unnamed;
use crate::briscola::{BriscolaView, Description, Event, Rules, beats, points};
use crate::cards::{BotRng, Card, CardSet, Deck, Face, Stock};
use crate::game::sealed::Sealed;
use crate::game::{BySeat, Chance, Game, Illegal, Next, Outcome, Rule, Seat};

/// A game of Briscola, hidden cards included.
#[derive(Clone, Debug)]
pub struct Briscola {
    /// The hands of the seat to move and of the other. Indexed by seat, each move would wait for a store and a load.
    mover: CardSet,
    waiter: CardSet,
    /// Its last card is the face-up one.
    stock: Stock,
    trump: Card,
    led: Option<Card>,
    /// The cards of finished tricks.
    taken: CardSet,
    tricks: u8,
    points: BySeat<u8>,
    first: Seat,
    turn: Seat,
    dealt: bool,
}

impl Briscola {
    const TRICKS: u8 = 20;

    /// Some game in which seat 0 is to move and knows this. Two hands and the stock must account for the other cards.
    pub(in crate::briscola) fn posed(
        hand: CardSet,
        trump: Card,
        led: Option<Card>,
        taken: CardSet,
        points: BySeat<u8>,
    ) -> Briscola {
        let mut game = Briscola { mover: hand, trump, led, taken, points, ..Briscola::new(&Rules {}, Seat::Zero) };
        game.tricks = taken.len() as u8 / 2;
        game.dealt = true;
        game.stock.refill(&[trump; 34][taken.len().min(34)..]);
        game.redeal(Seat::One, game.view(Seat::Zero).unseen(), &mut BotRng::new(0));
        game
    }

    /// A seat's cards.
    #[inline]
    pub fn hand(&self, seat: Seat) -> CardSet {
        select_unpredictable(seat == self.turn, self.mover, self.waiter)
    }

    /// The cards left to draw, in drawing order.
    pub fn stock(&self) -> &[Card] {
        self.stock.cards()
    }

    #[inline]
    pub(in crate::briscola) fn trump(&self) -> Card {
        self.trump
    }

    #[inline]
    pub(in crate::briscola) fn led(&self) -> Option<Card> {
        self.led
    }

    #[inline]
    pub(in crate::briscola) fn taken(&self) -> CardSet {
        self.taken
    }

    #[inline]
    pub(in crate::briscola) fn tricks_left(&self) -> usize {
        usize::from(Briscola::TRICKS - self.tricks)
    }

    #[inline]
    pub(in crate::briscola) fn stock_len(&self) -> usize {
        self.stock.len()
    }

    #[inline]
    pub(in crate::briscola) fn points(&self) -> BySeat<u8> {
        self.points
    }

    /// The stock without the face-up card.
    pub(in crate::briscola) fn face_down(&self) -> &[Card] {
        &self.stock.cards()[..self.stock.len().saturating_sub(1)]
    }

    pub(in crate::briscola) fn face_down_mut(&mut self) -> &mut [Card] {
        let count = self.face_down().len();
        &mut self.stock.cards_mut()[..count]
    }

    /// Deals the `unseen` cards anew, to `other` and the face-down part of the stock.
    pub(in crate::briscola) fn redeal(&mut self, other: Seat, unseen: CardSet, rng: &mut BotRng) {
        let cards = unseen.shuffled(rng);
        let (face_down, hand) = cards.split_at(self.stock.len().saturating_sub(1));
        self.set_hidden(other, hand.iter().copied().collect(), face_down);
    }

    pub(in crate::briscola) fn set_hidden(&mut self, other: Seat, hand: CardSet, face_down: &[Card]) {
        self.stock.cards_mut()[..face_down.len()].copy_from_slice(face_down);
        *(if other == self.turn { &mut self.mover } else { &mut self.waiter }) = hand;
    }

    #[inline(always)]
    fn finish_trick(&mut self, led: Card, card: Card) -> Event {
        let seat = self.turn;
        let takes = beats(card, led, self.trump.suit());
        let winner = seat.other_if(!takes);
        let winners_hand = select_unpredictable(takes, self.mover, self.waiter);
        self.waiter = select_unpredictable(takes, self.waiter, self.mover);
        self.mover = winners_hand;
        self.points[winner] += points(led) + points(card);
        self.taken = self.taken.with(led).with(card);
        self.tricks += 1;
        self.turn = winner;
        let mut drawn = BySeat::default();
        if let Some([first, second]) = self.stock.draw() {
            self.mover = self.mover.with(first);
            self.waiter = self.waiter.with(second);
            drawn = BySeat::from_fn(|seat| Some(if seat == winner { first } else { second }));
        }
        Event::Trick { seat, card, led, winner, drawn }
    }
}

impl Sealed for Briscola {}

impl Game for Briscola {
    const NAME: &'static str = "briscola";
    const RULES: &'static [Rule] = super::RULES;

    type Rules = Rules;
    type Move = Card;
    type Event = Event;
    type View<'a> = BriscolaView<'a>;
    type Description = Description;

    #[inline]
    fn new(_rules: &Rules, first: Seat) -> Briscola {
        Briscola {
            mover: CardSet::EMPTY,
            waiter: CardSet::EMPTY,
            stock: Stock::EMPTY,
            trump: Card::ALL[0],
            led: None,
            taken: CardSet::EMPTY,
            tricks: 0,
            points: BySeat::default(),
            first,
            turn: first,
            dealt: false,
        }
    }

    #[inline]
    fn next(&self) -> Next {
        match (self.dealt, self.tricks) {
            (false, _) => Next::Deal,
            (true, Briscola::TRICKS) => Next::Over(Outcome::by_highest(self.points, false)),
            (true, _) => Next::Move(self.turn),
        }
    }

    fn settled(&self) -> Option<Outcome> {
        let is_settled = self.points.0.iter().any(|&points| points > 60) || self.points.0 == [60; 2];
        is_settled.then(|| Outcome::by_highest(self.points, false))
    }

    // Inlined, its work is lifted out of its branch and done again at every move.
    #[inline(never)]
    fn deal(&mut self, deck: &Deck) -> Result<Event, Illegal> {
        if self.dealt {
            return Err(Illegal::NoDealDue);
        }
        let hands = BySeat::from_fn(|seat| deck.cards().as_chunks::<3>().0[seat.index()]);
        self.mover = CardSet::from_iter(hands[self.first]);
        self.waiter = CardSet::from_iter(hands[!self.first]);
        self.stock = Stock::after(6, deck);
        self.trump = deck.cards()[39];
        self.dealt = true;
        Ok(Event::Deal { first: self.first, trump: self.trump, hands: hands.map(Some) })
    }

    #[inline(always)]
    fn play(&mut self, card: Card, _chance: &mut impl Chance) -> Result<Event, Illegal> {
        let seat = self.turn;
        if !self.mover.contains(card) {
            return Err(if self.mover.is_empty() { Illegal::NoRound } else { Illegal::NotInHand });
        }
        self.mover = self.mover.without(card);
        Ok(match self.led.take() {
            Some(led) => self.finish_trick(led, card),
            None => {
                self.led = Some(card);
                self.turn = !seat;
                std::mem::swap(&mut self.mover, &mut self.waiter);
                Event::Lead { seat, card }
            }
        })
    }

    #[inline]
    fn view(&self, seat: Seat) -> BriscolaView<'_> {
        BriscolaView::new(self, seat)
    }

    #[inline]
    fn redact(event: Event, to: Option<Seat>) -> Event {
        event.seen_by(to)
    }

    fn rules(&self) -> Rules {
        Rules {}
    }

    #[inline]
    fn rounds(&self) -> u16 {
        self.dealt.into()
    }

    fn first(&self) -> Seat {
        self.first
    }

    #[inline]
    fn round_points(&self) -> Option<BySeat<u16>> {
        (self.tricks == Briscola::TRICKS).then(|| self.points.map(u16::from))
    }

    #[inline]
    fn totals(&self) -> BySeat<u16> {
        self.round_points().unwrap_or_default()
    }

    #[inline]
    fn turns(&self) -> u32 {
        2 * u32::from(self.tricks) + u32::from(self.led.is_some())
    }

    fn situation(&self, mover: Seat, card: Card, names: &BySeat<String>) -> String {
        let task = self.led.map_or("lead".into(), |led| format!("answer {led}"));
        let hand = self.hand(mover).iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ");
        let whereabouts = if self.hand(!mover).contains(card) {
            format!("{} holds {card}", names[!mover])
        } else if self.stock.cards().contains(&card) {
            format!("{card} is still in the stock")
        } else {
            format!("{card} has already been played")
        };
        format!("In trick {}, {} is to {task} and holds {hand}; {whereabouts}", self.tricks + 1, names[mover])
    }

    fn fill_deck(
        first: Seat,
        deck: &[Face],
        moves: &[Card],
        names: &BySeat<String>,
    ) -> Result<(Vec<Card>, BySeat<bool>), String> {
        unnamed::fill(first, deck, moves, names)
    }
}
