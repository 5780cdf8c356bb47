//! The moves of Cactus, and their notation.

use std::fmt;
use std::str::FromStr;

use super::Slot;
use crate::cards::BadNotation;
use crate::serde_as_text;

/// A Cactus move. It is written as in records: `peek 1 2`, `draw`, `swap 3 1`.
///
/// ```
/// use mazzo::cactus::{Move, Slot};
///
/// assert_eq!(Move::Replace(Slot::new(2).unwrap()).to_string(), "replace 2");
/// assert_eq!("draw".parse(), Ok(Move::Draw));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Look at two of one's own cards before the first turn, the lower slot first.
    Peek(Slot, Slot),
    /// Try to discard one's own card onto a top card of the same value.
    Match(Slot),
    /// Draw from the stock.
    Draw,
    /// Put the drawn card in place of one's own card.
    Replace(Slot),
    /// Discard a drawn 6 to look at the opponent's card.
    Spy(Slot),
    /// Discard a drawn 7 to look at one's own card.
    Look(Slot),
    /// Discard a drawn 8 to exchange two cards unseen.
    Swap {
        /// The mover's slot.
        own: Slot,
        /// The opponent's slot.
        theirs: Slot,
    },
    /// Throw the drawn card away, with an empty field or under the house rule.
    Discard,
    /// End the turn.
    End,
    /// End the turn with a call: the opponent has one last turn.
    Cactus,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Peek(a, b) => write!(f, "peek {a} {b}"),
            Move::Match(slot) => write!(f, "match {slot}"),
            Move::Draw => f.write_str("draw"),
            Move::Replace(slot) => write!(f, "replace {slot}"),
            Move::Spy(slot) => write!(f, "spy {slot}"),
            Move::Look(slot) => write!(f, "look {slot}"),
            Move::Swap { own, theirs } => write!(f, "swap {own} {theirs}"),
            Move::Discard => f.write_str("discard"),
            Move::End => f.write_str("end"),
            Move::Cactus => f.write_str("cactus"),
        }
    }
}

impl Move {
    /// The move that a lower-case verb and its slots spell.
    #[doc(hidden)]
    pub fn from_parts(verb: &str, slots: &[Slot]) -> Option<Move> {
        Some(match (verb, slots) {
            ("peek", &[a, b]) => Move::Peek(a, b),
            ("match", &[slot]) => Move::Match(slot),
            ("draw", []) => Move::Draw,
            ("replace", &[slot]) => Move::Replace(slot),
            ("spy", &[slot]) => Move::Spy(slot),
            ("look", &[slot]) => Move::Look(slot),
            ("swap", &[own, theirs]) => Move::Swap { own, theirs },
            ("discard", []) => Move::Discard,
            ("end", []) => Move::End,
            ("cactus", []) => Move::Cactus,
            _ => return None,
        })
    }
}

impl FromStr for Move {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Move, BadNotation> {
        let mut words = text.split_whitespace();
        let verb = words.next().unwrap_or_default().to_ascii_lowercase();
        let slots: Option<Vec<Slot>> = words.map(|word| Slot::new(word.parse().ok()?)).collect();
        let mv = slots.and_then(|slots| Move::from_parts(&verb, &slots));
        mv.ok_or_else(|| BadNotation::new(text, "a Cactus move (such as \"peek 1 2\", \"draw\" or \"replace 3\")"))
    }
}

serde_as_text!(Move);
