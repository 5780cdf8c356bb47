//! What the mover knows, in terms that fit both a view and a lane.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use crate::briscola::rules::trick::Ranked;
use crate::briscola::{Briscola, BriscolaView};
use crate::cards::{Card, CardSet};
use crate::game::{View, facts};

#[derive(Clone, Copy)]
pub(crate) struct Outlook<C> {
    /// In order. In the last two tricks the last card fills the places that are left, so count as `has_trump` does.
    pub hand: [C; 3],
    pub led: Option<C>,
    pub face_up: C,
    /// How many tricks are over.
    pub tricks: u8,
    /// The mover's points, and then the opponent's.
    pub taken: [u8; 2],
    /// The trumps in the tricks that are over.
    pub trumps_gone: u8,
    /// The aces and threes in them, as [`Ranked::heavies_of_suit`] has them.
    pub heavies_gone: u8,
}

const CARD_POINTS: [RangeInclusive<i16>; 3] = [0..=0, 2..=4, 10..=11];

facts!(Briscola, Outlook<C: Ranked>, |at| {
    trick in [1..=20],
        ["the trick's number, from 1", "il numero della presa, da 1"],
        ["this is ~ trick #", "siamo ~ alla presa #"]
        => at.tricks + 1;
    leads in [0..=1],
        ["whether the player leads", "se il giocatore apre"],
        ["you [lead|follow]", "[apri tu|rispondi]"]
        => at.led.is_none();
    table_points in CARD_POINTS,
        ["the points of the led card", "i punti della carta in tavola"],
        ["the led card is worth ~ # points", "la carta in tavola vale ~ # punti"]
        => at.led.map_or(0, C::points);
    table_trump in [0..=1],
        ["whether a trump was led", "se in tavola c'è una briscola"],
        ["[a|no] trump was led", "in tavola [|non ]c'è una briscola"]
        => at.led.is_some_and(|led| led.is_trump(at.face_up));
    face_up_points in CARD_POINTS,
        ["the points of the face-up card", "i punti della carta scoperta"],
        ["the face-up card is worth ~ # points", "la carta scoperta vale ~ # punti"]
        => at.face_up.points();
    stock in [0..=34],
        ["the cards left to draw", "le carte da pescare"],
        ["~ # [card is|cards are] left to draw", "[resta|restano] ~ # [carta|carte] da pescare"]
        => 34_u8.saturating_sub(2 * at.tricks);
    points in [0..=120],
        ["the player's points", "i punti del giocatore"],
        ["you have ~ # [point|points]", "hai ~ # [punto|punti]"]
        => at.taken[0];
    their_points in [0..=120],
        ["the opponent's points", "i punti dell'avversario"],
        ["the opponent has ~ # [point|points]", "l'avversario ha ~ # [punto|punti]"]
        => at.taken[1];
    ahead in [-120..=120],
        ["the player's points less the opponent's", "i punti del giocatore meno quelli dell'avversario"],
        ["your points less the opponent's are ~ #", "i tuoi punti meno quelli dell'avversario fanno ~ #"]
        => at.points() - at.their_points();
    hand_points in [0..=33],
        ["the points of the cards in hand", "i punti delle carte in mano"],
        ["your hand is worth ~ # [point|points]", "le tue carte valgono ~ # [punto|punti]"]
        => at.points_in(0) + at.points_in(1) + at.points_in(2);
    trumps in [0..=3],
        ["the trumps in hand", "le briscole in mano"],
        ["you hold ~ # [trump|trumps]", "hai in mano ~ # [briscola|briscole]"]
        => at.has_trump(0) + at.has_trump(1) + at.has_trump(2);
    trumps_out in [0..=9],
        ["the trumps that the opponent may hold", "le briscole che l'avversario può avere"],
        ["~ # [trump is|trumps are] still unseen", "[resta|restano] ~ # [briscola non vista|briscole non viste]"]
        => 10 - at.trumps_gone - at.trumps() as u8 - at.table_trump() as u8 - u8::from(at.stock() > 0);
    heavies in [0..=3],
        ["the plain aces and threes in hand", "i carichi non di briscola in mano"],
        ["you hold ~ # plain [ace or three|aces or threes]", "hai in mano ~ # [carico|carichi] non di briscola"]
        => (at.heavies_held() & !at.face_up.heavies_of_suit()).count_ones();
    heavies_out in [0..=6],
        ["the plain aces and threes that the opponent may hold", "i carichi non di briscola che l'avversario può avere"],
        ["~ # plain [ace or three is|aces or threes are] still unseen",
            "[resta|restano] ~ # [carico non visto|carichi non visti] fuori dalla briscola"]
        => (at.heavies_unseen() & !at.face_up.heavies_of_suit()).count_ones();
    heavy_trumps_out in [0..=2],
        ["the ace and three of trumps that the opponent may hold", "l'asso e il tre di briscola che l'avversario può avere"],
        ["~ # of the two best trumps [is|are] still unseen", "[resta|restano] da vedere ~ # delle due briscole più alte"]
        => (at.heavies_unseen() & at.face_up.heavies_of_suit()).count_ones();
});

impl<C: Ranked> Outlook<C> {
    #[inline(always)]
    fn heavies_held(self) -> u8 {
        self.hand[0].as_heavy() | self.hand[1].as_heavy() | self.hand[2].as_heavy()
    }

    /// The aces and threes that the opponent may hold.
    #[inline(always)]
    pub(crate) fn heavies_unseen(self) -> u8 {
        let face_up = self.face_up.as_heavy() * u8::from(self.stock() > 0);
        !(self.heavies_gone | self.heavies_held() | self.led.map_or(0, C::as_heavy) | face_up)
    }

    #[inline(always)]
    fn points_in(self, place: u8) -> u8 {
        select_unpredictable(self.tricks + place < 20, self.hand[usize::from(place)].points(), 0)
    }

    #[inline(always)]
    fn has_trump(self, place: u8) -> u8 {
        u8::from((self.tricks + place < 20) & self.hand[usize::from(place)].is_trump(self.face_up))
    }
}

impl Outlook<Card> {
    #[inline(always)]
    pub(crate) fn of(view: BriscolaView<'_>) -> Outlook<Card> {
        let hand = if view.hand().is_empty() { CardSet::EMPTY.with(view.trump()) } else { view.hand() };
        let card = |place: usize| hand.one_of_three(place.min(hand.len() - 1));
        Outlook::with_hand(view, [card(0), card(1), card(2)])
    }

    #[inline(always)]
    pub(crate) fn with_hand(view: BriscolaView<'_>, hand: [Card; 3]) -> Outlook<Card> {
        Outlook {
            hand,
            led: view.table(),
            face_up: view.trump(),
            tricks: view.tricks(),
            taken: [view.points()[view.seat()], view.points()[!view.seat()]],
            trumps_gone: (view.taken() & CardSet::of_suit(view.trump().suit())).len() as u8,
            heavies_gone: heavies_in(view.taken()),
        }
    }
}

/// It has no loop, so that it costs nothing where it is not read.
#[inline(always)]
fn heavies_in(cards: CardSet) -> u8 {
    let has = |index: usize| u8::from(cards.contains(Card::ALL[index]));
    let of_suit = |suit: usize| (has(10 * suit) << 1 | has(10 * suit + 2)) << (2 * suit);
    of_suit(0) | of_suit(1) | of_suit(2) | of_suit(3)
}
