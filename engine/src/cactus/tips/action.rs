//! The moves that a tip can name.

use std::fmt;
use std::ops::RangeInclusive;

use super::sets::{Moment, Set};
use crate::cactus::rules::move_set::other;
use crate::cactus::rules::{LOOK, SPY, SWAP};
use crate::tips::{Action, Pattern, Term, in_form};

#[derive(Debug, PartialEq, Eq)]
pub struct Phrase {
    words: &'static str,
    moment: Moment,
    /// Its moves are these two together.
    set: Set,
    others: u8,
    order: [&'static str; 2],
}

const fn on_slots(words: &'static str, moment: Moment, set: Set, order: [&'static str; 2]) -> Phrase {
    Phrase { words, moment, set, others: 0, order }
}

const fn other(words: &'static str, moment: Moment, others: u8, order: [&'static str; 2]) -> Phrase {
    Phrase { words, moment, set: Set::Nothing, others, order }
}

#[rustfmt::skip]
static PHRASES: [Phrase; 17] = [
    on_slots("match", Moment::Start, Set::Best, [
        "[Match|Never match] the pile with a card that you are sure of",
        "[Abbina|Non abbinare mai] allo scarto una carta che conosci",
    ]),
    on_slots("match unknown", Moment::Start, Set::Unknown, [
        "[Try|Never try] to match an unknown card",
        "[Tenta|Non tentare mai] di abbinare una carta ignota",
    ]),
    other("draw", Moment::Start, other::PASS, [
        "[Draw|Never draw] without trying a match",
        "[Pesca|Non pescare mai] senza tentare un abbinamento",
    ]),
    on_slots("replace highest", Moment::Play, Set::Best, [
        "[Replace|Never replace] your highest known card",
        "[Sostituisci|Non sostituire mai] la tua carta nota più alta",
    ]),
    on_slots("replace unknown", Moment::Play, Set::Unknown, [
        "[Replace|Never replace] an unknown card",
        "[Sostituisci|Non sostituire mai] una carta ignota",
    ]),
    on_slots("replace to limit", Moment::Play, Set::ToLimit, [
        "[Replace|Never replace] a card so that your total lands on the limit",
        "[Sostituisci|Non sostituire mai] una carta in modo da finire sul limite",
    ]),
    other("look", Moment::Play, other::LOOK, [
        "[Use|Never use] a 7 to look at a card of yours",
        "[Usa|Non usare mai] un 7 per guardare una tua carta",
    ]),
    other("spy", Moment::Play, other::SPY, [
        "[Use|Never use] a 6 to spy on a card of the opponent's",
        "[Usa|Non usare mai] un 6 per spiare una carta dell'avversario",
    ]),
    other("swap highest for lowest", Moment::Play, other::HIGHEST_FOR_LOWEST, [
        "[Use|Never use] an 8 to swap your highest known card for the opponent's lowest known one",
        "[Usa|Non usare mai] un 8 per scambiare la tua carta nota più alta con la più bassa nota dell'avversario",
    ]),
    other("swap highest for unknown", Moment::Play, other::HIGHEST_FOR_UNKNOWN, [
        "[Use|Never use] an 8 to swap your highest known card for an unknown one of the opponent's",
        "[Usa|Non usare mai] un 8 per scambiare la tua carta nota più alta con una ignota dell'avversario",
    ]),
    other("swap unknown for lowest", Moment::Play, other::UNKNOWN_FOR_LOWEST, [
        "[Use|Never use] an 8 to swap an unknown card for the opponent's lowest known one",
        "[Usa|Non usare mai] un 8 per scambiare una carta ignota con la più bassa nota dell'avversario",
    ]),
    other("swap unknown for unknown", Moment::Play, other::UNKNOWN_FOR_UNKNOWN, [
        "[Use|Never use] an 8 to swap an unknown card of yours for one of the opponent's",
        "[Usa|Non usare mai] un 8 per scambiare una tua carta ignota con una ignota dell'avversario",
    ]),
    other("discard", Moment::Play, other::PASS, [
        "[Throw|Never throw] the drawn card away (where the rules allow it)",
        "[Scarta|Non scartare mai] la carta pescata (dove le regole lo permettono)",
    ]),
    other("call", Moment::Finish, other::CALL, ["[Call|Never call] Cactus", "[Chiama|Non chiamare mai] Cactus"]),
    other("end", Moment::Finish, other::PASS, [
        "[End|Never end] the turn without a call",
        "[Passa|Non passare mai] il turno senza chiamare",
    ]),
    on_slots("replace", Moment::Play, Set::Filled, [
        "[Replace|Never replace] any card",
        "[Sostituisci una carta qualsiasi|Non sostituire mai una carta]",
    ]),
    other("swap", Moment::Play, other::SWAPS, [
        "[Use an 8 for any swap|Never use an 8 to swap]",
        "[Usa un 8 per uno scambio qualsiasi|Non usare mai un 8 per scambiare]",
    ]),
];

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words)
    }
}

