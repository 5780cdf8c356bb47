//! What a player's games say of their play: its accuracy over time, and their habits.

use engine::ai::HasBots;
use engine::game::Seat;
use engine::support::interval::Sample;
use serde::Serialize;

use super::summary::{Place, Summary};
use crate::lang::Lang;
use crate::protocol::PastGame;
use crate::scene::{Present, scale_in_words};

/// A trend takes so many games with an accuracy.
const FEWEST_GAMES: usize = 10;
/// A habit shows in at least three of the latest ten such games, and in one of the latest four.
const RECENT: usize = 10;
const RECURRING: usize = 3;
const LATEST: usize = 4;
const MOST_HABITS: usize = 3;
/// How far from the mean an accuracy that has not come up yet is taken to lie.
const REACH: f64 = 0.2;

#[derive(Serialize)]
pub struct Progress<'a> {
    /// The games won, drawn and lost.
    results: [usize; 3],
    /// Of the games that have one, the oldest first.
    accuracies: Vec<f64>,
    levels: [u8; 3],
    scale: [String; 2],
    trend: Option<Trend>,
    /// How many games the habits are from.
    recent: usize,
    habits: Vec<Habit<'a>>,
}

/// The mean accuracy in each half of the games.
#[derive(Serialize)]
struct Trend {
    before: f64,
    lately: f64,
    /// Whether they differ by more than chance would explain.
    clear: bool,
}

#[derive(Serialize)]
struct Habit<'a> {
    /// What to do, in English and in Italian.
    remedy: [&'static str; 2],
    games: usize,
    #[serde(skip)]
    cost: f64,
    /// The worst case.
    record: &'a str,
    seat: Seat,
    #[serde(flatten)]
    place: Place,
}

impl Progress<'_> {
    /// The games come oldest first.
    pub fn of<G: Present + HasBots>(games: &[(PastGame, Summary<G>)]) -> Progress<'_> {
        let count = |winner: fn(Seat) -> Option<Seat>| {
            games.iter().filter(|(it, _)| it.result.winner == winner(it.seat)).count()
        };
        let (rated, accuracies): (Vec<_>, Vec<_>) = games
            .iter()
            .filter_map(|game @ (past, summary)| Some((game, summary.verdict.accuracy[past.seat]?)))
            .unzip();
        let recent = Vec::from_iter(rated.into_iter().rev().take(RECENT));
        let habits =
            G::LEAKS.iter().zip(G::REMEDIES).filter_map(|(kind, &remedy)| Habit::among(&recent, kind[0], remedy?));
        let mut habits = Vec::from_iter(habits);
        habits.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        habits.truncate(MOST_HABITS);
        Progress {
            results: [count(Some), count(|_| None), count(|seat| Some(!seat))],
            levels: G::ACCURACY_OF_LEVELS,
            scale: Lang::ALL.map(scale_in_words::<G>),
            trend: (accuracies.len() >= FEWEST_GAMES).then(|| Trend::of(&accuracies)),
            accuracies,
            recent: recent.len(),
            habits,
        }
    }
}

impl Trend {
    fn of(accuracies: &[f64]) -> Trend {
        let sample = |half: &[f64]| {
            let count = half.len() as f64;
            let mean = half.iter().sum::<f64>() / count;
            // Few games understate their spread.
            let variance = half.iter().map(|accuracy| (accuracy - mean).powi(2)).sum::<f64>() / (count - 2.0);
            Sample { count, mean, variance, range: [0.0, 1.0], reach: Some(REACH) }
        };
        let [before, lately] = <[_; 2]>::from(accuracies.split_at(accuracies.len() / 2)).map(sample);
        let clear = (lately.mean - before.mean).abs() > before.margin().hypot(lately.margin());
        Trend { before: before.mean, lately: lately.mean, clear }
    }
}

impl<'a> Habit<'a> {
    /// A kind of mistake, if it is a habit in these games, the latest first.
    fn among<G: HasBots>(
        games: &[&'a (PastGame, Summary<G>)],
        kind: &str,
        remedy: [&'static str; 2],
    ) -> Option<Habit<'a>> {
        let case = |(age, (past, summary)): (usize, &&'a (PastGame, Summary<G>))| {
            let leak = summary.leaks.iter().find(|leak| leak.seat == past.seat && leak.kind[0] == kind)?;
            Some((age, past, leak))
        };
        let cases = Vec::from_iter(games.iter().enumerate().filter_map(case));
        let &(_, past, worst) = cases.iter().max_by(|one, other| one.2.worst.cost.total_cmp(&other.2.worst.cost))?;
        let cost = cases.iter().map(|(.., leak)| leak.cost).sum();
        let habit =
            Habit { remedy, games: cases.len(), cost, record: &past.record, seat: past.seat, place: worst.worst };
        (cases.len() >= RECURRING && cases[0].0 < LATEST).then_some(habit)
    }
}
