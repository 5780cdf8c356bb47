//! What the mover knows, in terms that fit both a view and a lane.

use std::hint::select_unpredictable;

use super::field::{FieldOutlook, SlotSet};
use crate::cactus::rules::{MAX_ROUNDS, MAX_TURNS};
use crate::cactus::{Cactus, CactusView, Knowledge, Limit, Rules, value};
use crate::game::Bound::{AtLeast, AtMost, Is, Negative};
use crate::game::{View, facts};

#[derive(Clone, Copy)]
pub(crate) struct Outlook<F> {
    pub own: F,
    pub theirs: F,
    /// The values of the drawn card and of the top of the pile, or 0 where there is none.
    pub drawn: u8,
    pub top: u8,
    pub unseen_mean: f32,
    /// Whether the opponent has called, which makes this the last turn.
    pub called: bool,
    /// How many turns of the round are over.
    pub turns: u8,
    pub round: u16,
    /// The mover's total, and then the opponent's.
    pub totals: [u16; 2],
    pub rules: Rules,
    /// Only in a match.
    pub room: Option<Headroom>,
}

/// A field holds at most 16 cards, which are worth at most this much.
const MOST_POINTS: i16 = 120;
pub(in crate::cactus) const MOST_TOTAL: i16 = *Limit::RANGE.end() as i16;

facts!(Cactus, Outlook<F: FieldOutlook>, |at| {
    round in [1..=MAX_ROUNDS as i16],
        ["the round's number, from 1", "il numero della mano, da 1"],
        ["this is round #", "siamo alla mano #"],
        AtMost, ["this is round # or earlier", "siamo alla mano # o prima"],
        AtLeast, ["this is round # or later", "siamo alla mano # o dopo"]
        => at.round;
    turn in [1..=MAX_TURNS as i16 + 1],
        ["the turn's number in the round, from 1", "il numero del turno nella mano, da 1"],
        ["this is turn # of the round", "siamo al turno # della mano"],
        AtMost, ["this is turn # of the round or earlier", "siamo al turno # della mano o prima"],
        AtLeast, ["this is turn # of the round or later", "siamo al turno # della mano o dopo"]
        => at.turns + 1;
    called in [0..=1],
        ["whether the opponent has called", "se l'avversario ha chiamato"],
        ["the opponent has [|not ]called", "l'avversario [|non ]ha chiamato"]
        => at.called;
    drawn in [0..=9],
        ["the drawn card's value, or 0; a king is worth 0", "il valore della carta pescata, o 0; il re vale 0"],
        ["the drawn card is worth ~ #", "la carta pescata vale ~ #"]
        => at.drawn;
    top in [0..=9],
        ["the value on top of the pile, or 0", "il valore in cima agli scarti, o 0"],
        ["the top of the pile is worth ~ #", "la carta in cima agli scarti vale ~ #"],
        Is(0), ["the pile is empty or shows a king", "gli scarti sono vuoti o mostrano un re"],
        AtMost, ["the pile shows no card above #", "gli scarti non mostrano una carta sopra il #"]
        => at.top;
    highest in [0..=9],
        ["the player's highest known value, or 0", "il valore noto più alto del giocatore, o 0"],
        ["your highest known card is worth ~ #", "la tua carta nota più alta vale ~ #"],
        Is(0), ["none of your known cards is worth anything", "nessuna tua carta nota vale punti"],
        AtMost, ["none of your known cards is worth more than #", "nessuna tua carta nota vale più di #"]
        => at.own.highest().1 * u8::from(!at.own.known().is_empty());
    saving in [-9..=9],
        ["`highest` less `drawn`, which replacing that card saves", "`highest` meno `drawn`: i punti risparmiati sostituendo"],
        ["replacing your highest known card would save ~ # [point|points]",
            "sostituire la tua carta nota più alta fa risparmiare ~ # [punto|punti]"],
        Negative, ["replacing your highest known card would cost ~ # [point|points]",
            "sostituire la tua carta nota più alta costa ~ # [punto|punti]"]
        => at.highest() - at.drawn();
    known_points in [0..=MOST_POINTS],
        ["the points of the player's known cards", "i punti delle carte note del giocatore"],
        ["your known cards add up to ~ #", "le tue carte note valgono in tutto ~ #"]
        => at.own.known_total();
    unknown_cards in [0..=16],
        ["the player's unknown cards", "le carte ignote del giocatore"],
        ["you have ~ # unknown [card|cards]", "hai ~ # [carta ignota|carte ignote]"],
        Is(0), ["you know all your cards", "conosci tutte le tue carte"]
        => at.own.unknown().count();
    estimate in [0..=MOST_POINTS],
        ["the known points, and 5 for each unknown card", "i punti noti, più 5 per ogni carta ignota"],
        ["your cards add up to ~ #, counting 5 for each unknown one", "le tue carte valgono ~ #, contando 5 per ogni ignota"]
        => at.known_points() + 5 * at.unknown_cards();
    ahead in [-MOST_POINTS..=MOST_POINTS],
        ["the same of the opponent's cards, less `estimate`", "lo stesso per le carte dell'avversario, meno `estimate`"],
        ["the opponent's cards add up to ~ # more than yours, counting 5 for each unknown one",
            "le carte dell'avversario valgono ~ # più delle tue, contando 5 per ogni ignota"],
        Negative, ["the opponent's cards add up to ~ # less than yours, counting 5 for each unknown one",
            "le carte dell'avversario valgono ~ # meno delle tue, contando 5 per ogni ignota"]
        => at.their_known_points() + 5 * at.their_unknown_cards() - at.estimate();
    cards in [0..=16],
        ["the player's cards", "le carte del giocatore"],
        ["you have ~ # [card|cards]", "hai ~ # [carta|carte]"],
        Is(0), ["you have no card left", "non hai più carte"]
        => at.own.filled().count();
    total in [0..=MOST_TOTAL],
        ["the player's total from a match's earlier rounds", "il totale del giocatore nelle mani passate"],
        ["your total from earlier rounds is ~ #", "il tuo totale delle mani passate è ~ #"]
        => at.totals[0];
    their_lowest in [0..=10],
        ["the opponent's lowest known value, or 10", "il valore noto più basso dell'avversario, o 10"],
        ["the opponent's lowest known card is worth ~ #", "la carta nota più bassa dell'avversario vale ~ #"],
        Is(10), ["you know none of the opponent's cards", "non conosci nessuna carta dell'avversario"],
        AtMost, ["you know a card of the opponent's that is worth at most #",
            "conosci una carta dell'avversario che vale al massimo #"],
        AtLeast, ["you know no card of the opponent's below #", "non conosci carte dell'avversario sotto il #"]
        => select_unpredictable(at.theirs.known().is_empty(), 10, at.theirs.lowest().1);
    their_known_points in [0..=MOST_POINTS],
        ["the points of the opponent's known cards", "i punti delle carte note dell'avversario"],
        ["the opponent's known cards add up to ~ #", "le carte note dell'avversario valgono in tutto ~ #"]
        => at.theirs.known_total();
    their_unknown_cards in [0..=16],
        ["the opponent's unknown cards", "le carte ignote dell'avversario"],
        ["the opponent has ~ # [card|cards] unknown to you", "l'avversario ha ~ # [carta|carte] che non conosci"],
        Is(0), ["you know all the opponent's cards", "conosci tutte le carte dell'avversario"]
        => at.theirs.unknown().count();
    their_cards in [0..=16],
        ["the opponent's cards", "le carte dell'avversario"],
        ["the opponent has ~ # [card|cards]", "l'avversario ha ~ # [carta|carte]"],
        Is(0), ["the opponent has no card left", "l'avversario non ha più carte"]
        => at.theirs.filled().count();
    their_total in [0..=MOST_TOTAL],
        ["the opponent's total from a match's earlier rounds", "il totale dell'avversario nelle mani passate"],
        ["the opponent's total from earlier rounds is ~ #", "il totale dell'avversario nelle mani passate è ~ #"]
        => at.totals[1];
    to_limit in [-MOST_POINTS..=MOST_TOTAL],
        ["the limit less the total and the known points, or 10,000", "il limite meno il totale e i punti noti, o 10.000"],
        ["your known cards leave your total ~ # below the limit",
            "le tue carte note lasciano il tuo totale ~ # sotto il limite"],
        Is(0), ["your known cards bring your total exactly to the limit",
            "le tue carte note portano il tuo totale esattamente al limite"],
        Negative, ["your known cards take your total ~ # past the limit",
            "le tue carte note portano il tuo totale ~ # oltre il limite"]
        => at.rules.limit.map_or(MOST_TOTAL, |limit| limit.get() as i16 - at.total() - at.known_points());
});

