//! A recorded game with advice on each move, from the mover's own knowledge.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::advice::rounded;
use super::luck::Stroke;
use super::rows::{Choice, Judge, Method, Row, work};
use super::{Account, Figures, Leak, Luck, Played, Slip};
use crate::ai::{BadBot, Entrant, HasBots, policy};
use crate::game::{BySeat, Record, Seat};

/// A smaller cost is not worth naming.
const LEAST_COST: f64 = 0.02;
/// While a game is open, no chance is so near to 0 or 1 that it would be shown as 0 or 100 %.
const LEAST_CHANCE: f64 = 0.01;
const COSTLIEST: usize = 3;

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Analysis<G: HasBots> {
    format: u32,
    pub moves: Vec<Judged<G>>,
    /// Places in `moves`: each seat's worst few, the worst first.
    pub costliest: Vec<usize>,
    /// What the cards of the judged rounds added to each seat's expected score.
    pub luck: BySeat<f64>,
    /// The deals and moves that it came with.
    pub strokes: Vec<Stroke>,
    /// The sum of each seat's costs, with that of giving up.
    pub cost: BySeat<f64>,
    #[serde(skip)]
    pub leaks: BySeat<Vec<Leak<Place>>>,
}

/// Where in a game a mistake was made, and what it cost.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    pub round: usize,
    pub ply: usize,
    pub cost: f64,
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
    /// The mover's expected score after the move, a draw counting half.
    pub chance: f64,
    /// The move with the best chance.
    pub best: G::Move,
    /// The move of the bot `policy`. It is chosen without these figures, so their errors do not add up against a player.
    pub reference: G::Move,
    /// How much more that move would have scored.
    pub cost: f64,
    pub cost_ci: [f64; 2],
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
        let (reference, work) = (Entrant::from(policy::<G>()), work(record));
        let mut choices =
            Choice::all_in(record).into_iter().filter(|choice| rounds.contains(&choice.round())).peekable();
        let mut rows = Vec::new();
        let mut done = 0;
        while choices.peek().is_some() && go_on(done) {
            // Moves differ in length, so each thread gets several.
            let batch: Vec<_> = choices.by_ref().take(4 * rayon::current_num_threads()).collect();
            done = batch.len() as u64;
            let judge = |choice| Judge::new(&reference, 1)?.row(choice, Method::Advised, work);
            rows.extend(batch.into_par_iter().map(judge).collect::<Result<Vec<_>, _>>()?);
        }
        let moves: Vec<_> = rows.iter().filter_map(Judged::of).collect();

        let is_costly = |&at: &usize| moves[at].cost >= LEAST_COST && moves[at].cost_ci[0] > 0.0;
        let mut costliest: Vec<usize> = (0..moves.len()).filter(is_costly).collect();
        costliest.sort_by(|&one, &other| moves[other].cost.total_cmp(&moves[one].cost));
        let mut named = BySeat([0; 2]);
        costliest.retain(|&at| {
            named[moves[at].seat] += 1;
            named[moves[at].seat] <= COSTLIEST
        });
        let mut strokes = Luck::new()?.strokes(record);
        strokes.retain(|stroke| rounds.contains(&stroke.round));
        let luck: f64 = strokes.iter().map(|stroke| stroke.luck).sum();
        strokes.iter_mut().for_each(|stroke| stroke.luck = rounded(stroke.luck));
        let figures = BySeat::from_fn(|seat| add_up(&rows, seat));
        let cost = BySeat::from_fn(|seat| rounded(figures[seat].cost));
        let leaks = figures.map(|figures| figures.leaks);
        Ok(Analysis { format: 1, moves, costliest, luck: BySeat([luck, -luck]).map(rounded), strokes, cost, leaks })
    }
}

fn add_up<G: HasBots>(rows: &[Row<G>], seat: Seat) -> Figures<Place> {
    let slip = |&Row { ref choice, leak, cost, severity, .. }: &Row<G>| {
        // Giving up is shown at the last step before it.
        let ply = choice.ply.saturating_sub(choice.played.is_none().into());
        Some(Slip {
            kind: leak?,
            fact: 0,
            times: 1,
            cost,
            severity,
            example: Some(Place { round: choice.round(), ply, cost }),
        })
    };
    let mut account = Account::default();
    account.add(Played::default(), rows.iter().filter(|row| row.choice.seat == seat).filter_map(slip));
    account.figures(0)
}

impl<G: HasBots> Judged<G> {
    fn of(row: &Row<G>) -> Option<Judged<G>> {
        let &Row { choice: Choice { ply, seat, played, settled, .. }, reference, cost, cost_ci, .. } = row;
        let (mv, reference, tried) = (played?, reference?, row.tried.as_ref()?);
        let open = || tried.chance(mv).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
        let chance = settled.map_or_else(open, |outcome| outcome.score(seat));
        Some(Judged {
            round: row.choice.round(),
            ply,
            seat,
            mv,
            chance,
            best: tried.ranked()[0],
            reference,
            cost,
            cost_ci,
        })
    }
}
