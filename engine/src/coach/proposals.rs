//! The tips that would have gained most in some positions.

use std::ops::{Add, RangeInclusive, Sub};

use super::study::{MOST_FACTS, Position, origin};
use crate::ai::HasBots;
use crate::tips::{Action, Comparison, Condition, Deviation, Moves, Number, Tip};

pub(super) const MOST_CONDITIONS: usize = 3;
/// How many lists of conditions are followed up for each move.
const BEAM: usize = 3;
/// A sum counts for so many standard errors less, since the best of many is flattered.
const DOUBT: f64 = 1.5;
/// After the facts comes how many of the present tips did not fit, which tells where in the list a new one may go.
const PASSED: usize = MOST_FACTS;

pub(super) struct Proposal<G: HasBots> {
    pub tip: Tip<G>,
    /// How many of the present tips for its moment come before it.
    pub place: usize,
    pub merit: f64,
}

/// The positions of one moment.
pub(super) struct Positions<G: HasBots> {
    all: Vec<(Position<G>, u8)>,
}

type Columns = [u8; MOST_FACTS + 1];

impl<G: HasBots> Positions<G> {
    /// Sorts positions by their moments, in a game that was played by these tips.
    pub(super) fn by_moment(positions: impl Iterator<Item = Position<G>>, tips: &[Tip<G>]) -> Vec<Positions<G>> {
        let mut moments = Vec::from_iter(G::Action::MOMENTS.iter().map(|_| Positions { all: Vec::new() }));
        let tips = Vec::from_iter(tips.iter().map(|tip| (tip, tip.action.moment(), tip.action.pattern())));
        for position in positions {
            let sets = position.sets.as_ref();
            let value = |fact: usize| i16::from(position.facts[fact]) + origin(&G::FACTS[fact]);
            let of_moment = tips.iter().filter(|(_, moment, _)| *moment == position.moment);
            let passed =
                of_moment.take_while(|(tip, _, pattern)| pattern.moves(sets, sets[0]).is_none() || !tip.holds(value));
            let passed = passed.count() as u8;
            moments[position.moment].all.push((position, passed));
        }
        moments
    }

    /// The best tip for one move. `charge` is what a condition must add to the gains, to be worth remembering.
    pub(super) fn propose(&self, action: G::Action, deviations: &[Deviation], charge: f64) -> Option<Proposal<G>> {
        let cases = self.cases(action, deviations);
        let whole = cases.iter().fold(Sum::default(), |sum, &(_, gain)| sum + Sum::of(gain));
        let mut best = Region { bounds: Vec::new(), merit: whole.merit() };
        let mut beam = vec![best.clone()];
        while !beam.is_empty() {
            beam = beam.iter().flat_map(|region| region.narrower::<G>(&cases, charge)).collect();
            beam.sort_by(|one, other| other.merit.total_cmp(&one.merit));
            beam.dedup_by(|one, other| one.merit == other.merit);
            beam.truncate(BEAM);
            best = beam.first().filter(|first| first.merit > best.merit).cloned().unwrap_or(best);
        }
        // Of two moves that come to the same, the one with fewer words is better.
        let merit = best.merit - 0.25 * charge * action.to_string().split(' ').count() as f64;
        let place = best.bounds.iter().find(|(column, _)| *column == PASSED).map_or(0, |(_, range)| *range.start());
        let tip = Tip { never: false, action, conditions: best.conditions::<G>() };
        (merit > 0.0).then_some(Proposal { tip, place: place.into(), merit })
    }

    /// Where the move would have made a difference, and how much.
    fn cases(&self, action: G::Action, deviations: &[Deviation]) -> Vec<(Columns, i8)> {
        let pattern = action.pattern();
        let deviations =
            Vec::from_iter(deviations.iter().enumerate().filter(|(_, it)| it.moments.contains(&action.moment())));
        let case = |(position, passed): &(Position<G>, u8)| {
            let sets = position.sets.as_ref();
            let moves = Some(pattern.moves(sets, sets[0])).filter(|moves| !moves.is_none())?;
            let (place, _) = deviations.iter().find(|(_, it)| !it.pattern.moves(sets, moves).is_none())?;
            let mut columns = [*passed; MOST_FACTS + 1];
            columns[..MOST_FACTS].copy_from_slice(&position.facts);
            Some((columns, position.gains[*place])).filter(|&(_, gain)| gain != 0)
        };
        self.all.iter().filter_map(case).collect()
    }
}

