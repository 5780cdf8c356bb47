//! What one player's games add up to, in memory that does not grow with them.

use std::ops::AddAssign;

use super::report::{Example, Leak, Period, Player};
use crate::ai::HasBots;
use crate::interval::Sample;

/// The leak that comes after a game's own.
pub const FORFEITS: [&str; 2] =
    ["resigns or forfeits a game that is still open", "abbandona una partita ancora aperta"];
/// How many moves of each leak are kept, for the worst examples to be chosen from.
const CANDIDATES: usize = 8;
/// A trend has at most so many periods, of at least so many games.
const PERIODS: usize = 8;
const PERIOD_GAMES: u64 = 5;
/// How far from the mean a game that has not come up yet is taken to lie: in a score, and in a cost.
const SCORE_REACH: f64 = 0.5;
const COST_REACH: f64 = 0.25;
const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// The sums that give a mean over games and its interval. Games with the same deal share their luck, so they make one
/// trial together.
#[derive(Clone, Copy, Default)]
struct Moments {
    trials: f64,
    games: f64,
    sum: f64,
    /// Over the trials: their sums squared, their sums times their games, and their games squared.
    squares: f64,
    products: f64,
    sizes: f64,
}

impl Moments {
    fn add(&mut self, sum: f64, games: f64) {
        *self += Moments { trials: 1.0, games, sum, squares: sum * sum, products: sum * games, sizes: games * games };
    }

    fn figure(self, range: [f64; 2], reach: f64) -> (f64, [f64; 2]) {
        let mean = self.sum / self.games + 0.0;
        let spread = (self.squares - 2.0 * mean * self.products + mean * mean * self.sizes).max(0.0);
        let variance = spread * self.trials / (self.games * self.games);
        (mean, Sample { count: self.trials, mean, variance, range, reach: Some(reach) }.interval())
    }

    fn cost(self) -> (f64, [f64; 2]) {
        self.figure(UNBOUNDED, COST_REACH)
    }

    /// Without the luck, a few games' mean may lie beyond 0 or 1.
    fn adjusted(self) -> (f64, [f64; 2]) {
        self.figure(UNBOUNDED, SCORE_REACH)
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Moments) {
        self.trials += other.trials;
        self.games += other.games;
        self.sum += other.sum;
        self.squares += other.squares;
        self.products += other.products;
        self.sizes += other.sizes;
    }
}

/// A player's consecutive games with one deal.
#[derive(Default)]
struct Trial {
    deal: u64,
    games: f64,
    score: f64,
    luck: f64,
}

struct LeakAccount<G: HasBots> {
    times: u64,
    cost: Moments,
    /// Its cost in the present trial.
    open: f64,
    worst: Vec<Example<G>>,
}

pub struct Account<G: HasBots> {
    pub name: String,
    pub rules: G::Rules,
    trial: Trial,
    score: Moments,
    luck: Moments,
    adjusted: Moments,
    cost: Moments,
    leaks: Vec<LeakAccount<G>>,
    /// The score without the luck and the cost, period by period.
    periods: Vec<[Moments; 2]>,
    period_games: u64,
    pub has_trend: bool,
}

impl<G: HasBots> Account<G> {
    pub fn new(name: &str, rules: G::Rules) -> Account<G> {
        let leak = |_| LeakAccount { times: 0, cost: Moments::default(), open: 0.0, worst: Vec::new() };
        Account {
            name: name.into(),
            rules,
            trial: Trial::default(),
            score: Moments::default(),
            luck: Moments::default(),
            adjusted: Moments::default(),
            cost: Moments::default(),
            leaks: (0..=G::LEAKS.len()).map(leak).collect(),
            periods: Vec::new(),
            period_games: PERIOD_GAMES,
            has_trend: true,
        }
    }

