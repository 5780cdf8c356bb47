//! What the mover knows, in terms that fit both a view and a lane.

use super::field::{FieldOutlook, SlotSet};
use crate::cactus::{Cactus, CactusView, Knowledge, Limit, Rules, value};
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

facts!(Cactus, Outlook<F: FieldOutlook>, |at| {
    round: "the round's number, from 1", "il numero della mano, da 1" => at.round;
    turn: "the turn's number in the round, from 1", "il numero del turno nella mano, da 1" => at.turns + 1;
    called: "whether the opponent has called", "se l'avversario ha chiamato" => at.called;
    drawn: "the drawn card's value, or 0", "il valore della carta pescata, o 0" => at.drawn;
    top: "the value on top of the pile, or 0", "il valore in cima agli scarti, o 0" => at.top;
    highest: "the player's highest known value, or 0", "il valore noto più alto del giocatore, o 0"
        => at.own.highest().1 * u8::from(!at.own.known().is_empty());
    known_points: "the points of the player's known cards", "i punti delle carte note del giocatore"
        => at.own.known_total();
    unknown_cards: "the player's unknown cards", "le carte ignote del giocatore" => at.own.unknown().count();
    cards: "the player's cards", "le carte del giocatore" => at.own.filled().count();
    total: "the player's total in the match", "il totale del giocatore nella partita" => at.totals[0];
    their_known_points: "the points of the opponent's known cards", "i punti delle carte note dell'avversario"
        => at.theirs.known_total();
    their_unknown_cards: "the opponent's unknown cards", "le carte ignote dell'avversario"
        => at.theirs.unknown().count();
    their_cards: "the opponent's cards", "le carte dell'avversario" => at.theirs.filled().count();
    their_total: "the opponent's total in the match", "il totale dell'avversario nella partita" => at.totals[1];
    to_limit: "the limit less the total and the known points, or 0", "il limite meno il totale e i punti noti, o 0"
        => at.rules.limit.map_or(0, |limit| limit.get() as i16 - at.total() - at.known_points());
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