impl Action for &'static Phrase {
    const MOMENTS: &[[&str; 2]] = &[
        ["Before you draw", "Prima di pescare"],
        ["With the drawn card", "Con la carta pescata"],
        ["At the end of your turn", "A fine turno"],
    ];
    const SYNONYMS: &[(&str, &str)] = &[("cactus", "call"), ("pass", "end")];

    fn all() -> Vec<Self> {
        PHRASES.iter().collect()
    }

    fn terms() -> Vec<Term> {
        let term = |phrase: Self| Term {
            part: if phrase.is_definite() {
                Self::MOMENTS[phrase.moment()]
            } else {
                ["Only after `never`", "Solo dopo `never`"]
            },
            words: phrase.words,
            meaning: phrase.order.map(|order| {
                let order = in_form(order, true);
                order[..1].to_lowercase() + &order[1..]
            }),
        };
        PHRASES.iter().map(term).collect()
    }

    fn spellings(self) -> Vec<String> {
        let others: &[&str] = match self.words {
            "look" => &["look 7"],
            "spy" => &["spy 6", "spy their"],
            "call" => &["call cactus"],
            "end" => &["end turn"],
            _ => &[],
        };
        let theirs = self.words.replace(" for ", " for their ");
        [self.words, &theirs].iter().chain(others).map(ToString::to_string).collect()
    }

    fn moment(self) -> usize {
        self.moment as usize
    }

    fn is_definite(self) -> bool {
        self.set != Set::Filled && self.others != other::SWAPS
    }

    fn pattern(self) -> Pattern {
        Pattern { sets: [self.set as usize; 3], others: self.others, rivals: None }
    }

    fn implies(self) -> Vec<(&'static str, RangeInclusive<i16>)> {
        let is = |value: u8| value.into()..=value.into();
        let among = |others: u8| self.others != 0 && self.others & !others == 0;
        let mut facts = match self.moment {
            Moment::Start => vec![("drawn", 0..=0), ("turn", 2..=i16::MAX)],
            Moment::Play if among(other::LOOK) => vec![("drawn", is(LOOK))],
            Moment::Play if among(other::SPY) => vec![("drawn", is(SPY))],
            Moment::Play if among(other::SWAPS) => vec![("drawn", is(SWAP))],
            Moment::Play => Vec::new(),
            // A round ends as soon as the answer to a call is played.
            Moment::Finish => vec![("drawn", 0..=0), ("called", 0..=0)],
        };
        if self.set == Set::Unknown || among(other::UNKNOWN_FOR_LOWEST | other::UNKNOWN_FOR_UNKNOWN) {
            facts.push(("unknown_cards", 1..=i16::MAX));
        }
        if among(other::HIGHEST_FOR_UNKNOWN | other::UNKNOWN_FOR_UNKNOWN) {
            facts.push(("their_unknown_cards", 1..=i16::MAX));
        }
        facts
    }

    fn covers(self, other: Self) -> bool {
        self == other || (self.moment == other.moment && self.moment != Moment::Play && self.set == Set::Nothing)
    }

    fn is_opposite_of(self, other: Self) -> bool {
        self != other && self.moment == other.moment && self.moment != Moment::Play
    }

    fn is_avoidable(self) -> bool {
        match self.moment {
            Moment::Start => self.set != Set::Nothing,
            Moment::Play => self.others & !other::PASS != 0,
            Moment::Finish => true,
        }
    }

    fn order(self) -> [String; 2] {
        self.order.map(String::from)
    }
}
