//! Maximum-likelihood Elo for a round robin, with intervals that allow for shared deals.
//!
//! The ratings are those of the Bradley–Terry model, a draw counting half. Their errors do not come from the model,
//! which takes games to be independent, but from the spread of the results themselves (the sandwich estimate). Within
//! a pairing that is the spread of its pairs. Pairings share their deals too, and how far their luck goes together is
//! read from slices of the deals. As in any interval, a few unseen deals add to the spread.

use std::f64::consts::LN_10;

use engine::sim::stats::Pairs;
use engine::support::interval::Z95;

const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;
/// A perfect score has no finite rating, so it counts as this many points short of perfect. No result is taken to be
/// surer than a count of this size, whose variance is the same number.
const DOUBT: f64 = 0.5;
/// Newton's method takes about one step for each unit of log odds between the best bot and the worst.
const MOST_STEPS: usize = 1000;

/// What the first of two bots made of their games.
pub struct Meeting {
    pub bots: [usize; 2],
    pub pairs: Pairs,
    /// Its points less those that its score would give, in each slice of the deals. Every meeting has the same slices.
    pub luck: Vec<f64>,
}

pub struct Rating {
    /// Against the mean of the field.
    pub elo: f64,
    /// Half the width of the 95 % interval.
    pub margin: f64,
}

/// The rating of each of `bots` bots, which the meetings must connect.
pub fn rate(bots: usize, meetings: &[Meeting]) -> Vec<Rating> {
    let strengths = fit(bots, meetings);
    let response = invert(information(&strengths, meetings));
    let noises: Vec<Noise> = meetings.iter().map(Meeting::noise).collect();
    let rating = |(strength, response): (&f64, &Vec<f64>)| {
        let mut shared = vec![0.0; meetings.first().map_or(0, |meeting| meeting.luck.len())];
        let mut own = 0.0;
        let mut unseen = 0.0;
        for (Meeting { bots: [first, second], .. }, noise) in meetings.iter().zip(&noises) {
            let per_point = response[*first] - response[*second];
            for (sum, points) in shared.iter_mut().zip(&noise.shared) {
                *sum += per_point * points;
            }
            own += per_point.powi(2) * noise.own;
            unseen += per_point.abs() * noise.unseen;
        }
        let variance = squares(&shared) + own + unseen * unseen;
        Rating { elo: ELO_PER_LOG_ODDS * strength, margin: ELO_PER_LOG_ODDS * Z95 * variance.sqrt() }
    };
    strengths.iter().zip(&response).map(rating).collect()
}

/// The variance of a meeting's points: the squares of `shared`, plus `own`, plus the square of `unseen`.
struct Noise {
    /// By slice, so that it adds up with that of other meetings before it is squared.
    shared: Vec<f64>,
    own: f64,
    /// A deal that has not come up may upset all of a bot's meetings at once, so this too adds up before it is squared.
    unseen: f64,
}

impl Meeting {
    fn games(&self) -> f64 {
        2.0 * self.pairs.count() as f64
    }

    fn points(&self) -> f64 {
        let points: f64 =
            self.pairs.0.iter().zip(Pairs::SCORES).map(|(&pairs, score)| pairs as f64 * 2.0 * score).sum();
        points.clamp(DOUBT, self.games() - DOUBT)
    }

    fn expected_score(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.bots[1]] - strengths[self.bots[0]]).exp())
    }

    /// The pairs give the size of the noise, and the slices, being few, only its direction.
    fn noise(&self) -> Noise {
        // A pair's points are twice its score.
        let sample = self.pairs.of_bot();
        let variance = 4.0 * sample.count * sample.variance;
        // Log odds already stretch the side that is further from a perfect score.
        let [below, above] = sample.unseen_squares();
        let unseen = (4.0 * below.min(above)).max(DOUBT).sqrt();
        let scale = Some((variance / squares(&self.luck)).sqrt()).filter(|scale| scale.is_finite()).unwrap_or(0.0);
        let shared: Vec<f64> = self.luck.iter().map(|points| scale * points).collect();
        Noise { own: (variance - squares(&shared)).max(0.0), shared, unseen }
    }
}

fn squares(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum()
}

/// The strengths, in log odds and summing to zero, at which every bot expects the points that it made.
fn fit(bots: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut strengths = vec![0.0; bots];
    for _ in 0..MOST_STEPS {
        let mut surplus = vec![0.0; bots];
        for meeting in meetings {
            let points = meeting.points() - meeting.games() * meeting.expected_score(&strengths);
            surplus[meeting.bots[0]] += points;
            surplus[meeting.bots[1]] -= points;
        }
        let dot = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
        let step: Vec<f64> = invert(information(&strengths, meetings)).iter().map(dot).collect();
        // A long step could overshoot to where the likelihood is flat.
        let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (strength, step) in strengths.iter_mut().zip(step) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-10 {
            break;
        }
    }
    strengths
}

