//! What one player's games add up to. Only the trend depends on their order.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::support::interval::Sample;

/// How many mistakes of each kind are kept as examples.
const EXAMPLES: usize = 3;
/// A period of a trend has at least so many games.
const PERIOD_GAMES: usize = 5;
/// How far from the mean a game that has not come up yet is taken to lie: in a score, and in a cost.
const SCORE_REACH: f64 = 0.5;
const COST_REACH: f64 = 0.25;
const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// One seat of one game.
#[derive(Clone, Copy, Default)]
pub(super) struct Played {
    /// Games with the same deal share their luck, so they count as one draw together.
    pub deal: u64,
    /// With the seat, it orders the games of a deal.
    pub id: u64,
    pub seat: usize,
    /// It orders the games in time.
    pub nth: u64,
    pub score: f64,
    pub luck: f64,
}

/// A choice that differed from the reference's.
pub(super) struct Slip<'a, E> {
    /// In English and in Italian.
    pub kind: [&'a str; 2],
    /// The value of the fact by which the costs are split.
    pub fact: i16,
    pub cost: f64,
    pub severity: f64,
    pub example: Option<E>,
}

/// An example's severity, and its game's `id` to break a tie.
type Rank = (f64, u64);

struct Line {
    played: Played,
    /// Each slip's place among the leaks, its fact and its cost.
    costs: Box<[(u16, i16, f64)]>,
}

pub(super) struct Account<E> {
    lines: Vec<Line>,
    /// Each with the ranks of its examples.
    leaks: Vec<(Leak<E>, Vec<Rank>)>,
    /// How many choices had each value of the fact.
    choices: BTreeMap<i16, u64>,
}

/// Shares of a win for one game, with 95 % intervals.
#[derive(Serialize)]
pub struct Figures<E> {
    pub games: u64,
    pub score: f64,
    pub score_ci: [f64; 2],
    pub luck: f64,
    pub luck_ci: [f64; 2],
    /// The score less the luck, but no less than 0 and no more than 1.
    pub adjusted: f64,
    pub adjusted_ci: [f64; 2],
    pub cost: f64,
    pub cost_ci: [f64; 2],
    /// The costliest comes first.
    pub leaks: Vec<Leak<E>>,
    /// From the first games to the latest.
    pub trend: Vec<Period>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<Split>,
}

/// The part of a player's cost that comes from one kind of decision.
#[derive(Serialize)]
pub struct Leak<E> {
    pub kind: String,
    pub kind_in_italian: String,
    pub times: u64,
    pub cost: f64,
    pub cost_ci: [f64; 2],
    /// The worst comes first.
    pub examples: Vec<E>,
}

/// The part that comes from the choices with one value of a fact.
#[derive(Serialize)]
pub struct Split {
    pub value: i16,
    pub choices: u64,
    pub cost: f64,
    pub cost_ci: [f64; 2],
}

/// Some consecutive games.
#[derive(Serialize)]
pub struct Period {
    pub games: u64,
    pub adjusted: f64,
    pub adjusted_ci: [f64; 2],
    pub cost: f64,
    pub cost_ci: [f64; 2],
}

impl<E> Default for Account<E> {
    fn default() -> Account<E> {
        Account { lines: Vec::new(), leaks: Vec::new(), choices: BTreeMap::new() }
    }
}

