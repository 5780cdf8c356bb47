//! The sequential probability ratio test, generalized to pairs of games whose distribution is unknown.
//!
//! For each hypothesis it finds the distribution of a pair's five scores that makes the results likeliest, and it stops when
//! the log-likelihood ratio of the two reaches a bound. The ratio is checked at fixed places, every 4 to 512 pairs, so a
//! seed stops at the same game on any number of threads.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::stats::{Pairs, elo, expected_score};
use super::{Error, Tally};
use crate::support::interval::Sample;

/// The furthest that a hypothesis may be from equal strength.
const MAX_ELO: f64 = 1000.0;
/// What an empty bin counts, so that every hypothesis stays possible.
const EMPTY_BIN: f64 = 0.001;

/// A test between two hypotheses on the first bot's lead in logistic Elo: H0, that it is `elo0`, and H1, that it is
/// `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio of H1 to H0.
    pub llr: f64,
    /// The ratios at which H0 and H1 are accepted.
    pub bounds: [f64; 2],
    /// The accepted hypothesis, once there is one.
    pub verdict: Option<Hypothesis>,
}

/// One side of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hypothesis {
    /// The lead is `elo0` rather than `elo1`.
    H0,
    /// The lead is `elo1` rather than `elo0`.
    H1,
}

impl Sprt {
    #[doc(hidden)]
    pub const ERROR_RATE: f64 = 0.05;
    /// A test stops on a streak. By measurement, that misleads at worst as much as picking one of so many runs.
    pub(super) const CANDIDATES: usize = 3;

    /// A test that errs 5 % of the time either way.
    pub fn new(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: Sprt::ERROR_RATE, beta: Sprt::ERROR_RATE }
    }

    /// Sets the error rates, each above 0 and below 0.5.
    #[must_use]
    pub fn error_rates(self, alpha: f64, beta: f64) -> Sprt {
        Sprt { alpha, beta, ..self }
    }

    pub(super) fn check(self) -> Result<(), Error> {
        let require = |holds: bool, rule: String| if holds { Ok(()) } else { Err(Error::Sprt(rule)) };
        for (name, elo) in [("elo0", self.elo0), ("elo1", self.elo1)] {
            require(elo.abs() <= MAX_ELO, format!("{name} must be from -{MAX_ELO} to {MAX_ELO}"))?;
        }
        for (name, rate) in [("alpha", self.alpha), ("beta", self.beta)] {
            require(rate > 0.0 && rate < 0.5, format!("{name} must be above 0 and below 0.5, such as 0.05 for 5 %"))?;
        }
        require(self.elo0 < self.elo1, "elo0 must be below elo1".into())
    }

    /// What a run says so far of the figure by which it is judged.
    pub(super) fn judge(self, tally: &Tally) -> Evidence {
        let hypotheses = [self.elo0, self.elo1];
        let refined = tally.refined;
        if let Some((gain, base)) = refined.gain.sample([-1.0, 1.0]).zip(refined.baseline.mean()) {
            // A perfect score has no Elo.
            let base = base.clamp(0.01, 0.99);
            let gains = hypotheses.map(|lead| expected_score(elo(base).unwrap_or_default() + lead) - base);
            self.evidence(normal_llr(gain, gains))
        } else if let Some(adjusted) = refined.adjusted.sample([0.0, 1.0]) {
            self.evidence(normal_llr(adjusted, hypotheses.map(expected_score)))
        } else {
            self.weigh(tally.pairs)
        }
    }

    /// What these pairs say.
    fn weigh(self, pairs: Pairs) -> Evidence {
        let with_mean = |counts, elo| likeliest(counts, Pairs::SCORES.map(|score| score - expected_score(elo)));
        self.evidence(if pairs.count() == 0 { 0.0 } else { llr(pairs, [self.elo0, self.elo1], with_mean) })
    }

    fn evidence(self, llr: f64) -> Evidence {
        let bounds = [self.beta.ln() - (1.0 - self.alpha).ln(), (1.0 - self.beta).ln() - self.alpha.ln()];
        let verdict = (llr <= bounds[0]).then_some(Hypothesis::H0).or((llr >= bounds[1]).then_some(Hypothesis::H1));
        Evidence { test: self, llr, bounds, verdict }
    }
}

/// The ratio for a figure that can take any value, whose mean is then about normal. As in its interval, trials that
/// have not come up yet count in its spread.
fn normal_llr(sample: Sample, [mean0, mean1]: [f64; 2]) -> f64 {
    let [below, above] = sample.unseen_squares();
    let variance = sample.variance + below.max(above) / sample.count;
    sample.count * (mean1 - mean0) * (sample.mean - mean0.midpoint(mean1)) / variance
}

/// A number for each bin of [`Pairs`].
type Bins = [f64; 5];