/// How each bot's expected points change with each strength. Adding one number throughout pins the mean strength,
/// which no result can tell, and so makes the matrix invertible.
fn information(strengths: &[f64], meetings: &[Meeting]) -> Vec<Vec<f64>> {
    let mut matrix = vec![vec![1.0; strengths.len()]; strengths.len()];
    for meeting in meetings {
        let [a, b] = meeting.bots;
        let score = meeting.expected_score(strengths);
        let slope = meeting.games() * score * (1.0 - score);
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            matrix[row][column] += sign * slope;
        }
    }
    matrix
}

/// Gauss–Jordan elimination in place. The matrix is positive definite, so no rows need exchanging.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        for value in &mut pivot_row {
            *value /= pivot;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            for (value, pivot) in row.iter_mut().zip(&pivot_row) {
                *value -= factor * pivot;
            }
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use engine::cards::BotRng;
    use engine::sim::stats::elo;

    use super::*;

    fn meeting(bots: [usize; 2], pairs: [u64; 5]) -> Meeting {
        Meeting { bots, pairs: Pairs(pairs), luck: vec![0.0] }
    }

    #[test]
    fn two_bots_are_as_far_apart_as_fishtest_says() {
        let ratings = rate(2, &[meeting([0, 1], [127, 4883, 10712, 5150, 104])]);
        assert!((ratings[0].elo - ratings[1].elo - 1.8303).abs() < 1e-4);
        let widening = (ratings[0].margin + ratings[1].margin) / 1.6990;
        assert!((1.0..1.001).contains(&widening), "{widening}");
    }

    #[test]
    fn consistent_odds_are_found_exactly() {
        // Odds of 2, 3 and 6 to 1.
        let meetings = [([0, 1], 200), ([1, 2], 300), ([0, 2], 600)];
        let ratings = rate(3, &meetings.map(|(bots, won)| meeting(bots, [100, 0, 0, 0, won])));
        assert!((ratings[0].elo - ratings[1].elo - elo(2.0 / 3.0).unwrap()).abs() < 1e-6);
        assert!((ratings[1].elo - ratings[2].elo - elo(3.0 / 4.0).unwrap()).abs() < 1e-6);
        assert!(ratings.iter().map(|rating| rating.elo).sum::<f64>().abs() < 1e-6);
    }

    #[test]
    fn perfect_scores_keep_their_order_and_get_wide_intervals() {
        // The doubt about each perfect score adds up along the ranking.
        for (bots, pairs, widest) in [(2, 1, 500.0), (3, 500, 500.0), (32, 1, 1000.0), (32, 500_000_000_000, 10_000.0)]
        {
            let pairings = (0..bots).flat_map(|first| (first + 1..bots).map(move |second| [first, second]));
            let ratings = rate(bots, &pairings.map(|bots| meeting(bots, [0, 0, 0, 0, pairs])).collect::<Vec<_>>());
            assert!(ratings.is_sorted_by(|a, b| a.elo > b.elo), "{bots} bots, {pairs} pairs");
            assert!(ratings.iter().all(|rating| (80.0..widest).contains(&rating.margin)), "{bots}, {pairs}");
        }
    }

    /// Four copies of a bot have the same luck against a fifth, and so tell no more about it than one would.
    #[test]
    fn intervals_cover_when_pairings_share_their_luck() {
        const TRIALS: usize = 2000;
        let mut rng = BotRng::new(1);
        let mut covers = || {
            let mut pairs = [0; 5];
            let mut pair = || {
                let wins = (0..2).filter(|_| rng.next_u64().is_multiple_of(4)).count();
                pairs[2 * wins] += 1;
                wins as f64
            };
            let points: Vec<f64> = (0..64).map(|_| (0..8).map(|_| pair()).sum()).collect();
            let mean = points.iter().sum::<f64>() / 64.0;
            let between = |bots: [usize; 2]| match bots {
                [0, _] => Meeting { bots, pairs: Pairs(pairs), luck: points.iter().map(|sum| sum - mean).collect() },
                _ => Meeting { bots, pairs: Pairs([0, 0, 512, 0, 0]), luck: vec![0.0; 64] },
            };
            let pairings = (0..5).flat_map(|first| (first + 1..5).map(move |second| [first, second]));
            let fifth = &rate(5, &pairings.map(between).collect::<Vec<_>>())[0];
            (fifth.elo - 0.8 * elo(0.25).unwrap()).abs() < fifth.margin
        };
        let coverage = (0..TRIALS).filter(|_| covers()).count() as f64 / TRIALS as f64;
        assert!((0.935..0.965).contains(&coverage), "{coverage}");
    }
}