impl<E> Account<E> {
    pub(super) fn add<'a>(&mut self, played: Played, slips: impl IntoIterator<Item = Slip<'a, E>>) {
        let costs = slips.into_iter().map(|slip| {
            let place = self.place_of(slip.kind);
            let (leak, ranks) = &mut self.leaks[place];
            leak.times += 1;
            if let Some(example) = slip.example {
                let rank = ranks.partition_point(|&rank| rank >= (slip.severity, played.id));
                ranks.insert(rank, (slip.severity, played.id));
                leak.examples.insert(rank, example);
                ranks.truncate(EXAMPLES);
                leak.examples.truncate(EXAMPLES);
            }
            (place as u16, slip.fact, slip.cost)
        });
        let line = Line { played, costs: costs.collect() };
        self.lines.push(line);
    }

    /// Counts a choice with this value of the fact, whether or not it was a mistake.
    pub(super) fn count_choice(&mut self, fact: i16) {
        *self.choices.entry(fact).or_default() += 1;
    }

    fn place_of(&mut self, kind: [&str; 2]) -> usize {
        self.leaks.iter().position(|(leak, _)| leak.kind == kind[0]).unwrap_or_else(|| {
            let [kind, kind_in_italian] = kind.map(String::from);
            let leak = Leak { kind, kind_in_italian, times: 0, cost: 0.0, cost_ci: [0.0; 2], examples: Vec::new() };
            self.leaks.push((leak, Vec::new()));
            self.leaks.len() - 1
        })
    }

    /// The figures of at least one game. The trend has at most so many periods.
    pub(super) fn figures(mut self, periods: usize) -> Figures<E> {
        self.lines.sort_by_key(|line| line.played.nth);
        let count = self.lines.len();
        let periods = periods.min((count / PERIOD_GAMES).max(1));
        let period = |at: usize| Games::new(&self.lines[at * count / periods..(at + 1) * count / periods]).period();
        let trend = (0..periods).map(period).collect();

        let all = Games::new(&self.lines);
        let costed = |(place, (leak, _))| {
            let (cost, cost_ci) = all.cost(|leak, _| leak == place);
            Leak { cost, cost_ci, ..leak }
        };
        let mut leaks: Vec<Leak<E>> = (0..).zip(self.leaks).map(costed).collect();
        leaks.sort_unstable_by(|one, other| other.cost.total_cmp(&one.cost).then(one.kind.cmp(&other.kind)));
        let split = |(value, choices)| {
            let (cost, cost_ci) = all.cost(|_, fact| fact == value);
            Split { value, choices, cost, cost_ci }
        };
        let by = self.choices.into_iter().map(split).collect();

        // A deal that is played from only one seat can go either way.
        let is_duplicate = |deal: &[&Line]| deal.iter().any(|line| line.played.seat != deal[0].played.seat);
        let reach = if all.deals().all(is_duplicate) { SCORE_REACH } else { 1.0 };
        let (score, score_ci) = all.mean(|line| line.played.score, [0.0, 1.0], reach);
        let (luck, luck_ci) = all.mean(|line| line.played.luck, UNBOUNDED, SCORE_REACH);
        let Period { games, adjusted, adjusted_ci, cost, cost_ci } = all.period();
        Figures { games, score, score_ci, luck, luck_ci, adjusted, adjusted_ci, cost, cost_ci, leaks, trend, by }
    }
}

/// Some games in the order of their deals, so that their sums do not depend on the order in which they came.
struct Games<'a>(Vec<&'a Line>);

impl<'a> Games<'a> {
    fn new(lines: &'a [Line]) -> Games<'a> {
        let mut lines = Vec::from_iter(lines);
        lines.sort_unstable_by_key(|line| (line.played.deal, line.played.id, line.played.seat));
        Games(lines)
    }

    fn deals(&self) -> impl Iterator<Item = &[&'a Line]> {
        self.0.chunk_by(|one, other| one.played.deal == other.played.deal)
    }

    fn period(&self) -> Period {
        let (adjusted, adjusted_ci) = self.mean(|line| line.played.score - line.played.luck, [0.0, 1.0], SCORE_REACH);
        let (cost, cost_ci) = self.cost(|_, _| true);
        Period { games: self.0.len() as u64, adjusted, adjusted_ci, cost, cost_ci }
    }

    /// The cost of the slips that are wanted for their leak and their fact.
    fn cost(&self, is_wanted: impl Fn(u16, i16) -> bool) -> (f64, [f64; 2]) {
        let cost = |line: &Line| line.costs.iter().filter(|it| is_wanted(it.0, it.1)).map(|it| it.2).sum();
        let sample = self.sample(cost, UNBOUNDED, COST_REACH);
        // Few deals understate their spread. This makes up for it much as Student's t does.
        let widening = (sample.count + 2.0) / (sample.count - 2.0).max(1.0);
        (sample.mean, Sample { variance: widening * sample.variance, ..sample }.interval())
    }

    /// The mean of a figure whose truth lies in a range, and its interval.
    fn mean(&self, figure: impl Fn(&Line) -> f64, range: [f64; 2], reach: f64) -> (f64, [f64; 2]) {
        let sample = self.sample(figure, range, reach);
        (sample.mean, sample.interval())
    }

    fn sample(&self, figure: impl Fn(&Line) -> f64, range: [f64; 2], reach: f64) -> Sample {
        let sum = |deal: &[&Line]| (deal.iter().map(|line| figure(line)).sum::<f64>(), deal.len() as f64);
        let deals: Vec<(f64, f64)> = self.deals().map(sum).collect();
        let [count, games] = [deals.len(), self.0.len()].map(|count| count as f64);
        let mean = deals.iter().map(|(sum, _)| sum).sum::<f64>() / games + 0.0;
        let spread: f64 = deals.iter().map(|(sum, games)| (sum - mean * games).powi(2)).sum();
        // Without the luck, a few games' mean may lie beyond the range.
        let mean = mean.clamp(range[0], range[1]);
        Sample { count, mean, variance: spread * count / (games * games), range, reach: Some(reach) }
    }
}
