//! A recorded game with advice on each move, from the mover's own knowledge.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Serialize;

use super::advice::rounded;
use super::luck::Stroke;
use super::panel::Panel;
use super::rows::{Choice, Judge, Method, Row, work};
use super::{Advice, Luck, Mistake, Prospect, Verdict};
use crate::ai::{BadBot, HasBots, policy};
use crate::game::{BySeat, Record, Seat};

/// Between the parts of an analysis, a server lets its bots and other analyses have their turn.
const PART_TIME: Duration = Duration::from_millis(100);
const COSTLIEST: usize = 3;
/// For accuracy, no move can lose more than this, so that one move does not outweigh a whole game.
const MOST_AT_STAKE: f64 = 0.15;
/// A choice matters if some move would cost this much, and an accuracy takes so many such choices.
const LEAST_AT_STAKE: f64 = 0.02;
const FEWEST_CHOICES: usize = 2;

/// A seat whose hands are not all known is not judged, and then nothing can be said of the luck.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Analysis<G: HasBots> {
    format: u32,
    pub moves: Vec<Judged<G>>,
    accuracy: BySeat<Option<f64>>,
    /// Places in `moves`, the costliest first: each seat's mistakes, and the first few of both.
    mistakes: BySeat<Vec<usize>>,
    costliest: Vec<usize>,
    /// What the cards of the judged moves added to each seat's expected score.
    pub luck: BySeat<Option<f64>>,
    /// The deals and moves that it came with.
    pub strokes: Vec<Stroke>,
    /// The sum of each seat's costs, with that of giving up.
    pub cost: BySeat<Option<f64>>,
    #[serde(skip)]
    pub verdict: Verdict<G>,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Judged<G: HasBots> {
    /// Both count from 1.
    pub round: usize,
    pub ply: usize,
    pub seat: Seat,
    #[serde(rename = "move")]
    pub mv: G::Move,
    /// Unless the move is not judged.
    #[serde(flatten)]
    pub worth: Option<Worth<G>>,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Worth<G: HasBots> {
    /// The mover's expected score after the move, a draw counting half.
    pub chance: f64,
    pub certain: bool,
    best: G::Move,
    /// The move of the bot `policy`.
    reference: G::Move,
    /// How much more the best move would have scored.
    cost: f64,
    cost_ci: [f64; 2],
    #[serde(skip)]
    pub advice: Advice<G>,
    /// What kind of mistake it would be, in English and in Italian.
    #[serde(skip)]
    pub leak: Option<[&'static str; 2]>,
    #[serde(skip)]
    is_routine: bool,
}

impl<G: HasBots> Analysis<G> {
    /// Judges the moves of some rounds, which count from 1, on all threads. The same record always gives the same
    /// figures. `go_on` is told whenever some more moves are done, and after a no the analysis is incomplete.
    #[inline(never)]
    pub fn of(
        record: &Record<G>,
        rounds: RangeInclusive<usize>,
        go_on: &dyn Fn(u64) -> bool,
    ) -> Result<Analysis<G>, BadBot> {
        let (panel, work, start) = (Panel::new(&policy::<G>().into(), 1), work(record), record.retried_after());
        let mut choices = Choice::all_in(record);
        choices.retain(|choice| rounds.contains(&choice.round()));
        let mut moves = Vec::from_iter(choices.iter().filter_map(Judged::unrated));
        let is_judged = |it: &Choice<G>| record.knows_hands_of(it.seat) && (it.round(), it.ply) > start;
        let mut choices = Vec::from_iter(choices.into_iter().enumerate().filter(|(_, it)| is_judged(it))).into_iter();
        let (mut done, mut given_up) = (0, BySeat([0.0; 2]));
        while choices.len() > 0 && go_on(done) {
            let row = |judge: &mut Judge<G>, (at, choice)| Ok((at, judge.row(choice, Method::Advised, work)?));
            let rows = panel.work_for(PART_TIME, &mut choices, row)?;
            done = rows.len() as u64;
            for (at, row) in rows {
                match moves.get_mut(at) {
                    Some(judged) => judged.worth = Worth::of(row),
                    None => given_up[row.choice.seat] = row.cost,
                }
            }
        }
        let is_whole = Seat::ALL.into_iter().all(|seat| record.knows_hands_of(seat));
        let mut strokes = if is_whole { Luck::new()?.strokes(record) } else { Vec::new() };
        strokes.retain(|stroke| rounds.contains(&stroke.round) && (stroke.round, stroke.ply) > start);
        let luck = is_whole.then(|| rounded(strokes.iter().map(|stroke| stroke.luck).sum()));
        strokes.iter_mut().for_each(|stroke| stroke.luck = rounded(stroke.luck));

        let mut faults = Vec::from_iter((0..).zip(&moves).filter_map(|(at, judged)| Some((at, judged.mistake()?))));
        faults.sort_by(|(_, one), (_, other)| other.cost().total_cmp(&one.cost()));
        let mistakes =
            BySeat::from_fn(|seat| Vec::from_iter(faults.iter().filter(|(_, it)| it.seat == seat).map(|&(at, _)| at)));
        let is_costliest = |at: &usize| mistakes[moves[*at].seat].iter().take(COSTLIEST).any(|other| other == at);
        let costliest = faults.iter().map(|&(at, _)| at).filter(is_costliest).collect();
        let of_seat = |seat| moves.iter().filter(move |judged| judged.seat == seat);
        let accuracy = BySeat::from_fn(|seat| accuracy(of_seat(seat)));
        let costs = |seat| of_seat(seat).filter_map(|it| it.worth.as_ref()).map(|it| it.cost);
        let cost = BySeat::from_fn(|seat| rounded(costs(seat).sum()));
        let verdict =
            Verdict { luck, accuracy, cost, given_up, mistakes: faults.into_iter().map(|(_, it)| it).collect() };
        let cost = BySeat::from_fn(|seat| record.knows_hands_of(seat).then(|| rounded(cost[seat] + given_up[seat])));
        let luck = BySeat([luck, luck.map(|luck| rounded(-luck))]);
        Ok(Analysis { format: 1, moves, accuracy, mistakes, costliest, luck, strokes, cost, verdict })
    }
}

/// Of all that a player's choices could have lost, the share that they kept.
fn accuracy<'a, G: HasBots>(moves: impl Iterator<Item = &'a Judged<G>>) -> Option<f64> {
    let at_stake = |judged: &Judged<G>| {
        let worth = judged.worth.as_ref().filter(|worth| !worth.is_routine)?;
        let worst = worth.advice.moves.last()?.cost;
        (worst >= LEAST_AT_STAKE).then(|| (worth.cost.min(MOST_AT_STAKE), worst.min(MOST_AT_STAKE)))
    };
    let (lost, at_stake): (Vec<f64>, Vec<f64>) = moves.filter_map(at_stake).unzip();
    (lost.len() >= FEWEST_CHOICES).then(|| rounded(1.0 - lost.iter().sum::<f64>() / at_stake.iter().sum::<f64>()))
}

impl<G: HasBots> Judged<G> {
    fn unrated(choice: &Choice<G>) -> Option<Judged<G>> {
        Some(Judged { round: choice.round(), ply: choice.ply, seat: choice.seat, mv: choice.played?, worth: None })
    }

    pub fn mistake(&self) -> Option<Mistake<G>> {
        let Judged { round, ply, seat, mv, .. } = *self;
        let advice = &self.worth.as_ref()?.advice;
        let played = Some(advice.of(mv)).filter(|played| played.is_mistake())?;
        Some(Mistake { round, ply, seat, played: played.rated(), best: advice.moves[0].rated() })
    }
}

impl<G: HasBots> Worth<G> {
    fn of(Row { choice, reference, leak, cost, cost_ci, advice, .. }: Row<G>) -> Option<Worth<G>> {
        let (played, reference, advice) = (choice.played?, reference?, advice?);
        let own @ &Prospect { chance, certain, .. } = advice.of(played);
        let is_routine = G::is_routine(choice.view(), played) && !own.is_mistake();
        Some(Worth { chance, certain, best: advice.moves[0].mv, reference, cost, cost_ci, advice, leak, is_routine })
    }
}
