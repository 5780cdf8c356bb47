//! What a game provides so that it can be played by tips.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

use super::{Moves, Pattern};
use crate::game::{Bot, Fact, Game};

/// A word or a phrase of tips.
pub struct Term {
    /// The part of a tip that it is, in English and in Italian, as is its meaning.
    pub part: [&'static str; 2],
    pub words: &'static str,
    pub meaning: [String; 2],
}

/// A move in a card player's words. It is displayed as a tip writes it.
pub trait Action: Copy + Debug + Display + Eq + Send + Sync {
    /// A heading for each kind of choice that the game has, in English and in Italian.
    const MOMENTS: &[[&str; 2]];

    /// Words that people type, each with the one that it stands for.
    const SYNONYMS: &[(&str, &str)];

    fn all() -> Vec<Self>;

    /// The words that all of them are made of.
    fn terms() -> Vec<Term>;

    /// The ways to write it. Where "their" may stand, "your" may not.
    fn spellings(self) -> Vec<String>;

    /// The kind of choice at which it can be made.
    fn moment(self) -> usize;

    /// Whether it says which move to make. If not, it can only follow `never`.
    fn is_definite(self) -> bool;

    fn pattern(self) -> Pattern;

    /// Whether any position has such a move.
    fn exists(self) -> bool {
        true
    }

    /// What is true of some facts wherever it has a move.
    fn implies(self) -> Vec<(&'static str, RangeInclusive<i16>)>;

    /// Whether it has a move wherever the other has one.
    fn covers(self, other: Self) -> bool;

    /// Whether a position's moves are just this one and the other.
    fn is_opposite_of(self, _other: Self) -> bool {
        false
    }

    /// Whether there is always some other move, so that `never` surely takes it away.
    fn is_avoidable(self) -> bool {
        false
    }

    /// As an order, in English and in Italian. `[one|other]` stands for the first form, or after `never` the second.
    fn order(self) -> [String; 2];
}

/// A game with a vocabulary for tips.
pub trait TakesTips: Game {
    type Action: Action;
    /// A set of moves, as the scalar engine holds it.
    type Moves: Moves;
    type Sets: AsRef<[Self::Moves]> + Copy + Send + Sync;
    /// The bot beneath tips that have no base. It also makes the move that a tip tells.
    type Plain: Bot<Self> + Clone + Default + Sync;

    /// How it plays, in English and in Italian.
    const PLAIN: [&'static str; 2];
    /// A tip to show a newcomer.
    const EXAMPLE: &'static str;
    /// What tips, a review and the rows of decisions can say of a position.
    const FACTS: &'static [Fact<Self>];

    /// The facts that these rules leave only one value, each with that value.
    fn fixed_facts(_rules: Self::Rules) -> &'static [(&'static str, i16)] {
        &[]
    }

    /// The kind of choice that is due, if tips can speak of it.
    fn moment(view: Self::View<'_>) -> Option<usize>;

    /// The sets that a [`Pattern`] names. The first has every legal move.
    fn sets(view: Self::View<'_>, moment: usize) -> Self::Sets;

    /// The view in which only these moves are legal.
    fn with_only(view: Self::View<'_>, moves: Self::Moves) -> Self::View<'_>;

    /// The view with all that a forgetful bot has lost of it.
    fn recalled(view: Self::View<'_>) -> Self::View<'_> {
        view
    }
}
