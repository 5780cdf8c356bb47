//! Briscola for a network. Suits are renamed, trumps first and the others by what the mover knows of them, so that
//! positions that differ only in their suits look the same.

use arrayvec::ArrayVec;

use crate::briscola::rules::trick::takers;
use crate::briscola::{Briscola, BriscolaView, Event, beats, points, strength};
use crate::cards::{Card, CardSet, Suit};
use crate::game::{BySeat, Seat, View};
use crate::net::block::ones;
use crate::net::{Encode, Encoding, MOVES};

/// The strength of the fante: the cards below it are worth nothing.
const FANTE: usize = 5;
/// From this stock down, single low cards and single points can decide the game.
const LATE_STOCK: usize = 6;
/// A player's choices say little about its hand after this many tricks.
const HINT_TRICKS: usize = 4;

/// What the players have lately played and declined.
#[derive(Clone, Copy, Default)]
pub struct Trail {
    tricks: u8,
    /// The latest trick and the one before: each seat's card, and who led.
    recent: [Option<(BySeat<Card>, Seat)>; 2],
    /// By suit, the latest trick in which a seat did not overtake a lead of that suit.
    ducked: BySeat<[Option<u8>; 4]>,
    /// The latest tricks in which a seat let a lead of some points go, and one of ten or more.
    spared: BySeat<[Option<u8>; 2]>,
}

/// All that the mover sees. Unlike a view, one can be made up for a hand that the opponent may have held.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub seat: Seat,
    pub hand: CardSet,
    pub unseen: CardSet,
    pub trump: Card,
    pub led: Option<Card>,
    pub stock: usize,
    pub points: BySeat<u8>,
}

impl From<BriscolaView<'_>> for Position {
    #[inline]
    fn from(view: BriscolaView<'_>) -> Position {
        let seat = view.seat();
        let hand = view.hand();
        let unseen = view.unseen();
        let trump = view.trump();
        Position { seat, hand, unseen, trump, led: view.table(), stock: view.stock(), points: view.points() }
    }
}

impl Encode for Briscola {
    const VERSION: u32 = 1;
    const INPUTS: usize = 664;
    const OUTPUTS: usize = MOVES + 6 + 60 + 40;

    type Trail = Trail;

    #[inline]
    fn follow(trail: &mut Trail, event: Event) {
        let Event::Trick { seat, card, led, winner, .. } = event else { return };
        trail.tricks += 1;
        trail.recent = [Some((BySeat::from_fn(|of| if of == seat { card } else { led }), !seat)), trail.recent[0]];
        if winner != seat || card.suit() != led.suit() {
            trail.ducked[seat][led.suit() as usize] = Some(trail.tricks);
        }
        if winner != seat && points(led) > 0 {
            trail.spared[seat][usize::from(points(led) >= 10)] = Some(trail.tricks);
        }
    }

    #[inline(always)]
    fn encode(view: BriscolaView<'_>, trail: &Trail, encoding: &mut Encoding<Briscola>) {
        Position::from(view).encode(trail, encoding);
    }

    fn lead(&self, seat: Seat) -> f32 {
        (f32::from(self.points()[seat]) - f32::from(self.points()[!seat])) / 40.0
    }
}

fn rank(card: Card) -> usize {
    strength(card).into()
}

/// By suit, a bit for each card's rank.
#[inline(always)]
fn ranks(cards: CardSet) -> [u16; 4] {
    // The two is lowest, four to king follow in order, and the three and the ace are on top.
    let ranked = |numbers: u16| (numbers >> 2 & 1) | (numbers >> 3 & 0xfe) | (numbers & 8) << 5 | (numbers & 2) << 8;
    Suit::ALL.map(|suit| ranked(cards.numbers(suit)))
}

