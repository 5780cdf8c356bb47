//! What the mover knows, in terms that fit both a view and a lane.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use crate::briscola::rules::trick::Ranked;
use crate::briscola::{Briscola, BriscolaView};
use crate::cards::{Card, CardSet};
use crate::game::Bound::{AtLeast, AtMost, Is, Negative};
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
        ["this is trick #", "siamo alla presa #"],
        AtMost, ["this is trick # or earlier", "siamo alla presa # o prima"],
        AtLeast, ["this is trick # or later", "siamo alla presa # o dopo"]
        => at.tricks + 1;
    leads in [0..=1],
        ["whether the player leads", "se il giocatore apre"],
        ["you [lead|follow]", "[apri tu|rispondi]"]
        => at.led.is_none();
    table_points in CARD_POINTS,
        ["the points of the led card", "i punti della carta in tavola"],
        ["the led card is worth ~ # points", "la carta in tavola vale ~ # punti"],
        Is(0), ["the led card has no points", "la carta in tavola non vale punti"]
        => at.led.map_or(0, C::points);
    table_trump in [0..=1],
        ["whether a trump was led", "se in tavola c'è una briscola"],
        ["[a|no] trump was led", "in tavola [|non ]c'è una briscola"]
        => at.led.is_some_and(|led| led.is_trump(at.face_up));
    face_up_points in CARD_POINTS,
        ["the points of the face-up card", "i punti della carta scoperta"],
        ["the face-up card is worth ~ # points", "la carta scoperta vale ~ # punti"],
        Is(0), ["the face-up card has no points", "la carta scoperta non vale punti"]
        => at.face_up.points();
    stock in [0..=34],
        ["the cards left to draw", "le carte da pescare"],
        ["~ # [card is|cards are] left to draw", "[resta|restano] ~ # [carta|carte] da pescare"],
        Is(0), ["no card is left to draw", "non resta nessuna carta da pescare"]
        => 34_u8.saturating_sub(2 * at.tricks);
    points in [0..=120],
        ["the player's points", "i punti del giocatore"],
        ["you have ~ # [point|points]", "hai ~ # [punto|punti]"],
        Is(0), ["you have no points yet", "non hai ancora punti"]
        => at.taken[0];
    their_points in [0..=120],
        ["the opponent's points", "i punti dell'avversario"],
        ["the opponent has ~ # [point|points]", "l'avversario ha ~ # [punto|punti]"],
        Is(0), ["the opponent has no points yet", "l'avversario non ha ancora punti"]
        => at.taken[1];
    ahead in [-120..=120],
        ["the player's points less the opponent's", "i punti del giocatore meno quelli dell'avversario"],
        ["you lead by ~ # [point|points]", "sei avanti di ~ # [punto|punti]"],
        Is(0), ["the points are level", "i punti sono pari"],
        Negative, ["you trail by ~ # [point|points]", "sei sotto di ~ # [punto|punti]"]
        => at.points() - at.their_points();
    hand_points in [0..=33],
        ["the points of the cards in hand", "i punti delle carte in mano"],
        ["your hand is worth ~ # [point|points]", "le tue carte valgono ~ # [punto|punti]"],
        Is(0), ["your hand has no points", "non hai punti in mano"]
        => at.points_in(0) + at.points_in(1) + at.points_in(2);
    trumps in [0..=3],
        ["the trumps in hand", "le briscole in mano"],
        ["you hold ~ # [trump|trumps]", "hai in mano ~ # [briscola|briscole]"],
        Is(0), ["you hold no trump", "non hai briscole in mano"]
        => at.has_trump(0) + at.has_trump(1) + at.has_trump(2);
    trumps_out in [0..=9],
        ["the trumps that the opponent may hold", "le briscole che l'avversario può avere"],
        ["~ # [trump is|trumps are] still unseen", "[resta|restano] ~ # [briscola non vista|briscole non viste]"],
        Is(0), ["you have seen every trump", "hai già visto tutte le briscole"]
        => 10 - at.trumps_gone - at.trumps() as u8 - at.table_trump() as u8 - u8::from(at.stock() > 0);
    heavies in [0..=3],
        ["the plain aces and threes in hand", "i carichi non di briscola in mano"],
        ["you hold ~ # plain [ace or three|aces or threes]", "hai in mano ~ # [carico|carichi] non di briscola"],
        Is(0), ["you hold no plain ace or three", "non hai in mano carichi non di briscola"]
        => (at.heavies_held() & !at.face_up.heavies_of_suit()).count_ones();
    heavies_out in [0..=6],
        ["the plain aces and threes that the opponent may hold", "i carichi non di briscola che l'avversario può avere"],
        ["~ # plain [ace or three is|aces or threes are] still unseen",
            "[resta|restano] ~ # [carico non visto|carichi non visti] fuori dalla briscola"],
        Is(0), ["you have seen every plain ace and three", "hai già visto tutti i carichi non di briscola"]
        => (at.heavies_unseen() & !at.face_up.heavies_of_suit()).count_ones();
    heavy_trumps_out in [0..=2],
        ["the ace and three of trumps that the opponent may hold", "l'asso e il tre di briscola che l'avversario può avere"],
        ["you have seen just one of the ace and three of trumps", "hai visto uno solo tra l'asso e il tre di briscola"],
        Is(0), ["you have seen both the ace and the three of trumps", "hai già visto sia l'asso sia il tre di briscola"],
        Is(2), ["you have seen neither the ace nor the three of trumps", "non hai visto né l'asso né il tre di briscola"],
        AtMost, ["you have seen the ace or the three of trumps", "hai già visto l'asso o il tre di briscola"],
        AtLeast, ["the ace or the three of trumps is still unseen", "resta da vedere l'asso o il tre di briscola"]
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
