//! The moves of Cactus, and their notation.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use arrayvec::{ArrayString, ArrayVec};

use crate::cactus::Slot;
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

impl AsRef<str> for Move {
    /// The move's notation.
    #[inline]
    fn as_ref(&self) -> &str {
        /// For each verb, its notation with each slot or each two.
        static SPELLED: LazyLock<[Vec<String>; 6]> = LazyLock::new(|| {
            let with_one = |verb: &str| (1..=16).map(|slot| format!("{verb} {slot}")).collect::<Vec<_>>();
            let with_two = |verb| with_one(verb).iter().flat_map(|start| with_one(start)).collect();
            [
                with_two("peek"),
                with_one("match"),
                with_one("replace"),
                with_one("spy"),
                with_one("look"),
                with_two("swap"),
            ]
        });
        match self {
            Move::Peek(a, b) => &SPELLED[0][16 * a.index() + b.index()],
            Move::Match(slot) => &SPELLED[1][slot.index()],
            Move::Draw => "draw",
            Move::Replace(slot) => &SPELLED[2][slot.index()],
            Move::Spy(slot) => &SPELLED[3][slot.index()],
            Move::Look(slot) => &SPELLED[4][slot.index()],
            Move::Swap { own, theirs } => &SPELLED[5][16 * own.index() + theirs.index()],
            Move::Discard => "discard",
            Move::End => "end",
            Move::Cactus => "cactus",
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_ref())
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
        let mv = words.next().and_then(|verb| {
            let mut verb = ArrayString::<8>::from(verb).ok()?;
            verb.make_ascii_lowercase();
            let mut slots = ArrayVec::<Slot, 2>::new();
            for word in words {
                slots.try_push(Slot::new(word.parse().ok()?)?).ok()?;
            }
            Move::from_parts(&verb, &slots)
        });
        mv.ok_or_else(|| BadNotation::new(text, "a Cactus move (such as \"peek 1 2\", \"draw\" or \"replace 3\")"))
    }
}

serde_as_text!(Move);