    /// Begins a game, whose costs follow.
    pub fn add_game(&mut self, deal: u64, score: f64, luck: f64) {
        if deal != self.trial.deal {
            self.close_trial();
        }
        let Trial { games, score: scores, luck: lucks, .. } = self.trial;
        self.trial = Trial { deal, games: games + 1.0, score: scores + score, luck: lucks + luck };
    }

    /// `example` is called only if the move is among the most severe so far.
    pub fn add_cost(&mut self, leak: usize, cost: f64, severity: f64, example: impl FnOnce() -> Option<Example<G>>) {
        let account = &mut self.leaks[leak];
        account.times += 1;
        account.open += cost;
        let rank = account.worst.partition_point(|example| example.cost >= severity);
        if rank < CANDIDATES
            && let Some(example) = example()
        {
            account.worst.insert(rank, example);
            account.worst.truncate(CANDIDATES);
        }
    }

    fn close_trial(&mut self) {
        let Trial { games, score, luck, .. } = std::mem::take(&mut self.trial);
        if games == 0.0 {
            return;
        }
        let mut cost = 0.0;
        for leak in &mut self.leaks {
            cost += leak.open;
            leak.cost.add(std::mem::take(&mut leak.open), games);
        }
        self.score.add(score, games);
        self.luck.add(luck, games);
        self.adjusted.add(score - luck, games);
        self.cost.add(cost, games);

        if self.periods.last().is_none_or(|[period, _]| period.games >= self.period_games as f64) {
            self.begin_period();
        }
        let [adjusted, costs] = self.periods.last_mut().expect("a period has begun");
        adjusted.add(score - luck, games);
        costs.add(cost, games);
    }

    fn begin_period(&mut self) {
        if self.periods.len() == PERIODS {
            self.periods = self.periods.chunks(2).map(joined).collect();
            self.period_games *= 2;
        }
        self.periods.push(Default::default());
    }

    pub fn finish(mut self) -> Player<G> {
        self.close_trial();
        let kinds = G::LEAKS.iter().chain([&FORFEITS]);
        let mut leaks = Vec::new();
        for (LeakAccount { times, cost, worst, .. }, &[kind, kind_in_italian]) in self.leaks.into_iter().zip(kinds) {
            let (cost, cost_ci) = cost.cost();
            leaks.extend((times > 0).then_some(Leak { kind, kind_in_italian, times, cost, cost_ci, examples: worst }));
        }
        leaks.sort_by(|one, other| other.cost.total_cmp(&one.cost));

        // A last period that has only just begun would show little but noise.
        if let [.., before, last] = self.periods[..]
            && 2.0 * last[0].games < self.period_games as f64
        {
            self.periods.truncate(self.periods.len() - 2);
            self.periods.push(joined(&[before, last]));
        }
        let period = |&[adjusted, cost]: &[Moments; 2]| {
            let games = adjusted.games as u64;
            let (adjusted, adjusted_ci) = adjusted.adjusted();
            let (cost, cost_ci) = cost.cost();
            Period { games, adjusted, adjusted_ci, cost, cost_ci }
        };
        let trend = if self.has_trend { self.periods.iter().map(period).collect() } else { Vec::new() };

        // A trial may be a single game, which can go either way.
        let (score, score_ci) = self.score.figure([0.0, 1.0], self.score.trials / self.score.games);
        let (luck, luck_ci) = self.luck.figure(UNBOUNDED, SCORE_REACH);
        let (adjusted, adjusted_ci) = self.adjusted.adjusted();
        let (cost, cost_ci) = self.cost.cost();
        let games = self.score.games as u64;
        Player {
            name: self.name,
            rules: self.rules,
            games,
            score,
            score_ci,
            luck,
            luck_ci,
            adjusted,
            adjusted_ci,
            cost,
            cost_ci,
            leaks,
            trend,
        }
    }
}

fn joined(periods: &[[Moments; 2]]) -> [Moments; 2] {
    let mut all = [Moments::default(); 2];
    for [adjusted, cost] in periods {
        all[0] += *adjusted;
        all[1] += *cost;
    }
    all
}