/// How far each total lies below a match's limit. No field is worth 255, so more room than that makes no difference.
#[derive(Clone, Copy)]
pub(crate) struct Headroom {
    pub own: u8,
    pub theirs: u8,
    /// Whether halving on the limit would leave the own total no higher than it is now.
    pub halving_pays: bool,
}

impl Headroom {
    #[inline(always)]
    pub(crate) fn new(limit: Limit, own_total: u16, their_total: u16) -> Headroom {
        let below = |total: u16| limit.get().saturating_sub(total).min(u8::MAX.into()) as u8;
        Headroom { own: below(own_total), theirs: below(their_total), halving_pays: limit.get() / 2 <= own_total }
    }
}

impl Outlook<Knowledge> {
    #[inline(always)]
    pub(crate) fn of(view: CactusView<'_>) -> Outlook<Knowledge> {
        let totals = [view.totals()[view.seat()], view.totals()[!view.seat()]];
        Outlook {
            own: view.own(),
            theirs: view.theirs(),
            drawn: view.drawn().map_or(0, value),
            top: view.pile().last().copied().map_or(0, value),
            unseen_mean: view.unseen_mean(),
            called: view.caller().is_some(),
            turns: view.turns() as u8,
            round: view.round(),
            totals,
            rules: view.rules(),
            room: view.rules().limit.map(|limit| Headroom::new(limit, totals[0], totals[1])),
        }
    }
}
