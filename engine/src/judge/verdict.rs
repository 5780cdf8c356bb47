//! What a player is told of one game: what decided it, how well it was played, and which moves mattered.

use serde::{Deserialize, Serialize};

use super::Rated;
use super::advice::rounded;
use crate::game::{BySeat, Game, Seat};

/// Luck, or a difference in mistakes, decides nothing unless it is worth this share of a win.
const TELLING: f64 = 0.1;

/// Its JSON is a stored format.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Verdict<G: Game> {
    /// What the cards added to seat 0's expected score, if both hands are known.
    pub(super) luck: Option<f64>,
    /// From 0 to 1, unless too few of a seat's choices mattered.
    pub accuracy: BySeat<Option<f64>>,
    /// The chance that a seat had left when it gave up.
    pub(super) given_up: BySeat<f64>,
    /// The costliest comes first.
    pub mistakes: Vec<Mistake<G>>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Mistake<G: Game> {
    /// Both count from 1.
    pub round: usize,
    pub ply: usize,
    pub seat: Seat,
    pub played: Rated<G>,
    pub best: Rated<G>,
}

/// Something that tipped a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Cards,
    /// Those of one player, beyond the other's.
    Mistakes,
    /// A player stopped while the game was open.
    GivingUp,
}

impl<G: Game> Mistake<G> {
    pub fn cost(&self) -> f64 {
        rounded(self.best.chance - self.played.chance)
    }
}

impl<G: Game> Verdict<G> {
    pub fn mistakes_of(&self, seat: Seat) -> impl Iterator<Item = &Mistake<G>> {
        self.mistakes.iter().filter(move |mistake| mistake.seat == seat)
    }

    /// The causes, the largest first, each with the seat that it favoured. It takes both hands to tell them.
    pub fn causes(&self) -> Option<Vec<(Cause, Seat)>> {
        let lost = |seat| self.mistakes_of(seat).map(Mistake::cost).sum::<f64>();
        let mut gains = [
            (Cause::Cards, self.luck?),
            (Cause::Mistakes, lost(Seat::One) - lost(Seat::Zero)),
            (Cause::GivingUp, self.given_up[Seat::One] - self.given_up[Seat::Zero]),
        ];
        gains.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
        let telling = gains.into_iter().filter(|(_, gain)| gain.abs() >= TELLING);
        Some(telling.map(|(cause, gain)| (cause, Seat::Zero.other_if(gain < 0.0))).collect())
    }

    /// The costliest mistake: the reader's own, if there is a reader who made one.
    pub fn turning_point(&self, reader: Option<Seat>) -> Option<&Mistake<G>> {
        reader.and_then(|seat| self.mistakes_of(seat).next()).or(self.mistakes.first())
    }
}