impl Position {
    #[inline(always)]
    pub(crate) fn encode(&self, trail: &Trail, out: &mut Encoding<Briscola>) {
        let held = ranks(self.hand);
        let unseen = ranks(self.unseen);
        let keys = Suit::ALL.map(|suit| {
            let led = self.led.is_some_and(|led| led.suit() == suit);
            let cards = u32::from(held[suit as usize]) << 10 | u32::from(unseen[suit as usize]);
            (u32::from(suit == self.trump.suit()) << 21 | u32::from(led) << 20 | cards) << 2 | (3 - suit as u32)
        });
        // Counting in place of sorting takes no branch.
        let places = keys.map(|key| keys.iter().filter(|&&other| other > key).count());
        let mut suits = Suit::ALL;
        for suit in Suit::ALL {
            suits[places[suit as usize]] = suit;
        }
        let code = |card: Card| 10 * places[card.suit() as usize] + rank(card);

        let codes = self.hand.iter().fold(0_u64, |codes, card| codes | 1 << code(card));
        let mut hand: ArrayVec<Card, 3> = self.hand.iter().collect();
        for card in self.hand.iter() {
            hand[(codes & ((1 << code(card)) - 1)).count_ones() as usize] = card;
        }
        for (at, &card) in hand.iter().enumerate() {
            let role = self.led.map_or(0, |led| 1 + usize::from(beats(card, led, self.trump.suit())));
            out.offer(card, [2 * at + role.min(1), 6 + 20 * role + self.sort(card), 66 + code(card)]);
        }
        if hand.len() < 2 {
            return;
        }

        out.flags(40, hand.iter().map(|&card| code(card)));
        out.flags(60, hand.iter().enumerate().map(|(at, &card)| 20 * at + self.sort(card)));
        out.flags(48, hand.iter().enumerate().map(|(at, &card)| 16 * at + self.prospect(card)));
        out.count(40, self.led.map(code));
        self.encode_unseen(suits.map(|suit| unseen[suit as usize]), out);
        self.encode_standing(hand.len(), out);
        self.encode_trail(trail, suits, places, out);
    }

    /// A card's rank, and whether it is a trump.
    #[inline(always)]
    fn sort(&self, card: Card) -> usize {
        10 * usize::from(card.suit() == self.trump.suit()) + rank(card)
    }

    /// When leading, what could overtake the card. When answering, whether it takes and whether that ends the contest.
    #[inline(always)]
    fn prospect(&self, card: Card) -> usize {
        let Some(led) = self.led else {
            let threats = self.unseen & takers(card, self.trump.suit()) & CardSet::of_suit(card.suit());
            return 3 * threats.len().min(3) + (threats & (CardSet::of_number(1) | CardSet::of_number(3))).len();
        };
        let takes = beats(card, led, self.trump.suit());
        let decides = self.points[self.seat.other_if(!takes)] + points(led) + points(card) > 60;
        12 + 2 * usize::from(takes) + usize::from(decides)
    }

    #[inline(always)]
    fn encode_unseen(&self, suits: [u16; 4], out: &mut Encoding<Briscola>) {
        const LOW: u16 = (1 << FANTE) - 1;
        let named =
            |place: usize| if place == 0 || self.stock <= LATE_STOCK { suits[place] } else { suits[place] & !LOW };
        out.flags(40, ones((0..4).map(|place| u64::from(named(place)) << (10 * place)).sum()));
        out.flags(18, (1..4).map(|place| 6 * (place - 1) + (suits[place] & LOW).count_ones() as usize));
        out.count(11, suits[0].count_ones() as usize);
        // The share of trumps tells how likely the opponent is to hold one.
        out.scale(6, 8.0 * suits[0].count_ones() as f32 / self.unseen.len() as f32);
    }

    #[inline(always)]
    fn encode_standing(&self, hand: usize, out: &mut Encoding<Briscola>) {
        out.flags(38, [2 * (self.stock / 2 + hand - 2) + usize::from(self.led.is_some())]);
        out.flags(30, (self.stock > 0).then(|| 10 * (self.stock / 2 - 1).min(2) + rank(self.trump)));
        let [own, theirs] = [self.seat, !self.seat].map(|seat| self.points[seat]);
        for points in [own, theirs] {
            out.scale(12, f32::from(points) / 6.0);
            out.count(62, (self.stock <= LATE_STOCK).then_some(points.into()));
        }
        out.scale(13, (f32::from(own) - f32::from(theirs)) / 10.0 + 6.0);
    }

    #[inline(always)]
    fn encode_trail(&self, trail: &Trail, suits: [Suit; 4], places: [usize; 4], out: &mut Encoding<Briscola>) {
        let other = !self.seat;
        let class =
            |card: Card| 3 * (self.sort(card) / 10) + usize::from(points(card) > 0) + usize::from(points(card) > 9);
        for trick in trail.recent {
            let kind = |(cards, leader): (BySeat<Card>, Seat)| {
                36 * usize::from(leader == other) + 6 * class(cards[other]) + class(cards[self.seat])
            };
            out.flags(72, trick.map(kind));
        }
        for trick in suits.map(|suit| trail.ducked[other][suit as usize]).into_iter().chain(trail.spared[other]) {
            let age = trick.map_or(HINT_TRICKS, |trick| usize::from(trail.tricks - trick));
            out.flags_where(HINT_TRICKS, [(age % HINT_TRICKS, age < HINT_TRICKS)]);
        }
        // The suit that the opponent last threw away, or led.
        let last = trail.recent[0].map(|(cards, _)| places[cards[other].suit() as usize]);
        out.flags(4, last);
    }
}
