//! Scores, intervals and Elo from pairs of games.

use crate::normal::Z95;

/// How many pairs a player ended with 0, ½, 1, 1½ and 2.
///
/// The two games of a pair share their cards, so pairs, not games, are the independent trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    /// The score per game of a pair in each bin.
    pub const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    fn average(self, of: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().zip(Pairs::SCORES).map(|(&n, score)| n as f64 * of(score)).sum::<f64>() / self.count() as f64
    }

    /// The 95 % interval of the score, from two pairs up.
    pub fn interval(self) -> Option<[f64; 2]> {
        let mean = self.average(|score| score);
        let error = Z95 * (self.average(|score| (score - mean).powi(2)) / self.count() as f64).sqrt();
        (self.count() >= 2).then(|| [(mean - error).max(0.0), (mean + error).min(1.0)])
    }
}

/// The logistic Elo difference that a score implies: unbounded at 0 and 1.
pub fn elo(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

/// The score that a logistic Elo difference implies.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A ratio of counts, undefined without a denominator.
pub fn mean(total: u64, count: u64) -> Option<f64> {
    (count > 0).then(|| total as f64 / count as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_and_its_error_agree_with_fishtest() {
        for (counts, expected, error) in [
            ([365, 16618, 36229, 16974, 390], 0.9993, 0.9231),
            ([127, 4883, 10712, 5150, 104], 1.8303, 1.6990),
            ([223, 9863, 21279, 10037, 246], 0.9176, 1.2064),
        ] {
            let [low, high] = Pairs(counts).interval().unwrap();
            assert!((elo((low + high) / 2.0).unwrap() - expected).abs() < 1e-4);
            assert!(((elo(high).unwrap() - elo(low).unwrap()) / 2.0 - error).abs() < 1e-4);
        }
    }

    #[test]
    fn undefined_figures_are_none() {
        assert_eq!((elo(0.0), elo(1.0), elo(0.5)), (None, None, Some(0.0)));
        assert_eq!(Pairs([0, 0, 1, 0, 0]).interval(), None);
        assert_eq!(mean(0, 0), None);
    }
}