/// Compares the likeliest distributions that the two hypotheses allow.
fn llr(pairs: Pairs, hypotheses: [f64; 2], fit: impl Fn(Bins, f64) -> Bins) -> f64 {
    let counts = pairs.0.map(|count| (count as f64).max(EMPTY_BIN));
    let [h0, h1] = hypotheses.map(|elo| fit(counts, elo));
    (0..5).map(|bin| counts[bin] * (h1[bin] / h0[bin]).ln()).sum()
}

/// Of all distributions under which `values` averages zero, the one that makes `counts` likeliest.
///
/// By Lagrange it is each bin's frequency over `1 + θ·value`, for the one θ that meets the constraint. The average
/// falls steadily between the two θ that would make a chance infinite, so bisection cannot miss it.
fn likeliest(counts: Bins, values: Bins) -> Bins {
    let total: f64 = counts.iter().sum();
    let chances = |theta: f64| -> Bins { std::array::from_fn(|bin| counts[bin] / total / (1.0 + theta * values[bin])) };
    let [mut low, mut high] = [f64::max, f64::min].map(|extreme| -1.0 / values.into_iter().fold(0.0, extreme));
    let mut fit = chances(0.0);
    for _ in 0..f64::MANTISSA_DIGITS {
        let theta = low.midpoint(high);
        let trial = chances(theta);
        let average: f64 = trial.iter().zip(values).map(|(chance, value)| chance * value).sum();
        if !average.is_finite() {
            break;
        }
        *(if average > 0.0 { &mut low } else { &mut high }) = theta;
        fit = trial;
    }
    fit
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.verdict {
            Some(hypothesis) => write!(f, "{hypothesis:?} accepted")?,
            None => write!(f, "undecided")?,
        }
        write!(f, ", LLR {:.2} (stops at {:.2} or {:.2})", self.llr, self.bounds[0], self.bounds[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fit for a lead in normalized Elo, which fixes the lead over the deviation. That constraint is not linear, so
    /// it is linearized around each fit in turn.
    fn with_normalized_elo(counts: Bins, elo: f64) -> Bins {
        let ratio = elo * std::f64::consts::SQRT_2 * std::f64::consts::LN_10 / 800.0;
        (0..20).fold([0.2; 5], |fit: Bins, _| {
            let average = |values: Bins| fit.iter().zip(values).map(|(chance, value)| chance * value).sum::<f64>();
            let square = |score: f64| (score - average(Pairs::SCORES)).powi(2);
            let variance = average(Pairs::SCORES.map(square));
            let deviation = |score| (variance + square(score)) / (2.0 * variance.sqrt());
            likeliest(counts, Pairs::SCORES.map(|score| score - 0.5 - ratio * deviation(score)))
        })
    }

    #[test]
    fn the_ratio_agrees_with_fishtest() {
        let logistic = Sprt::new(0.5, 2.5).weigh(Pairs([223, 9863, 21279, 10037, 246]));
        assert!((logistic.llr + 3.0741).abs() < 1e-4, "{logistic:?}");
        assert_eq!(logistic.to_string(), "H0 accepted, LLR -3.07 (stops at -2.94 or 2.94)");
        for (counts, hypotheses, expected, tolerance) in [
            ([365, 16618, 36229, 16974, 390], [0.0, 2.0], 2.2504, 1e-4),
            ([127, 4883, 10712, 5150, 104], [-1.75, 0.25], 3.0102, 1e-4),
            ([0, 0, 0, 0, 5550], [0.0, 5.0], 111.80, 1e-2),
        ] {
            let llr = llr(Pairs(counts), hypotheses, with_normalized_elo);
            assert!((llr - expected).abs() < tolerance, "{counts:?}: {llr}");
        }
    }

    #[test]
    fn a_clean_sweep_has_the_ratio_of_a_coin_that_always_falls_heads() {
        for count in [100, 5550, 500_000_000_000] {
            for [elo0, elo1] in [[0.0, 5.0], [-1000.0, 1000.0], [999.0, 1000.0], [-1000.0, -999.0]] {
                let expected = count as f64 * (expected_score(elo1) / expected_score(elo0)).ln();
                let llr = Sprt::new(elo0, elo1).weigh(Pairs([0, 0, 0, 0, count])).llr;
                assert!((llr - expected).abs() < 0.03 + 1e-6 * expected, "{count}, {elo0}: {llr}, not {expected}");
            }
        }
    }

    #[test]
    fn level_pairs_alone_count_against_a_lead() {
        for count in [1000, 500_000_000_000] {
            let expected = count as f64 * (2.0 * expected_score(-5.0)).ln();
            let llr = Sprt::new(0.0, 5.0).weigh(Pairs([0, 0, count, 0, 0])).llr;
            assert!((llr / expected - 1.0).abs() < 1e-2, "{count}: {llr}, not {expected}");
        }
    }

    #[test]
    fn each_error_rate_sets_its_own_bound() {
        let evidence = Sprt::new(0.0, 5.0).error_rates(0.01, 0.2).weigh(Pairs::default());
        assert_eq!(evidence.to_string(), "undecided, LLR 0.00 (stops at -1.60 or 4.38)");
    }
}