#[derive(Clone, Copy, Default)]
struct Sum {
    gains: i64,
    squares: i64,
}

impl Sum {
    fn of(gain: i8) -> Sum {
        Sum { gains: gain.into(), squares: i64::from(gain).pow(2) }
    }

    fn merit(self) -> f64 {
        self.gains as f64 - DOUBT * (self.squares as f64).sqrt()
    }
}

impl Add for Sum {
    type Output = Sum;

    fn add(self, other: Sum) -> Sum {
        Sum { gains: self.gains + other.gains, squares: self.squares + other.squares }
    }
}

impl Sub for Sum {
    type Output = Sum;

    fn sub(self, other: Sum) -> Sum {
        Sum { gains: self.gains - other.gains, squares: self.squares - other.squares }
    }
}

/// The cases whose columns lie in some ranges.
#[derive(Clone)]
struct Region {
    bounds: Vec<(usize, RangeInclusive<u8>)>,
    merit: f64,
}

impl Region {
    /// For each column, the best region with one more bound on it, if that is better than this one.
    fn narrower<G: HasBots>(&self, cases: &[(Columns, i8)], charge: f64) -> Vec<Region> {
        let conditions = self.bounds.iter().filter(|(column, _)| *column != PASSED).count();
        let facts = 0..if conditions < MOST_CONDITIONS { G::FACTS.len() } else { 0 };
        let columns = Vec::from_iter(facts.chain((conditions == self.bounds.len()).then_some(PASSED)));
        let mut histograms = vec![[Sum::default(); 256]; columns.len()];
        for (case, gain) in
            cases.iter().filter(|(case, _)| self.bounds.iter().all(|(at, range)| range.contains(&case[*at])))
        {
            for (histogram, &column) in histograms.iter_mut().zip(&columns) {
                let sum = &mut histogram[usize::from(case[column])];
                *sum = *sum + Sum::of(*gain);
            }
        }
        let narrowed = |(&column, histogram)| {
            let (range, sum) = best_range(histogram, column == PASSED)?;
            let merit = sum.merit() - charge * (conditions + usize::from(column != PASSED)) as f64;
            (merit > self.merit).then(|| Region { bounds: [&self.bounds[..], &[(column, range)]].concat(), merit })
        };
        columns.iter().zip(&histograms).filter_map(narrowed).collect()
    }

    fn conditions<G: HasBots>(&self) -> Vec<Condition> {
        let condition = |&(fact, ref range): &(usize, RangeInclusive<u8>)| {
            let (comparison, byte) = match (*range.start(), *range.end()) {
                (low, high) if low == high => (Comparison::Equal, low),
                (0, high) => (Comparison::AtMost, high),
                (low, _) => (Comparison::AtLeast, low),
            };
            Condition { fact, comparison, number: Number::Written((i16::from(byte) + origin(&G::FACTS[fact])).into()) }
        };
        self.bounds.iter().filter(|(column, _)| *column != PASSED).map(condition).collect()
    }
}

/// The values from some value up, or else up to it or just that one, that have the best sum.
fn best_range(histogram: &[Sum; 256], is_only_upwards: bool) -> Option<(RangeInclusive<u8>, Sum)> {
    let whole = histogram.iter().fold(Sum::default(), |sum, &more| sum + more);
    let mut below = Sum::default();
    let mut ranges = Vec::new();
    for (value, &sum) in (0..=u8::MAX).zip(histogram).filter(|(_, sum)| sum.squares > 0) {
        if !is_only_upwards {
            ranges.extend([(value..=value, sum), (0..=value, below + sum)]);
        }
        ranges.push((value..=u8::MAX, whole - below));
        below = below + sum;
    }
    ranges.into_iter().max_by(|one, other| one.1.merit().total_cmp(&other.1.merit()))
}
