//! What a player is told of one game: what decided it, how well it was played, and which moves mattered.

use serde::{Deserialize, Serialize};

use super::Rated;
use super::advice::rounded;
use crate::game::{BySeat, Game, Seat};

/// Luck, or a difference in mistakes, decides nothing unless it is worth this share of a win.
const TELLING: f64 = 0.1;
/// Mistakes cost little in a game that the cards have all but decided. They still get a word if the accuracies differ so much.
const OUTPLAYED: f64 = 0.15;

/// Its JSON is a stored format.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Verdict<G: Game> {
    /// What the cards added to seat 0's expected score, if both hands are known.
    pub(super) luck: Option<f64>,
    /// From 0 to 1, unless too few of a seat's choices mattered.
    pub accuracy: BySeat<Option<f64>>,
    /// What a seat's moves cost, and the chance that it had left if it gave up.
    pub(super) cost: BySeat<f64>,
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
        let mut gains = [
            (Cause::Cards, self.luck?),
            (Cause::Mistakes, self.gain_by_play()),
            (Cause::GivingUp, self.given_up[Seat::One] - self.given_up[Seat::Zero]),
        ];
        gains.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
        let telling = gains.into_iter().filter(|(_, gain)| gain.abs() >= TELLING);
        Some(telling.map(|(cause, gain)| (cause, Seat::Zero.other_if(gain < 0.0))).collect())
    }

    /// What seat 0 gained by making lesser mistakes than seat 1. A player who has made none is not blamed.
    fn gain_by_play(&self) -> f64 {
        let has_erred = |seat| self.mistakes_of(seat).next().is_some();
        // With too few choices for an accuracy, a player has simply erred or not.
        let accuracy = |seat| self.accuracy[seat].unwrap_or(f64::from(!has_erred(seat)));
        let (gain, lead) = (self.cost[Seat::One] - self.cost[Seat::Zero], accuracy(Seat::Zero) - accuracy(Seat::One));
        let gain = if gain.abs() < TELLING && lead.abs() >= OUTPLAYED { TELLING.copysign(lead) } else { gain };
        if has_erred(Seat::One.other_if(gain < 0.0)) { gain } else { 0.0 }
    }

    /// The costliest mistake: the reader's own, if there is a reader who made one.
    pub fn turning_point(&self, reader: Option<Seat>) -> Option<&Mistake<G>> {
        reader.and_then(|seat| self.mistakes_of(seat).next()).or(self.mistakes.first())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::briscola::Briscola;
    use crate::cards::Card;

    /// The causes of a game in which only seat 0 has made a mistake.
    fn causes(luck: f64, cost: [f64; 2], accuracy: [f64; 2]) -> Vec<(Cause, Seat)> {
        let [played, best] = [0.4, 0.5].map(|chance| Rated { mv: Card::ALL[0], chance, certain: false });
        let mistakes = vec![Mistake::<Briscola> { round: 1, ply: 1, seat: Seat::Zero, played, best }];
        let (cost, accuracy, given_up) = (BySeat(cost), BySeat(accuracy.map(Some)), BySeat([0.0; 2]));
        Verdict { luck: Some(luck), accuracy, cost, given_up, mistakes }.causes().unwrap()
    }

    #[test]
    fn the_larger_cause_comes_first_and_far_worse_play_always_gets_a_word() {
        let (cards, mistakes) = ((Cause::Cards, Seat::One), (Cause::Mistakes, Seat::One));
        assert_eq!(causes(-0.2, [0.4, 0.1], [0.6, 0.9]), [mistakes, cards]);
        assert_eq!(causes(-0.4, [0.3, 0.1], [0.6, 0.9]), [cards, mistakes]);
        assert_eq!(causes(-0.4, [0.15, 0.1], [0.3, 0.9]), [cards, mistakes]);
        assert_eq!(causes(-0.4, [0.15, 0.1], [0.85, 0.9]), [cards]);
        assert_eq!(causes(0.05, [0.1, 0.3], [0.9, 0.8]), []);
    }
}
